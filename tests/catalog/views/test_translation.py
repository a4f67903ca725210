import re

from django.conf import settings
from django.utils import translation

TRANSLATED = re.compile(r"{% blocktranslate.*?{% endblocktranslate %}", re.DOTALL)
NOT_WORDS = re.compile(r"{% block body_class %}\w+|{%.*?%}|{{.*?}}|{#.*?#}|Inkgrid", re.DOTALL)
SPOKEN = re.compile(r'(?:aria-label|title|placeholder|alt)="([^"]*)"|>([^<]+)<')


def test_no_public_template_holds_words_outside_a_translation_tag():
    folder = settings.ASSET_DIR / "templates"
    paths = [
        path for path in folder.rglob("*.html") if "admin" not in path.relative_to(folder).parts
    ]
    assert len(paths) > 20
    for path in paths:
        bare = NOT_WORDS.sub("", TRANSLATED.sub("", path.read_text(encoding="utf-8")))
        texts = ["".join(found) for found in SPOKEN.findall(f">{bare}<")]
        assert [text for text in texts if re.search("[A-Za-z]{2}", text)] == [], path


def test_another_language_loads_the_scripts_catalog(client):
    assert "/strings.js" not in client.get("/about/").text
    with translation.override("he"):
        page = client.get("/about/").text
    assert '<html lang="he" dir="rtl">' in page and 'src="/strings.js"' in page

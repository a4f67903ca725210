"""Every released puzzle, by level and by theme."""

from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from catalog.models import Level, Pack, Puzzle
from catalog.views.paging import page_of
from catalog.views.puzzles import public_puzzles
from catalog.views.serving import public

PAGE_SIZE = 24


@public
def collection(request: HttpRequest, level: str) -> HttpResponse:
    if level not in Level.values:
        raise Http404
    puzzles = public_puzzles().filter(difficulty=level)
    in_pack = Puzzle.objects.public().filter(difficulty=level, pack=OuterRef("pk"))
    themes = {pack.slug: pack for pack in Pack.objects.filter(Exists(in_pack))}
    theme = None
    if slug := request.GET.get("theme"):
        if not (theme := themes.get(slug)):
            raise Http404
        puzzles = puzzles.filter(pack=theme)
    context = {
        "section": "collections",
        "level": Level(level),
        "levels": list(Level),
        "themes": themes.values(),
        "theme": theme,
        "page": page_of(request, puzzles, PAGE_SIZE),
    }
    return render(request, "browse/collection.html", context)

from django.urls import path
from django.views.generic import RedirectView
from django.views.i18n import JavaScriptCatalog

from catalog.views import (
    archive,
    collections,
    converters,  # noqa: F401 (importing it registers <day:>)
    discovery,
    downloads,
    icons,
    pages,
    play,
)
from catalog.views.serving import public

urlpatterns = [
    path("", play.today, name="today"),
    path("daily/<day:day>/", play.daily, name="daily"),
    path("puzzles/<slug:id>/", play.puzzle, name="puzzle"),
    path("puzzles/<slug:id>/clues.non", downloads.clues_file, name="clues-file"),
    path("puzzles/<slug:id>/preview.png", downloads.link_preview, name="link-preview"),
    path("archive/", archive.archive, name="archive"),
    path("archive/<int:year>/<int:month>/", archive.archive, name="archive-month"),
    path("collections/", RedirectView.as_view(pattern_name="collection"), {"level": "easy"}),
    path("collections/<slug:level>/", collections.collection, name="collection"),
    path("learn/", pages.learn, name="learn"),
    path("learn/<slug:slug>/", pages.lesson, name="lesson"),
    path("statistics/", pages.statistics, name="statistics"),
    path("about/", pages.about, name="about"),
    path("credits/", pages.credits, name="credits"),
    path("feed.xml", discovery.feed, name="feed"),
    path("sitemap.xml", discovery.sitemap_index, name="sitemap"),
    path("sitemap-pages.xml", discovery.sitemap_pages, name="sitemap-pages"),
    path("sitemap-<int:year>.xml", discovery.sitemap_year, name="sitemap-year"),
    path("robots.txt", discovery.robots),
    path("favicon.ico", icons.favicon),
    path("apple-touch-icon.png", icons.home_screen_icon),
    path("strings.js", public(JavaScriptCatalog.as_view(packages=["catalog"])), name="strings"),
]

"""What feed readers and search engines read."""

from datetime import date

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import escape
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from catalog.lessons import LESSONS
from catalog.models import Level
from catalog.views.puzzles import name_of, path_of, public_dailies, public_puzzles, summary_of
from catalog.views.serving import absolute_url, public, start_of

FEED_ENTRIES = 30
SITEMAP_LIMIT = 50_000  # the protocol's, for one file


@public
def feed(request: HttpRequest) -> HttpResponse:
    atom = Atom1Feed(
        title="Inkgrid",
        link=absolute_url(request, reverse("today")),
        description="",
        subtitle=_("One fair nonogram a day."),
        language=get_language(),
        author_name="Inkgrid",
        feed_url=absolute_url(request, reverse("feed")),
    )
    for puzzle in public_dailies()[:FEED_ENTRIES]:
        link, released = absolute_url(request, path_of(puzzle)), start_of(puzzle.release_date)
        summary = escape(summary_of(puzzle))
        atom.add_item(
            name_of(puzzle), link, summary, unique_id=link, pubdate=released, updateddate=released
        )
    return HttpResponse(atom.writeString("utf-8"), atom.content_type)


@public
def sitemap_index(request: HttpRequest) -> HttpResponse:
    """A section for each year, so that no file grows with the catalog."""
    dates = public_puzzles().values_list("release_date", flat=True)
    oldest, newest = dates.last(), dates.first()
    years = range(oldest.year, newest.year + 1) if oldest and newest else ()
    paths = [reverse("sitemap-pages"), *(reverse("sitemap-year", args=[year]) for year in years)]
    return _sitemap(request, paths, root="sitemapindex", entry="sitemap")


@public
def sitemap_pages(request: HttpRequest) -> HttpResponse:
    paths = [
        reverse(name) for name in ("today", "archive", "learn", "more:index", "about", "credits")
    ]
    paths += [reverse("collection", args=[level]) for level in Level.values]
    paths += [reverse("lesson", args=[slug]) for slug in LESSONS]
    return _sitemap(request, paths)


@public
def sitemap_year(request: HttpRequest, year: int) -> HttpResponse:
    if not 1 <= year <= timezone.localdate().year:
        raise Http404
    puzzles = public_puzzles().filter(release_date__range=(date(year, 1, 1), date(year, 12, 31)))
    return _sitemap(request, [path_of(puzzle) for puzzle in puzzles[:SITEMAP_LIMIT]])


@public
def robots(request: HttpRequest) -> HttpResponse:
    sitemap = absolute_url(request, reverse("sitemap"))
    return HttpResponse(f"User-agent: *\nDisallow: /admin/\nSitemap: {sitemap}\n", "text/plain")


def _sitemap(
    request: HttpRequest, paths: list[str], root: str = "urlset", entry: str = "url"
) -> HttpResponse:
    site = absolute_url(request, "/").rstrip("/")
    context = {"root": root, "entry": entry, "site": site, "paths": paths}
    return render(request, "site/sitemap.xml", context, "application/xml")

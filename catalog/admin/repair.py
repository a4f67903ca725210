"""The grids that logic alone cannot finish."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from catalog.admin import display
from catalog.admin.base import screen
from catalog.models import Candidate

PER_PAGE = 24


def show(request: HttpRequest) -> HttpResponse:
    unfair = Candidate.objects.for_repair().select_related("source").order_by("-pk")
    page = Paginator(unfair, PER_PAGE).get_page(request.GET.get("page"))
    cards = [display.Card(candidate) for candidate in page]
    return screen(request, "repair", title=_("Repair"), page=page, cards=cards)

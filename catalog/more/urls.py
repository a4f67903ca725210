from django.urls import path, register_converter
from django.urls.converters import StringConverter

from catalog.more import hint_views, views
from catalog.more.models import Kind
from catalog.views import converters  # noqa: F401 (importing it registers <day:>)


class KindConverter(StringConverter):
    regex = "|".join(Kind.values)


register_converter(KindConverter, "side_puzzle")

app_name = "more"
urlpatterns = [
    path("", views.index, name="index"),
    path("frogs/", views.frogs, name="frogs"),
    path("frogs/<int:number>/", views.frogs, name="frogs"),
    path("frogs/<int:number>/hint/", hint_views.FrogHint.as_view(), name="frogs-hint"),
    path("<side_puzzle:kind>/", views.today, name="today"),
    path("<side_puzzle:kind>/<day:day>/", views.daily, name="daily"),
    path("<side_puzzle:kind>/<day:day>/hint/", hint_views.DailyHint.as_view(), name="hint"),
]

from django.contrib import admin
from django.urls import include, path

from catalog.health import healthz

handler404 = "catalog.views.serving.not_found"
handler500 = "catalog.faults.server_error"

urlpatterns = [
    path("admin/", admin.site.urls),
    path("healthz", healthz, name="healthz"),
    path("api/v1/", include("catalog.api.urls")),
    path("more/", include("catalog.more.urls")),
    path("", include("catalog.views.urls")),
]

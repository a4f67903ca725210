from django.contrib.admin.apps import AdminConfig


class DeskConfig(AdminConfig):
    default_site = "catalog.admin_site.DeskSite"

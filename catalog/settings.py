SECRET_KEY = "temporary"
INSTALLED_APPS = ["catalog"]

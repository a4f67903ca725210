import os

from django.core.wsgi import get_wsgi_application

import solver
from catalog import data_folder
from catalog.daily_cache import DailyCache

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "catalog.settings")
data_folder.create()
solver.warm_up()  # now, so that no request waits for it
application = DailyCache(get_wsgi_application())

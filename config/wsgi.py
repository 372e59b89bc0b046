import os

from django.core.wsgi import get_wsgi_application

from core.wsgi import log_requests, measure_bodies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

application = log_requests(measure_bodies(get_wsgi_application()))

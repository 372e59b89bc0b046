import os

from django.core.wsgi import get_wsgi_application

from core.hosting.wsgi import ignore_charsets, log_requests, measure_bodies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

application = log_requests(measure_bodies(ignore_charsets(get_wsgi_application())))

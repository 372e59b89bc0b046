from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

from core.games import get_storing_apps


@require_safe
@cache_control(max_age=60)
def script_catalog(request: HttpRequest, language: str) -> HttpResponseBase:
    """Serve `gettext` and `ngettext`, with their catalog, to the pages' scripts."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        return JavaScriptCatalog.as_view(packages=["core", *(app.name for app in get_storing_apps())])(request)

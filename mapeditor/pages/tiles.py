from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from mapeditor import art


@require_safe
@cache_control(public=True, max_age=24 * 3600)
@conditional_page
def tile(request: HttpRequest, name: str) -> HttpResponse:
    if name not in art.IMAGE_NAMES:
        raise Http404
    return HttpResponse(art.image_png(name), "image/png")

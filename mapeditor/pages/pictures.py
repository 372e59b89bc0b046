from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from mapeditor import art
from mapeditor.samples import SAMPLES


@require_safe
@cache_control(public=True, max_age=24 * 3600)
@conditional_page
def tile(request: HttpRequest, name: str) -> HttpResponse:
    if name not in art.IMAGE_NAMES:
        raise Http404
    return HttpResponse(art.render_image_png(name), "image/png")


@require_safe
@cache_control(private=True, max_age=24 * 3600)
def sample(request: HttpRequest, size: int) -> HttpResponse:
    game_map = next((each for each in SAMPLES if each.size == size), None)
    if game_map is None:
        raise Http404
    return HttpResponse(art.render_preview_png(game_map), "image/png")

"""Productions by stage, and open lawsuits."""

from django.core.paginator import Paginator
from django.http import HttpRequest
from django.template.response import TemplateResponse

from rongeurs.models import World
from rongeurs.pages.frame import world_page
from rongeurs.rules.movies import Stage
from rongeurs.selectors import careers, productions

MOVIES_A_STAGE = 6
MOVIES_A_PAGE = 12
LAWSUITS_A_PAGE = 25


@world_page
def movies(request: HttpRequest, world: World) -> TemplateResponse:
    world.require_careers()
    done = careers.list_movies(world).filter(stage=Stage.DONE).reverse()
    page = Paginator(done, MOVIES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "tab": "movies",
        "stage_groups": productions.group_by_stage(world, MOVIES_A_STAGE),
        "page": page,
        "posters": productions.build_posters(page),
    }
    return TemplateResponse(request, "rongeurs/movies.html", context)


@world_page
def lawsuits(request: HttpRequest, world: World) -> TemplateResponse:
    world.require_careers()
    page = Paginator(careers.list_lawsuits(world), LAWSUITS_A_PAGE).get_page(request.GET.get("page"))
    return TemplateResponse(request, "rongeurs/lawsuits.html", {"tab": "lawsuits", "page": page})

"""A world at a glance, and its queue."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest
from django.template.response import TemplateResponse

from rongeurs.models import World
from rongeurs.pages import chart, picture
from rongeurs.pages.frame import world_page
from rongeurs.pages.wording import count_topics
from rongeurs.selectors import cast, chronicle, ties, worlds

MAX_HEADLINES = 6
RANKING_SIZE = 5
REQUESTS_A_PAGE = 50


@world_page
def page(request: HttpRequest, world: World) -> TemplateResponse:
    context: dict[str, Any] = {"tab": "stage"}
    if turns := chronicle.list_reports_around(world, world.turn_number, chart.MAX_TURNS):
        report = turns[-1]
        context |= {
            "chart": chart.draw(turns, report.number),
            "report": report,
            "topics": count_topics(report),
            "events": chronicle.list_headlines(report, MAX_HEADLINES),
        }
    if world.population:
        near = cast.sort_ids(world, cast.filter_near_elimination(world, world.characters.all()), "left")
        context |= {
            "picture": picture.draw(ties.build_world_graph(world)),
            "near": cast.load_characters(world, near[:RANKING_SIZE]),
        }
    if world.population and world.has_careers:
        context |= {
            "richest": cast.list_richest(world, RANKING_SIZE),
            "most_famous": cast.list_most_famous(world, RANKING_SIZE),
        }
    return TemplateResponse(request, "rongeurs/stage.html", context)


@world_page
def queue(request: HttpRequest, world: World) -> TemplateResponse:
    waiting = Paginator(worlds.list_queue(world), REQUESTS_A_PAGE).get_page(request.GET.get("page"))
    return TemplateResponse(request, "rongeurs/queue.html", {"tab": "queue", "page": waiting})

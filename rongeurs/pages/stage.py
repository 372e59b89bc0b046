"""A world at a glance, and its queue."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest
from django.template.response import TemplateResponse

from rongeurs.models import World
from rongeurs.pages import chart, picture
from rongeurs.pages.frame import world_page
from rongeurs.pages.wording import topics_of
from rongeurs.rules.events import Kind
from rongeurs.selectors import cast, chronicle, ties, worlds

HEADLINES = 6
NEWSWORTHY = [kind for kind in Kind if kind not in (Kind.FEE_PAID, Kind.EARNED)]
PODIUM = 5
REQUESTS_A_PAGE = 50


@world_page
def page(request: HttpRequest, world: World) -> TemplateResponse:
    context: dict[str, Any] = {"tab": "stage"}
    if turns := chronicle.turns_around(world, world.turn_number, chart.TURNS):
        report = turns[-1]
        context |= {
            "chart": chart.draw(turns, report.number),
            "report": report,
            "topics": topics_of(report),
            "events": chronicle.events_of(report, NEWSWORTHY)[:HEADLINES],
        }
    if world.population:
        near = cast.ranked(world, cast.near_elimination(world, world.characters.all()), "left")
        context |= {"picture": picture.draw(ties.of_world(world)), "near": cast.members(world, near[:PODIUM])}
    if world.population and world.has_careers:
        context |= {"richest": cast.richest(world, PODIUM), "most_famous": cast.most_famous(world, PODIUM)}
    return TemplateResponse(request, "rongeurs/stage.html", context)


@world_page
def queue(request: HttpRequest, world: World) -> TemplateResponse:
    waiting = Paginator(worlds.queue(world), REQUESTS_A_PAGE).get_page(request.GET.get("page"))
    return TemplateResponse(request, "rongeurs/queue.html", {"tab": "queue", "page": waiting})

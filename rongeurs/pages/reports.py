"""The chronicle: one turn's report at a time, in sentences."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest
from django.template.response import TemplateResponse

from core.plain.values import read_whole
from rongeurs.models import World
from rongeurs.pages import chart
from rongeurs.pages.frame import world_page
from rongeurs.pages.wording import TOPICS, count_topics
from rongeurs.rules.events import Kind
from rongeurs.selectors import chronicle

EVENTS_A_PAGE = 50


@world_page
def page(request: HttpRequest, world: World) -> TemplateResponse:
    """Show the report of `?turn=`. Without that parameter, or past the last turn, the page follows the latest turn."""
    context: dict[str, Any] = {"tab": "chronicle"}
    requested = read_whole(request.GET.get("turn"))
    number = world.turn_number if requested is None else min(max(requested, 1), world.turn_number)
    if turns := chronicle.list_reports_around(world, number, chart.MAX_TURNS):
        report = turns[number - turns[0].number]
        topic = next((each for each in TOPICS if each.key == request.GET.get("topic")), None)
        events = chronicle.list_events_of_kinds(report, topic.kinds if topic else Kind)
        context |= {
            "report": report,
            "topic": topic,
            "topics": count_topics(report),
            "page": Paginator(events, EVENTS_A_PAGE).get_page(request.GET.get("page")),
            "chart": chart.draw(turns, number),
        }
    return TemplateResponse(request, "rongeurs/chronicle.html", context)

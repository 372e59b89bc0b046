"""Clocks in templates: a time in words, the field that chooses one, and the clock on a table."""

from typing import Any

from django import template
from django.utils import timezone
from django.utils.translation import ngettext

from club.models import Refereed

register = template.Library()

_CHOICES = (5, 15, 30, 60, 300, 3600, 86_400, 259_200, 604_800)


@register.filter(name="duration")
def describe_duration(seconds: int) -> str:
    """Use the largest unit that says the time exactly."""
    if seconds % 86_400 == 0:
        count = seconds // 86_400
        return ngettext("%(count)s day", "%(count)s days", count) % {"count": count}
    if seconds % 3600 == 0:
        count = seconds // 3600
        return ngettext("%(count)s hour", "%(count)s hours", count) % {"count": count}
    if seconds % 60 == 0:
        count = seconds // 60
        return ngettext("%(count)s minute", "%(count)s minutes", count) % {"count": count}
    return ngettext("%(count)s second", "%(count)s seconds", seconds) % {"count": seconds}


@register.inclusion_tag("club/clock_field.html", name="clock_field")
def render_clock_field(chosen: int | None = None) -> dict[str, Any]:
    """Draw the field `move_seconds`. With nothing chosen, it also offers to play with no clock."""
    return {"choices": _CHOICES, "chosen": chosen}


@register.inclusion_tag("club/clock.html", name="clock")
def render_clock(game: Refereed, *, to_move: bool, mine: bool) -> dict[str, Any]:
    """Draw one seat's clock, which `club/clock.js` runs. It gets the server's time, and never reads the browser's."""
    deadline = game.deadline if to_move else None
    return {
        "seconds": game.move_seconds,
        "deadline": deadline and round(deadline.timestamp() * 1000),
        "now": round(timezone.now().timestamp() * 1000),
        "mine": mine,
    }

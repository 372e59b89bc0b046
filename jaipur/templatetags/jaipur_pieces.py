"""The small pieces of a table. Every move draws dozens of them again, and they are few, so each is drawn once."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from jaipur.pages.scenes import CardFace

register = template.Library()


@register.simple_tag(name="card")
@lru_cache(maxsize=2048)
def render_card(face: CardFace, pick: str = "", place: int = 0) -> SafeString:
    """Draw a card, as a checkbox named `pick` if there is one. A face holds its name, so languages do not mix."""
    return render_to_string("jaipur/parts/card.html", {"face": face, "pick": pick, "place": place})


@register.simple_tag(name="part")
def render_part(name: str, **context: Hashable) -> SafeString:
    """Draw a template of `parts/` that needs nothing but these values."""
    return _render_part(get_language(), name, **context)


@lru_cache(maxsize=4096)
def _render_part(language: str, name: str, **context: Hashable) -> SafeString:
    return render_to_string(f"jaipur/parts/{name}.html", context)


@register.simple_tag(name="log_entries")
def render_log_entries(log: list[dict[str, Any]], rounds: int) -> SafeString:
    """Join up to 200 entries, which a template's loop would take longer to do than to draw the table."""
    items: list[str] = []
    last_round = None
    for entry in log:
        move, heading = entry["move"], ""
        if rounds > 1 and move.round != last_round:
            heading, last_round = render_part("round", number=move.round), move.round
        kind, current = "" if entry["near"] else "theirs", "" if items else ' aria-current="true"'
        items.append(f'<li value="{move.number:d}" class="{kind}"{current}>{heading}{entry["html"]}</li>')
    return SafeString("".join(items))

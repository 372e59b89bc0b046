"""The small pieces of a table. Every move draws dozens of them again, and they are few, so each is drawn once."""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from jaipur.pages.scenes import CardFace

register = template.Library()


@register.simple_tag(name="card")
@lru_cache(maxsize=2048)
def render_card(face: CardFace, pick: str = "", place: int = 0) -> SafeString:
    """Draw a card, as a checkbox named `pick` if there is one. A face holds its name, so languages do not mix."""
    return render_to_string("jaipur/parts/card.html", {"face": face, "pick": pick, "place": place})


@register.filter(name="tokens")
@lru_cache(maxsize=128)
def render_tokens(pile: tuple[int, ...]) -> SafeString:
    return render_to_string("jaipur/parts/tokens.html", {"pile": pile})

"""Faces, figures and sentences for the pages."""

from typing import Any
from zlib import crc32

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from rongeurs.models import Character, World
from rongeurs.models.labels import STAGE_LABELS
from rongeurs.pages.wording import TOPIC_BY_KIND, Topic
from rongeurs.rules.characters import to_dollars
from rongeurs.selectors import cast, sentences

register = template.Library()
register.filter("number", sentences.format_number)
register.filter("money", sentences.format_money)
register.filter("sentence", sentences.describe_event)
register.filter("request_sentence", sentences.describe_request)

COATS = 4
FACE = (
    '<svg class="face" data-type="{0}" data-coat="{1}" viewBox="0 0 100 100" width="40" height="40" aria-hidden="true">'
    '<circle cx="50" cy="50" r="48"/><use href="{2}#{0}"/></svg>'
)


@register.simple_tag
def face(type: str, name: str = "") -> SafeString:
    """Render a face from the drawing of its type in the cover image. The name picks the colour of the coat."""
    return format_html(FACE, type, crc32(name.encode()) % COATS, static("rongeurs/cover.svg"))


@register.simple_tag
def rodent(world: World, character: Character) -> SafeString:
    """Render a face and a name that link to the character's page."""
    address = reverse("rongeurs:character", args=[world.slug, character.name])
    portrait = face(character.type, character.name)
    return format_html('<a class="rodent" href="{}">{}<bdi>{}</bdi></a>', address, portrait, character.name)


@register.filter
def cents(amount: int) -> str:
    return sentences.format_money(to_dollars(amount))


@register.filter
def is_near(character: Any) -> bool:
    return bool(character.turns_left <= cast.NEAR_ELIMINATION_TURNS)


@register.filter
def topic(kind: str) -> Topic:
    return TOPIC_BY_KIND[kind]


@register.filter
def stage_name(stage: str) -> str:
    return str(STAGE_LABELS[stage])

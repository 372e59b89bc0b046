"""The maps that the lobby offers."""

from contextlib import suppress
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest
from django.urls import reverse

from core.accounts.access import get_caller
from core.accounts.callers import Caller
from core.plain.errors import Forbidden, NotFound
from core.plain.values import trim
from mapeditor import selectors
from mapeditor.models import MODE_LABELS, Map
from mapeditor.rules import GameMap, Mode
from mapeditor.samples import SAMPLES
from skirmish import rules
from skirmish.selectors.games import ChosenMap, choose_map

PAGE_LENGTH = 6
# A server with no visible map offers the editor's samples. No stored map can have such an id.
_SAMPLES = {f"sample-{sample.size}": sample for sample in SAMPLES}


def get_chosen_map(key: str, caller: Caller) -> ChosenMap:
    return ChosenMap(_SAMPLES[key]) if key in _SAMPLES else choose_map(key, caller)


def build_maps_context(request: HttpRequest) -> dict[str, Any]:
    """Return a page of maps. The chosen one comes first if the page lacks it, so that a search never loses it."""
    caller, words, key = get_caller(request), request.GET.get("q", ""), trim(request.GET.get("map", ""))
    found = selectors.search_maps(words=words, visible=True, caller=caller).defer(None).defer("picture", "search_text")
    page = Paginator(found, PAGE_LENGTH).get_page(request.GET.get("maps"))
    is_empty = not page.paginator.count and not selectors.list_maps(visible=True, caller=caller).exists()
    cards = list(map(_build_sample_card, _SAMPLES)) if is_empty else list(map(_build_stored_card, page))
    if key and all(card["key"] != key for card in cards):
        with suppress(NotFound, Forbidden):
            cards.insert(0, _build_chosen_card(key, caller))
    is_found = any(card["key"] == key for card in cards)
    # The smallest map makes the easiest first game.
    smallest = min(cards, key=lambda card: card["size"])["key"] if cards else ""
    return {
        "cards": cards,
        "chosen": key if is_found else smallest,
        "is_missing": bool(key) and not is_found,
        "is_empty": is_empty,
        "maps_page": page,
        "words": words,
    }


def _build_chosen_card(key: str, caller: Caller) -> dict[str, Any]:
    if key in _SAMPLES:
        return _build_sample_card(key)
    return _build_stored_card(selectors.get_map_without_picture(key, caller))


def _build_sample_card(key: str) -> dict[str, Any]:
    return _build_card(key, _SAMPLES[key], reverse("mapeditor:sample", args=[_SAMPLES[key].size]))


def _build_stored_card(stored: Map) -> dict[str, Any]:
    return _build_card(stored.key, stored.game_map, selectors.build_preview_path(stored))


def _build_card(key: str, game_map: GameMap, picture: str) -> dict[str, Any]:
    return {
        "key": key,
        "name": game_map.name,
        "picture": picture,
        "size": game_map.size,
        "mode": MODE_LABELS[game_map.played_as],
        "has_teams": game_map.played_as is Mode.CTF,
        "counts": list(rules.list_seat_counts(game_map)),
    }

"""Finds out why a game drew more copies of a card than the box holds: a wrong deck, or a wrong refill."""

from collections import Counter
from contextlib import suppress

from grader.engine import Mismatch, Session
from grader.specs.jaipur.views import MOVES, View, create_game, read_seat, read_view

GAMES = 10


def find_repeating_action(session: Session) -> str | None:
    """Return the action that forgets to remove its cards from the deck, so that the next refill always repeats them."""
    calls = list(session.calls)
    try:
        for action in ("take-good", "take-camels"):
            with suppress(Mismatch):
                if all(_may_repeat_refill(session, action) for _ in range(GAMES)):
                    return action
        return None
    finally:
        session.calls[:] = calls


def _may_repeat_refill(session: Session, action: str) -> bool:
    """Play the action in a new game, then take a good. Return False if the second refill brings a new card."""
    game_id = create_game(session)[0]
    view = read_seat(session, game_id, 0)[0]
    refills: list[Counter[str]] = []
    for step in (action, "take-good"):
        if not (taken := _choose_cards(view, step)):
            return True
        kept = Counter[str](view["market"]) - Counter(taken)
        body = {"good": taken[0]} if step == "take-good" else None
        view = read_view(session.send(MOVES[step], game_id, view["currentPlayerIndex"], body=body).expect_status())
        refills.append(Counter[str](view["market"]) - kept)
    return refills[1] <= refills[0]


def _choose_cards(view: View, action: str) -> list[str]:
    if action == "take-camels":
        return [card for card in view["market"] if card == "camel"]
    return [card for card in view["market"] if card != "camel"][:1]

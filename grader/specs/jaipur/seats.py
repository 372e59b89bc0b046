"""Checks that each seat's view shows that seat's own cards."""

from collections.abc import Sequence

from core.plain.phrases import Phrase
from grader.engine import Mismatch, Session
from grader.specs.jaipur.views import MOVES, create_game, read_seat

DEALT = 5
DEALS = 12
OWN_CARDS = Phrase("A view shows the hand and the herd of the player in its address, and not the other's.")


def check_seats(session: Session, _: Sequence[None]) -> None:
    _check_hands_differ(session)
    _check_herds(session)
    _check_not_swapped(session)


def _check_hands_differ(session: Session) -> None:
    for _ in range(DEALS):
        session.calls.clear()
        game_id = create_game(session)[0]
        (first, shown), (second, answer) = (read_seat(session, game_id, seat) for seat in (0, 1))
        if first["hand"] != second["hand"]:
            return
    shown.call.shown = True
    answer.fail(OWN_CARDS, Phrase("another hand than player 0's"), second["hand"])


def _check_herds(session: Session) -> None:
    """Fail if a view shows the other seat's herd.

    Each seat is dealt five cards, so its herd is five minus its hand. A herd that fits neither hand is a wrong deal,
    which the story `create` reports.
    """
    wrong_seat = None
    for _ in range(3 * DEALS):
        session.calls.clear()
        game_id = create_game(session)[0]
        seats = [read_seat(session, game_id, seat) for seat in (0, 1)]
        missing = [DEALT - len(view["hand"]) for view, _answer in seats]
        herds = [view["camelsCount"] for view, _answer in seats]
        if not set(herds) <= set(missing) or (herds == missing and herds[0] != herds[1]):
            return
        if herds != missing and all(herds):
            wrong_seat = seats[herds[0] == missing[0]]
            break
    if wrong_seat:
        view, answer = wrong_seat
        session.caveat = Phrase("The server draws the cards, so it may take a few tries to see this again.")
        answer.fail(OWN_CARDS, {"camelsCount": DEALT - len(view["hand"])}, {"camelsCount": view["camelsCount"]})


def _check_not_swapped(session: Session) -> None:
    """Fail if both ways of taking cards fill the other seat's view. If only one does, that move is at fault."""
    for action in ("take-good", "take-camels"):
        for _ in range(DEALS):
            session.calls.clear()
            game_id = create_game(session)[0]
            view = read_seat(session, game_id, 0)[0]
            if goods := [card for card in view["market"] if card != "camel"]:
                break
        if not goods or (seat := view["currentPlayerIndex"]) not in (0, 1):
            return
        before, first = read_seat(session, game_id, 1 - seat)
        try:
            session.send(MOVES[action], game_id, seat, body={"good": goods[0]} if action == "take-good" else None)
        except Mismatch:
            return
        after, answer = read_seat(session, game_id, 1 - seat)
        if len(after["hand"]) + after["camelsCount"] <= len(before["hand"]) + before["camelsCount"]:
            return
    first.call.shown = True
    answer.fail(OWN_CARDS, {"camelsCount": before["camelsCount"]}, {"camelsCount": after["camelsCount"]})

"""The scenarios that need no reference game: counting turns, and asking for somebody unknown."""

from collections.abc import Sequence

from core.plain.phrases import Phrase
from grader.engine import Answer, Route, Session
from grader.specs.rongeurs import api
from grader.specs.rongeurs.referee import STRANGER, check_error
from grader.specs.rongeurs.steps import add_agent

NOT_FOUND = {"error": "CHARACTER_NOT_FOUND", "description": "Character not found."}


def _play_turn(session: Session) -> tuple[Answer, int]:
    answer = session.send(api.PLAY_TURN).expect_status(200)
    return answer, answer.field("turnNumber", int)


def check_turn_count(session: Session, turns: Sequence[int]) -> None:
    """Check the count without relying on the reset, which has a story of its own."""
    session.send(api.RESET)
    first_answer, first = _play_turn(session)
    for count in range(1, len(turns) + 1):
        answer, number = _play_turn(session)
        answer.expect({"turnNumber": number}, {"turnNumber": first + count}, Phrase("Each turn adds 1 to the count."))
    if first != 1:
        session.send(api.RESET)
        if first < 1 or _play_turn(session)[1] == first:
            first_answer.fail(Phrase("The first turn is number 1."), {"turnNumber": 1})


def check_turn_reset(session: Session, turns: Sequence[int]) -> None:
    for _ in turns:
        _play_turn(session)
        session.send(api.RESET).expect_status(200)
        answer, number = _play_turn(session)
        answer.expect({"turnNumber": number}, {"turnNumber": 1}, Phrase("The first turn after a reset is number 1."))


def check_not_found(route: Route, rule: Phrase, session: Session, _: Sequence[None]) -> None:
    session.send(api.RESET).expect_status()
    check_error(session.send(route, STRANGER), 404, NOT_FOUND, rule)
    session.send(api.ADD_CHARACTER, body=add_agent("Carla")._asdict()).expect_status()
    session.send(api.PLAY_TURN).expect_status()
    check_error(session.send(route, STRANGER), 404, NOT_FOUND, rule)

"""These scenarios read and toggle whether a map is visible."""

from collections.abc import Sequence
from dataclasses import replace

from core.plain.phrases import Phrase
from grader.engine import Answer, Session
from grader.specs.maps.drafts import draw
from grader.specs.maps.service import (
    OTHERS_STAY,
    READ,
    TOGGLE,
    VISIBILITY,
    create_maps,
    create_with_neighbours,
    find_stored,
    is_map,
    try_send,
)
from grader.specs.maps.storage import check_unchanged

WORDS = {"true": True, "visible": True, "false": False, "hidden": False, "invisible": False}


def _read_state(value: object) -> bool | None:
    """Read a visibility, bare or in an object, since the specification does not give its shape."""
    if isinstance(value, dict):
        named = [part for key, part in value.items() if "visib" in key.lower()]
        nested = [part for part in value.values() if isinstance(part, dict)]
        states = [state for part in named or nested or value.values() if (state := _read_state(part)) is not None]
        return states[0] if len(states) == 1 else None
    return WORDS.get(str(value).strip().lower())


def _read_answer(answer: Answer) -> bool | None:
    return _read_state(answer.content.decode(errors="replace") if answer.data is None else answer.data)


def _get_stored_state(session: Session, name: str) -> bool | None:
    state = (find_stored(session, name) or {}).get("isVisible")
    return state if isinstance(state, bool) else None


def check_visibility(session: Session, visibilities: Sequence[bool]) -> None:
    """A server may hide or show a new map as it likes, so the route is compared with the map's own `isVisible`."""
    for saved in create_maps(session, [replace(draw(), is_visible=each) for each in visibilities]):
        for _ in range(2):
            expected = _get_stored_state(session, saved.name)
            for _ in range(2):
                answer = session.send(VISIBILITY, saved.name).expect_status(200, why=Phrase("This map was saved."))
                if (state := _read_answer(answer)) is None:
                    answer.fail(Phrase("The answer must say whether the map is visible."), Phrase("true or false"))
                expected = state if expected is None else expected
                answer.expect(
                    state, expected, Phrase("The answer must be the map's “isVisible”, and leave it as it is.")
                )
            if toggled := try_send(session, TOGGLE, saved.name):
                toggled.call.shown = toggled.ok


def _read_visibility(session: Session, name: str) -> tuple[Answer, bool]:
    """Read a map's visibility from its own route, or from the map if that route is wrong."""
    if not session.has_passed("visibility"):
        answer = try_send(session, READ, name)
        if answer and is_map(answer, name) and isinstance(state := answer.data.get("isVisible"), bool):
            return answer, state
    with session.blame("visibility"):
        answer = session.send(VISIBILITY, name, shown=False).expect_status(200)
        return answer, bool(_read_answer(answer))


def check_toggling(session: Session, steps: Sequence[str]) -> None:
    """`steps` has a "toggle" for each request, and says whether other maps are saved before this one and after."""
    saved, *others = create_with_neighbours(session, steps)
    before = try_send(session, READ, saved.name)
    states = [_read_visibility(session, each.name)[1] for each in (saved, *others)]
    for _ in range(steps.count("toggle")):
        session.send(TOGGLE, saved.name).expect_status(200, why=Phrase("Toggling a saved map answers 200."))
        if before and is_map(before, saved.name):
            check_unchanged(session, before, Phrase("Toggling must change nothing but the map's visibility."))
        states[0] = not states[0]
        for each, expected in zip((saved, *others), states, strict=True):
            answer, state = _read_visibility(session, each.name)
            why = Phrase("Each toggle shows a hidden map, or hides a visible one.") if each is saved else OTHERS_STAY
            answer.expect({"isVisible": state}, {"isVisible": expected}, why)

"""These scenarios judge `POST /verify`: its verdict on each rule, and its reasons."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from core.plain.phrases import Phrase
from grader.engine import Answer, Session, Skipped
from grader.specs.maps.cases import Case, draw_crossings
from grader.specs.maps.drafts import ITEM, START, Body, Draft, draw, list_broken_rules
from grader.specs.maps.service import (
    DELETE,
    LIST,
    READ,
    VALID,
    VERIFY,
    find_listed,
    find_workaround,
    is_map,
    name_draft,
    send_verify,
    try_send,
)
from mapeditor import rules

FAULTS = (START, "D", ITEM)
VALID_BECAUSE = {
    "start-points": Phrase("This map is valid: it has the 2, 4 or 6 start points that its size needs."),
    "items": Phrase("This map is valid: its size needs at least 2, 4 or 6 items, on any cells, and more are allowed."),
    "flag": Phrase("This map is valid: only a CTF map needs a flag, which may be on any cell."),
    "doors": Phrase("This map is valid: each door has walls on two opposite sides, and floor on the other two."),
    "floor": Phrase("This map is valid: at least half of its cells are floor, and exactly half is enough."),
    "reachable": Phrase("This map is valid: all cells but walls are joined by their sides, through open doors too."),
}


def explain_refusal(draft: Draft) -> Phrase:
    problem = rules.verify(rules.read_map(Body(draft)))[0]
    return Phrase("This map must be refused. {reason}", reason=problem.message)


def check_verdicts(story: str, session: Session, cases: Sequence[Case]) -> None:
    named_draft = None
    for case in cases:
        if case.needs and not session.has_passed(case.needs):
            continue
        if named_draft is None or not session.has_passed("verify-only"):
            named_draft = name_draft(session, case.draft)
        name = named_draft.name if case.draft.name == Draft.name else case.draft.name
        draft = replace(case.draft, name=name, id=named_draft.id)
        answer, is_valid = send_verify(session, draft), not list_broken_rules(case.draft)
        if case.note and answer.route_was_found:
            if answer.ok != is_valid and not find_workaround(session, draft):
                session.note(case.note)
        elif is_valid:
            _check_accepted(story, session, draft, answer)
        elif answer.status != 400:
            _check_refusal_status(story, session, answer)
            answer.expect_status(400, why=explain_refusal(draft))


def _check_accepted(story: str, session: Session, draft: Draft, answer: Answer) -> None:
    # A rule that refuses every map of this size or mode must not cost the other rules their marks.
    if not answer.ok and (workaround := find_workaround(session, draft)) and workaround.story != story:
        answer = send_verify(session, name_draft(session, workaround.apply(draft)))
    if story == "verify" or not answer.ok:
        answer.expect_status(200, why=VALID_BECAUSE.get(story, VALID))


def _check_refusal_status(story: str, session: Session, answer: Answer) -> None:
    """Leave it to the story `verify` if this is how the server answers any invalid map."""
    if story == "verify" or session.has_passed("verify"):
        return
    if send_verify(session, name_draft(session, _break_rules(draw(), FAULTS))).status == answer.status:
        with session.blame("verify"):
            answer.expect_status(400)


def _break_rules(draft: Draft, faults: Sequence[str]) -> Draft:
    for mark in faults:
        draft = draft.with_marks({(2, 3): mark}) if mark == "D" else draft.with_count(mark, 0)
    return draft


def check_refusal(session: Session, _: Sequence[None]) -> None:
    """Send a map that breaks so many rules that a server which lacks some of them still refuses it."""
    check_verdicts("verify", session, [Case(replace(_break_rules(draw(), FAULTS), name="", description=""))])


def check_nothing_stored(session: Session, _: Sequence[None]) -> None:
    verdicts = []
    for draft in (draw(), replace(_break_rules(draw(), FAULTS), description="")):
        draft = name_draft(session, draft)
        verdicts.append(verdict := session.send(VERIFY, body=Body(draft)))
        if not verdict.route_was_found:
            verdict.expect_status(200)
        for answer in (try_send(session, READ, draft.name), try_send(session, LIST)):
            if answer and (is_map(answer, draft.name) or find_listed(answer, draft.name)):
                session.delete_later(DELETE, draft.name)
                answer.fail(
                    Phrase("Verifying a map must not save it."), Phrase("no map named “{name}”", name=draft.name)
                )
        verdict.call.shown = False
    valid, invalid = verdicts
    # A server that verifies nothing has not earned this story by saving nothing.
    with session.blame("verify"):
        if invalid.ok and invalid.content == valid.content:
            invalid.expect_status(400, why=explain_refusal(draft))
        if not valid.ok and invalid.content == valid.content and valid.data == []:
            valid.expect_status(200, why=VALID)


def check_crossings(session: Session, marks: Sequence[str]) -> None:
    """Water and ice may be passable or not, but a tile that joins two halves of a map must itself be reachable."""
    for mark in marks:
        joined, walled_in = (name_draft(session, draft) for draft in draw_crossings(mark))
        if send_verify(session, joined).ok:
            send_verify(session, walled_in).expect_status(400, why=explain_refusal(walled_in))
        elif not find_workaround(session, joined):
            session.note(Phrase("The server does not let a path cross water or ice. Ludotheque does."))


def list_texts(value: object) -> set[str]:
    """Return every text in a JSON value, wherever it is."""
    if isinstance(value, dict):
        value = [*value.values(), *(key for key, flag in value.items() if flag is True)]
    if isinstance(value, list):
        return {text for part in value for text in list_texts(part)}
    return {value} if isinstance(value, str) and value.strip() else set()


def read_reasons(answer: Answer) -> set[str]:
    reasons = list_texts(answer.content.decode(errors="replace") if answer.data is None else answer.data)
    if not reasons:
        answer.fail(Phrase("A refusal must say why the map is not valid."), Phrase("the reasons, in any words"))
    return reasons


def check_reasons(session: Session, _: Sequence[None]) -> None:
    """The wording is free, so the server's refusals are compared with one another."""
    workaround, refusals = find_workaround(session, draw()), {}
    plain = name_draft(session, workaround.apply(draw()) if workaround else draw())
    for fault in FAULTS:
        answer = send_verify(session, _break_rules(plain, [fault]))
        if 400 <= answer.status < 500:
            refusals[fault] = answer, read_reasons(answer)
    if len(refusals) < 2:
        raise Skipped
    for pair in combinations(refusals, 2):
        answer = send_verify(session, _break_rules(plain, pair))
        for fault in pair:
            single, reasons = refusals[fault]
            if answer.status == single.status and read_reasons(answer) == reasons:
                single.call.shown = True
                why = Phrase("The second map breaks one more rule than the first, but the reasons do not say so.")
                answer.fail(why, Phrase("the reasons for both broken rules"))
    again = send_verify(session, _break_rules(plain, [first := next(iter(refusals))]), shown=True)
    if len(again.content) > 2 * len(refusals[first][0].content):
        refusals[first][0].call.shown = True
        again.fail(Phrase("The reasons of earlier maps come back with this one."), refusals[first][0].summary)

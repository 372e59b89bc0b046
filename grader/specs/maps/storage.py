"""These scenarios save, list, read, update and delete maps."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from core.plain.phrases import Phrase
from grader.engine import Answer, Mismatch, Route, Session
from grader.specs.maps.cases import draw_furnished_map
from grader.specs.maps.drafts import ABSENT, START, WALL, Body, Draft, draw, summarize
from grader.specs.maps.service import (
    DELETE,
    LIST,
    OTHERS_STAY,
    READ,
    VERIFY,
    SavedMap,
    choose_name,
    create_map,
    create_maps,
    create_with_neighbours,
    delete_duplicate,
    find_listed,
    find_stored,
    is_map,
    name_draft,
    read_map,
    send_save,
    send_verify,
    try_send,
)
from grader.specs.maps.verification import explain_refusal, read_reasons
from mapeditor.rules import Mode

AS_SAVED = Phrase("The map must come back as it was saved.")
REFUSAL_CHANGES_NOTHING = Phrase("A refused map must change nothing.")
NAME_TAKEN = Phrase("Another map has this name, so this one must be refused.")
UPDATE = Phrase("This map has the “_id” of a saved map, so it replaces that map.")
KEYED_BY_NAME = Phrase("The server tells maps apart by their name. Ludotheque goes by “_id”.")
NEW_DESCRIPTION = "Another text."


def expect_same(answer: Answer, got: Mapping[str, Any], expected: Mapping[str, Any], why: Phrase) -> None:
    """Compare two maps, and show only the first field that differs."""
    summary = summarize(got)
    for field, value in summarize(expected).items():
        answer.expect({field: summary[field]}, {field: value}, why)


def check_unchanged(session: Session, before: Answer, why: Phrase) -> None:
    after = session.send(READ, before.data["name"], shown=False)
    if not after.ok:
        after.fail(why, Phrase("status {status}", status=200))
    expect_same(after, after.json(dict), before.data, why)


def _check_gone(session: Session, name: str, why: Phrase) -> None:
    for answer in (try_send(session, READ, name), try_send(session, LIST)):
        if answer and (is_map(answer, name) or find_listed(answer, name)):
            session.delete_later(DELETE, name)
            answer.fail(why, Phrase("no map named “{name}”", name=name))


def _is_saved_wrong(session: Session, saved: SavedMap) -> bool:
    """Tell whether both routes show the same wrong map, which is then the fault of neither."""
    answer, listed = try_send(session, READ, saved.name), find_listed(try_send(session, LIST), saved.name)
    if not (answer and is_map(answer, saved.name) and listed):
        return False
    return summarize(answer.data) == summarize(listed[0]) != summarize(Body(saved.draft))


def check_unknown_name(route: Route, session: Session, _: Sequence[None]) -> None:
    """Ask for a name that is only the beginning of a map's name, which a loose search would find."""
    name = choose_name(session)
    saved = create_map(session, name=f"{name}b")
    session.send(route, name).expect_status(404, why=Phrase("No map has this name."))
    if session.has_passed("read") and not is_map(answer := session.send(READ, saved.name), saved.name):
        answer.fail(OTHERS_STAY, Phrase("status {status}", status=200))


def check_empty_list(session: Session, _: Sequence[None]) -> None:
    answer = session.send(LIST)
    if answer.ok and answer.data not in (None, []):
        session.note(Phrase("The server holds maps, so the 404 of an empty list was not checked."))
    elif answer.status not in (404, 405, 501):
        answer.expect_status(404, why=Phrase("When there is no map, the list answers 404."))


def check_list(session: Session, visibilities: Sequence[bool]) -> None:
    drawing = draw_furnished_map(10, Mode.CLASSIC)
    if not (maps := create_maps(session, [replace(drawing, is_visible=each) for each in visibilities])):
        return
    why = Phrase("The list must hold every map, hidden or not, once.")
    answer = session.send(LIST).expect_status(200, why=why)
    answer.json(list)
    for saved in maps:
        if len(entries := find_listed(answer, saved.name)) != 1:
            answer.fail(why, Phrase("an array with the map “{name}” once", name=saved.name))
        sent = Body(saved.draft)
        if summarize(sent).keys() - entries[0].keys():
            session.note(Phrase("The list leaves out some fields of each map. Ludotheque lists whole maps."))
        if summarize(sent | entries[0]) != summarize(sent) and not _is_saved_wrong(session, saved):
            expect_same(answer, sent | entries[0], sent, AS_SAVED)


def check_creation(session: Session, drafts: Sequence[Draft]) -> None:
    for saved in create_maps(session, drafts):
        saved.answer.expect_status(201)
        if _is_saved_wrong(session, saved):
            answer = read_map(session, saved.name)
            expect_same(answer, answer.data, Body(saved.draft), AS_SAVED)


def check_reading(session: Session, drafts: Sequence[Draft]) -> None:
    for saved in create_maps(session, drafts):
        _check_read(session, saved)


def _check_read(session: Session, saved: SavedMap) -> None:
    answer, sent = read_map(session, saved.name), Body(saved.draft)
    if summarize(answer.data) != summarize(sent) and not _is_saved_wrong(session, saved):
        expect_same(answer, answer.data, sent, AS_SAVED)


def check_similar_names(session: Session, endings: Sequence[str]) -> None:
    stem, maps = choose_name(session), []
    for ending in endings:
        try:
            maps.append(create_map(session, name=stem + ending))
        except Mismatch as mismatch:
            if mismatch.fault:
                raise
            session.note(Phrase("The server does not save a map named “{name}”. Ludotheque does.", name=stem + ending))
    for saved in maps:
        # A server that ignores case may have taken the second spelling for an update of the first.
        if sum(other.name.lower() == saved.name.lower() for other in maps) == 1 or find_listed(
            try_send(session, LIST), saved.name
        ):
            _check_read(session, saved)


def _rename(session: Session, saved: SavedMap) -> tuple[str, Answer]:
    name = choose_name(session)
    return name, send_save(session, replace(saved.draft, name=name))


def _is_keyed_by_name(session: Session) -> bool:
    """Tell whether the server updates the map of the same name, whatever its id, and never one of another name."""
    first = len(session.calls)
    saved = create_map(session)
    rival = replace(saved.draft, id=f"@{saved.name} again", description=NEW_DESCRIPTION)
    is_replaced = send_save(session, rival).ok
    if len(find_listed(try_send(session, LIST), saved.name)) > 1:
        delete_duplicate(session, saved.name)
        is_replaced = False
    is_replaced = is_replaced and (find_stored(session, saved.name) or {}).get("description") == NEW_DESCRIPTION
    if is_replaced:
        _rename(session, saved)
        _rename(session, saved._replace(draft=rival))
    is_keyed = is_replaced and find_stored(session, saved.name) is not None
    for call in session.calls[first:]:
        call.shown, call.variables = False, []
    if is_keyed:
        session.note(KEYED_BY_NAME)
    return is_keyed


def check_update(session: Session, others: Sequence[str]) -> None:
    """`others` says whether other maps are saved before the one to update, and after it."""
    saved, *kept = create_with_neighbours(session, others)
    before = [read_map(session, each.name) for each in (saved, *kept)]
    # The walls and a start point move, while the counts that the server has just accepted stay.
    moved = {saved.draft.find(START)[0]: ".", (0, 7): START, (8, 1): WALL}
    draft = replace(saved.draft.with_marks(moved), description=NEW_DESCRIPTION)
    if all(map(session.has_passed, ("start-points", "items", "flag"))):
        draft = replace(draft, rows=draw_furnished_map(15, Mode.CTF).rows, mode=Mode.CTF)
    verdict = try_send(session, VERIFY, body=Body(saved.draft))
    answer = send_save(session, draft)
    answer.expect_status(201, why=UPDATE)
    if verdict and verdict.status == 400:
        session.note(Phrase("Verifying a saved map finds its own name taken. Ludotheque accepts it."))
    listing, after = try_send(session, LIST), read_map(session, saved.name)
    if listing and len(find_listed(listing, saved.name)) > 1 and session.has_passed("list"):
        delete_duplicate(session, saved.name)
        listing.fail(UPDATE, Phrase("an array with the map “{name}” once", name=saved.name))
    with session.blame("read"):
        expect_same(before[0], before[0].data, Body(saved.draft), AS_SAVED)
    expect_same(after, after.data, Body(draft), UPDATE)
    for other in before[1:]:
        check_unchanged(session, other, OTHERS_STAY)


def check_renaming(session: Session, _: Sequence[None]) -> None:
    saved = create_map(session)
    name, answer = _rename(session, saved)
    if (not answer.ok or find_stored(session, saved.name)) and _is_keyed_by_name(session):
        return
    answer.expect_status(201, why=UPDATE)
    _check_gone(session, saved.name, UPDATE)
    if not is_map(renamed := session.send(READ, name), name):
        renamed.fail(UPDATE, Phrase("status {status}", status=200))


def check_taken_name(session: Session, visibilities: Sequence[bool]) -> None:
    maps = create_maps(session, [replace(draw(), is_visible=each) for each in visibilities])
    for saved in maps:
        rival = replace(saved.draft, id=f"@{saved.name} again", description=NEW_DESCRIPTION)
        verdict = session.send(VERIFY, body=Body(rival), shown=False)
        if verdict.route_was_found and verdict.status != 400:
            with session.blame("unique-name" if session.has_passed("verify") else "verify"):
                verdict.expect_status(400, why=NAME_TAKEN)
        for draft in (rival, replace(rival, id=ABSENT)):
            _check_name_refused(session, draft)


def check_renaming_to_taken_name(session: Session, _: Sequence[None]) -> None:
    first, second = create_maps(session, [draw(), draw()])
    _check_name_refused(session, replace(second.draft, name=first.name, description=NEW_DESCRIPTION))


def _check_name_refused(session: Session, draft: Draft) -> None:
    before = try_send(session, READ, draft.name)
    answer = send_save(session, draft)
    if answer.ok:
        is_doubled = len(find_listed(try_send(session, LIST), draft.name)) > 1
        if is_doubled:
            delete_duplicate(session, draft.name)
        elif draft.id == ABSENT:
            session.note(Phrase("A map without an “_id” replaces the map of its name. Ludotheque refuses it."))
            return
        elif _is_keyed_by_name(session):
            return
    if answer.ok or session.has_passed("invalid-save"):
        # A server that needs an id may refuse a map without one in any way.
        if answer.ok or draft.id != ABSENT:
            answer.expect_status(400, why=NAME_TAKEN)
        if before and is_map(before, draft.name):
            check_unchanged(session, before, REFUSAL_CHANGES_NOTHING)
    answer.call.shown = False


def check_free_names(session: Session, _: Sequence[None]) -> None:
    name = choose_name(session)
    saved = create_map(session, name=f"{name}ab")
    for free in (f"{name}a", f"{name}abc"):
        answer = send_verify(session, saved.draft.with_name(free))
        if answer.status == 400 and send_verify(session, name_draft(session, saved.draft)).ok:
            answer.expect_status(200, why=Phrase("No other map has exactly this name, so it is free."))


def check_invalid_saves(session: Session, drafts: Sequence[Draft]) -> None:
    for draft in drafts:
        verdict = try_send(session, VERIFY, body=Body(_name_unless_empty(draft, name_draft(session, draft))))
        if verdict and verdict.route_was_found and (verdict.ok or verdict.status >= 500):
            continue  # The server lacks this rule, which its own story reports.
        draft = _name_unless_empty(draft, draft.with_name(choose_name(session)))
        answer = send_save(session, draft)
        if draft.name:
            if answer.status == 400:
                _check_gone(session, draft.name, REFUSAL_CHANGES_NOTHING)
            elif find_stored(session, draft.name):
                session.delete_later(DELETE, draft.name)
        answer.expect_status(400, why=explain_refusal(draft))
        if session.has_passed("reasons"):
            read_reasons(answer)
        answer.call.shown = False


def _name_unless_empty(draft: Draft, named: Draft) -> Draft:
    return named if draft.name else replace(named, name=draft.name)


def check_invalid_update(session: Session, _: Sequence[None]) -> None:
    saved = create_map(session)
    before = try_send(session, READ, saved.name)
    draft = replace(saved.draft.with_count(START, 0).with_marks({(2, 3): "D"}), description="")
    send_save(session, draft).expect_status(400, why=explain_refusal(draft))
    if before and is_map(before, saved.name):
        check_unchanged(session, before, REFUSAL_CHANGES_NOTHING)


def check_deletion(session: Session, others: Sequence[str]) -> None:
    """`others` says whether other maps are saved before the one to delete, and after it."""
    saved, *kept = create_with_neighbours(session, others, replace(draw(), is_visible="after" in others))
    before = [read_map(session, each.name) for each in kept]
    session.send(DELETE, saved.name).expect_status(204, why=Phrase("Deleting a saved map answers 204."))
    _check_gone(session, saved.name, Phrase("The map is still there after its deletion."))
    for other in before:
        check_unchanged(session, other, OTHERS_STAY)
    session.send(DELETE, saved.name, shown=False).expect_status(404, why=Phrase("No map has this name."))
    again = replace(saved.draft, id=f"@{saved.name} again")
    if not (answer := send_save(session, again)).ok and not send_save(session, replace(again, id=ABSENT)).ok:
        answer.expect_status(201, why=Phrase("The name of a deleted map is free again."))

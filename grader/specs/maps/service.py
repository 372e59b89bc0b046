"""Several stories share these routes of the map service, and these ways of calling them."""

import re
import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from core.plain.phrases import Phrase
from grader.engine import Answer, Mismatch, Route, Session
from grader.specs.maps.drafts import ABSENT, FLAG, ITEM, START, Body, Draft, compute_id, draw
from mapeditor.rules import PLAYERS, Mode

VERIFY = Route("POST", "/game-manager/verify", story="verify")
SAVE = Route("PUT", "/game-manager", story="create")
LIST = Route("GET", "/game-manager", story="list")
READ = Route("GET", "/game-manager/{name}", story="read")
DELETE = Route("DELETE", "/game-manager/{name}", story="delete")
VISIBILITY = Route("GET", "/game-manager/visibility/{name}", story="visibility")
TOGGLE = Route("PATCH", "/game-manager/visibility/{name}", story="toggle")

VALID = Phrase("This map keeps every rule, so it is valid.")
OTHERS_STAY = Phrase("The other maps must stay as they were.")


def try_send(session: Session, route: Route, *arguments: object, body: Any = None) -> Answer | None:
    """Send a request that a failure does not show, and leave a hang or a crash for the route's own story to report."""
    try:
        return session.send(route, *arguments, body=body, shown=False)
    except Mismatch:
        return None


def send_verify(session: Session, draft: Draft, *, shown: bool = False) -> Answer:
    answer = session.send(VERIFY, body=Body(draft), shown=shown)
    may_be_stored = answer.ok and draft.name and not session.has_passed("verify-only")
    if may_be_stored and is_map(try_send(session, READ, draft.name), draft.name):
        session.delete_later(DELETE, draft.name)
    return answer


def name_draft(session: Session, draft: Draft) -> Draft:
    """Give the draft a name that no map has, and that the grader never saves."""
    return draft.with_name(session.find_free_name(READ, "{}v"))


class Workaround(NamedTuple):
    """This change makes a server accept a plain map, and so shows which story's rule it has wrong."""

    story: str
    apply: Callable[[Draft], Draft]


def find_workaround(session: Session, draft: Draft) -> Workaround | None:
    """Find out why the server refuses even a plain map of this size and mode. Return None if it accepts one."""
    plain = draw(draft.size, mode=draft.mode)
    answer = send_verify(session, name_draft(session, plain))
    if answer.ok:
        return None
    if answer.route_was_found:
        for workaround in _list_workarounds(plain):
            if send_verify(session, name_draft(session, workaround.apply(plain))).ok:
                return workaround
    with session.blame("verify"):
        answer.expect_status(200, why=VALID)
    return None


def _list_workarounds(plain: Draft) -> Iterator[Workaround]:
    needed = PLAYERS[plain.size]
    for count in (needed + 1, 7):
        yield Workaround("items", partial(Draft.with_count, mark=ITEM, count=count))
    for count in sorted({needed - 1, needed + 1, *PLAYERS.values()} - {needed}):
        yield Workaround("start-points", partial(Draft.with_count, mark=START, count=count))
    if plain.mode is Mode.CTF:
        yield Workaround("flag", lambda draft: replace(draft, mode=Mode.CLASSIC).with_count(FLAG, 0))
    else:
        yield Workaround("flag", partial(Draft.with_count, mark=FLAG, count=1))


def is_map(answer: Answer | None, name: object) -> bool:
    return bool(answer and answer.ok and isinstance(answer.data, dict) and answer.data.get("name") == name)


def find_listed(answer: Answer | None, name: object) -> list[dict[str, Any]]:
    entries = answer.data if answer and answer.ok and isinstance(answer.data, list) else []
    return [entry for entry in entries if isinstance(entry, dict) and entry.get("name") == name]


def choose_name(session: Session) -> str:
    """Choose a free name for a map to save. Check the list too, unless the route that reads a map is right."""
    name = session.find_free_name(READ)
    listing = None if session.has_passed("read") else try_send(session, LIST)
    while listing and listing.ok and re.search(rb'"%b(?![0-9])' % name.encode(), listing.content):
        name = session.find_free_name(READ)
    return name


def find_stored(session: Session, name: object) -> dict[str, Any] | None:
    """Return the map as either route shows it, so that one wrong route does not hide it."""
    if (answer := try_send(session, READ, name)) and is_map(answer, name):
        return answer.json(dict)
    return next(iter(find_listed(try_send(session, LIST), name)), None)


def read_map(session: Session, name: object, *, shown: bool = False) -> Answer:
    with session.blame("read"):
        answer = session.send(READ, name, shown=shown).expect_status(200, why=Phrase("This map was saved."))
        answer.expect(answer.field("name", str), name, Phrase("The answer must be the map that has this name."))
    return answer


def send_save(session: Session, draft: Draft) -> Answer:
    answer = session.send(SAVE, body=Body(draft))
    if answer.ok and draft.name:
        session.delete_later(DELETE, draft.name)
    return answer


def delete_duplicate(session: Session, name: object) -> None:
    """Delete one of two maps that may share a name, since the clean-up deletes each name once."""
    try_send(session, DELETE, name)
    session.delete_later(DELETE, name)


class SavedMap(NamedTuple):
    """The draft of a saved map has the id under which the server keeps it, so sending it again is an update."""

    draft: Draft
    answer: Answer

    @property
    def name(self) -> str:
        return str(self.draft.name)


def create_map(session: Session, draft: Draft | None = None, *, name: str | None = None) -> SavedMap:
    draft = (draft or draw()).with_name(name or choose_name(session))
    with session.blame("create"):
        answer = send_save(session, draft)
        if not answer.ok:
            draft, answer = _retry_save(session, draft, answer, may_rename=name is None)
        answer.expect_status(why=VALID)
        if find_stored(session, draft.name) is None:
            # This server may take any map with an id for an update. A refusal shows that the name is now taken.
            again = send_save(session, replace(draft, id=ABSENT))
            if not again.ok:
                again.call.shown = False
            elif find_stored(session, draft.name) is None:
                (try_send(session, READ, draft.name) or again).fail(
                    Phrase("No route shows the map after it was saved."), Phrase("status {status}", status=200)
                )
            else:
                answer.call.shown, answer, draft = False, again, replace(draft, id=ABSENT)
    return SavedMap(_adopt_id(session, draft, answer), answer)


def create_maps(session: Session, drafts: Iterable[Draft]) -> list[SavedMap]:
    """Save several maps. If one replaces another, that is the fault of the story `create`."""
    maps = [create_map(session, draft) for draft in drafts]
    if not session.has_passed("create"):
        for saved in maps[:-1]:
            if find_stored(session, saved.name) is None and find_stored(session, maps[-1].name) is not None:
                with session.blame("create"):
                    session.send(READ, saved.name).fail(OTHERS_STAY, Phrase("status {status}", status=200))
    return maps


def create_with_neighbours(session: Session, others: Sequence[str], draft: Draft | None = None) -> list[SavedMap]:
    """Save a map, and another "before" or "after" it as `others` says. Return that map first."""
    before, after = [draw()] * others.count("before"), [draw()] * others.count("after")
    maps = create_maps(session, [*before, draft or draw(), *after])
    return [maps.pop(len(before)), *maps]


def _retry_save(session: Session, draft: Draft, refusal: Answer, *, may_rename: bool) -> tuple[Draft, Answer]:
    """Try the other ways to send a new map, and return the first that is accepted, or else the refusal."""
    if find_stored(session, draft.name) is not None:
        session.delete_later(DELETE, draft.name)
        return draft, refusal
    others = [draft]
    with suppress(Mismatch):
        if workaround := find_workaround(session, draft):
            others = [workaround.apply(draft)]
    if may_rename and not session.has_passed("read"):
        # A server that cannot say which names are free may hold this one from an earlier run.
        others.append(others[0].with_name(f"{draft.name}-{secrets.token_hex(2)}"))
    for other in (each for base in others for each in (base, replace(base, id=ABSENT)) if each != draft):
        if (answer := send_save(session, other)).ok:
            refusal.call.shown = False
            return other, answer
        answer.call.shown = False
    return draft, refusal


def _adopt_id(session: Session, draft: Draft, saved: Answer) -> Draft:
    answer = try_send(session, READ, draft.name)
    for source in (answer, saved):
        if source and is_map(source, draft.name) and (stored_id := source.data.get("_id")) is not None:
            if stored_id == compute_id(str(draft.id)):
                return draft
            return replace(draft, id=source.derive(stored_id, 'a["_id"]'))
    return draft

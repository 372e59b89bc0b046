"""What a map's author can do, each in one transaction."""

import secrets
from collections.abc import Mapping
from typing import Any

from django.db import IntegrityError
from django.utils import timezone

from core.callers import Caller
from core.db.transactions import write_transaction
from core.errors import Stale
from core.phrases import Phrase
from core.versions import Versions
from mapeditor import rules, selectors
from mapeditor.models import Map, Revision, folded
from mapeditor.rules import Malformed, Problem
from mapeditor.submissions import KEY_LENGTH, InvalidMap, Submission, read_key, read_submission

_RACES = 5


def save(*, caller: Caller, body: Mapping[str, Any], expected: Versions | None = None) -> Map:
    """Store a map given in the contract's JSON. With `expected`, only over one of those versions."""
    try:
        submission = read_submission(body)
    except Malformed as refusal:
        _require_right(caller, Map.objects.filter(key=read_key(body.get("_id")) or "").first(), expected)
        raise InvalidMap([Problem.of(refusal)]) from None
    return store(caller=caller, submission=submission, expected=expected)


def store(*, caller: Caller, submission: Submission, expected: Versions | None = None) -> Map:
    fairness = rules.fairness(submission.game_map)
    races = 0
    while True:
        try:
            with write_transaction():
                stored = Map.objects.select_for_update().filter(key=submission.key).first() if submission.key else None
                _require_right(caller, stored, expected)
                if found := selectors.problems(submission):
                    raise InvalidMap(found)
                assert fairness, "a valid map has two start points on ground and one region"
                return _record(caller, stored, submission, fairness.balance)
        except IntegrityError:
            # A name or an id that is not stored yet has no row to lock. The next try sees who took it.
            races += 1
            if races == _RACES:
                raise


def restore(*, caller: Caller, key: str, number: int, expected: Versions | None = None) -> Map:
    with write_transaction():
        stored = Map.objects.select_for_update().keyed(key)
        revision = stored.numbered(number)
        submission = Submission(revision.game_map, stored.key, picture=revision.picture)
        return store(caller=caller, submission=submission, expected=expected)


def toggle_visibility(*, caller: Caller, name: str) -> Map:
    with write_transaction():
        stored = Map.objects.select_for_update().named(name)
        _show(caller, stored, not stored.visible)
    return stored


def delete(*, caller: Caller, name: str) -> None:
    with write_transaction():
        stored = Map.objects.select_for_update().named(name)
        caller.require_owner(stored.owner_id)
        stored.delete()


def _show(caller: Caller, stored: Map, visible: bool) -> None:
    caller.require_owner(stored.owner_id)
    if stored.visible != visible:
        stored.visible = visible
        stored.save_changes("visible")


def _require_right(caller: Caller, stored: Map | None, expected: Versions | None) -> None:
    if stored:
        caller.require_owner(stored.owner_id)
    if expected is None:
        return
    if stored is None:
        raise Stale("STALE_VERSION", Phrase("The map that this was meant to replace is not stored."))
    stored.require_version(expected)


def _record(caller: Caller, stored: Map | None, submission: Submission, balance: float) -> Map:
    game_map = submission.game_map
    drawing = {
        "name": game_map.name,
        "description": game_map.description,
        "mode": game_map.mode,
        "size": game_map.size,
        "layout": rules.pack(game_map),
        "picture": submission.picture,
        "balance": balance,
        "saved": timezone.now(),
    }
    fields = drawing | {"search_text": folded(f"{game_map.name}\n{game_map.description}")}
    if submission.visible is not None:
        fields["visible"] = submission.visible
    if stored is None:
        key = submission.key or secrets.token_hex(KEY_LENGTH // 2)
        stored = Map.objects.create(key=key, owner_id=caller.account_id, **fields)
    else:
        fields["revision"] = stored.revision + 1
        for name, value in fields.items():
            setattr(stored, name, value)
        stored.save_changes(*fields)
    Revision.objects.create(map=stored, number=stored.revision, author_id=caller.account_id, **drawing)
    return stored

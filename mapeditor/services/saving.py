"""Storing a map as a new revision: a save, a restore, a copy or a sample."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from django.db import IntegrityError
from django.utils import timezone

from club import quotas
from club.models import EVERYONE, Sharing
from club.services.sharing import change_sharing
from core.accounts.callers import Caller
from core.db.stored_texts import has_text
from core.db.transactions import read_snapshot, write_transaction
from core.plain.folding import fold_text
from core.plain.values import numbered_names
from core.plain.versions import Versions
from mapeditor import rules, selectors
from mapeditor.models import Map, Revision
from mapeditor.rules import Fairness, Malformed, Problem, Rule
from mapeditor.samples import SAMPLES
from mapeditor.services.guards import lock_maps, require_owner_and_version
from mapeditor.submissions import InvalidMap, Submission, new_key, read_key, read_submission

_MAX_RACES = 5


@dataclass(frozen=True, slots=True)
class PreparedSave:
    """A save whose slow work, reading the map and measuring its fairness, is done before any lock is taken."""

    caller: Caller
    submission: Submission
    fairness: Fairness | None
    expected: Versions | None = None
    # A restore sets this to its map's primary key, so that it cannot bring back a map that was deleted meanwhile.
    map_id: int | None = None
    # Without this, a new map is everyone's and a stored one stays as it is.
    sharing: Sharing | None = None

    def shared_as(self, sharing: Sharing | None) -> "PreparedSave":
        return replace(self, sharing=sharing)


def save(*, caller: Caller, body: Mapping[str, Any], expected: Versions | None = None) -> Map:
    """Store a map that is given in the API's JSON. With `expected`, replace only one of those versions."""
    return store_prepared(prepare_save(caller=caller, body=body, expected=expected))


def store(*, caller: Caller, submission: Submission, expected: Versions | None = None) -> Map:
    return store_prepared(_prepare(caller, submission, expected))


def restore(*, caller: Caller, key: str, number: int, expected: Versions | None = None) -> Map:
    """Store an earlier revision as a new one."""
    return store_prepared(prepare_restore(caller=caller, key=key, number=number, expected=expected))


def prepare_save(*, caller: Caller, body: Mapping[str, Any], expected: Versions | None = None) -> PreparedSave:
    """Do the slow part of `save`. Call this outside any transaction."""
    try:
        submission = read_submission(body)
    except Malformed as refusal:
        stored = Map.objects.filter(key=read_key(body.get("_id")) or "").first()
        require_owner_and_version(caller, stored, expected)
        raise InvalidMap([Problem.from_refusal(refusal)]) from None
    return _prepare(caller, submission, expected)


def prepare_restore(*, caller: Caller, key: str, number: int, expected: Versions | None = None) -> PreparedSave:
    """Do the slow part of `restore`. Call this outside any transaction: a revision never changes."""
    with read_snapshot():
        stored = Map.objects.only("key", "name", "owner", "restricted", "team").get_by_key(key)
        stored.require_access(caller)
        revision = stored.get_revision(number)
    submission = Submission(revision.game_map, stored.key, picture=revision.picture)
    return replace(_prepare(caller, submission, expected), map_id=stored.pk)


def store_prepared(prepared: PreparedSave) -> Map:
    """Check the owner, the version and the rules, in that order, and store the map as a new revision."""
    races = 0
    while True:
        try:
            with write_transaction():
                stored = _lock_map_to_replace(prepared)
                require_owner_and_version(prepared.caller, stored, prepared.expected)
                if problems := selectors.find_problems(prepared.submission):
                    raise InvalidMap(problems)
                assert prepared.fairness, "A valid map has two start points on ground and one region."
                return _write_revision(prepared, stored, prepared.fairness.balance)
        except IntegrityError:
            # A name or an id that is not stored yet has no row to lock. The next try sees who took it.
            races += 1
            if races == _MAX_RACES:
                raise


def store_copy(*, caller: Caller, submission: Submission) -> Map:
    """Store a new, hidden map. If its name is taken, it gets the first free number: “Keep (2)”."""
    return store_prepared_copy(prepare_copy(caller=caller, submission=submission))


def duplicate(*, caller: Caller, key: str) -> Map:
    """Store a copy that is shared as its original is."""
    sharing = selectors.get_map_without_picture(key, caller).sharing
    return store_prepared_copy(prepare_duplicate(caller=caller, key=key).shared_as(sharing))


def prepare_copy(*, caller: Caller, submission: Submission) -> PreparedSave:
    """Do the slow part of `store_copy`. Call this outside any transaction."""
    return _prepare(caller, Submission(submission.game_map, picture=submission.picture))


def prepare_duplicate(*, caller: Caller, key: str) -> PreparedSave:
    """Do the slow part of `duplicate`. Call this outside any transaction."""
    original = selectors.get_map_by_key(key, caller)
    return prepare_copy(caller=caller, submission=Submission(original.game_map, picture=original.picture))


def store_prepared_copy(prepared: PreparedSave) -> Map:
    submission = prepared.submission
    while True:
        game_map = replace(submission.game_map, name=_find_free_name(submission.game_map.name))
        try:
            return store_prepared(replace(prepared, submission=replace(submission, game_map=game_map)))
        except InvalidMap as invalid:
            # NAME_TAKEN means that another copy took that number first, so the loop tries the next one.
            if invalid.code != Rule.NAME_TAKEN:
                raise


def add_samples(*, caller: Caller) -> list[Map]:
    """Store each sample, unless a map has its name."""
    saves = [_prepare(caller, Submission(sample, visible=True)) for sample in SAMPLES]
    with write_transaction():
        missing = [each for each in saves if not Map.objects.filter(name=each.submission.game_map.name).exists()]
        return [store_prepared(prepared) for prepared in missing]


def _prepare(caller: Caller, submission: Submission, expected: Versions | None = None) -> PreparedSave:
    return PreparedSave(caller, submission, rules.measure_fairness(submission.game_map), expected)


def _lock_map_to_replace(prepared: PreparedSave) -> Map | None:
    key = prepared.submission.key
    if not key:
        return None
    maps = lock_maps().defer("layout")  # A save overwrites it, and it may hold megabytes.
    if prepared.map_id is not None:
        return maps.filter(pk=prepared.map_id).get_by_key(key)
    return maps.filter(key=key).first()


def _find_free_name(name: str) -> str:
    return next(free for free in numbered_names(name) if not Map.objects.filter(name=free).exists())


def _claim_room(caller: Caller, stored: Map | None, drawing: Mapping[str, Any]) -> int:
    """Return the map's weight with this revision, if its holder has room for that. A picture counts once for a map."""
    row = stored or Map(owner_id=caller.account_id)
    if not stored:
        quotas.MAPS.require_room(row)
    if not quotas.MAP_MEGABYTES.applies:
        return row.stored_bytes
    weight = len(json.dumps([drawing["layout"], drawing["description"]]))
    if (picture := drawing["picture"]) and not (stored and has_text(stored.revisions.all(), "picture", picture)):
        weight += len(picture)
    quotas.MAP_MEGABYTES.require_room(row, weight)
    return row.stored_bytes + weight


def _write_revision(prepared: PreparedSave, stored: Map | None, balance: float) -> Map:
    caller, submission = prepared.caller, prepared.submission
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
    fields = drawing | {"search_text": fold_text(f"{game_map.name}\n{game_map.description}")}
    if submission.visible is not None:
        fields["visible"] = submission.visible
    fields["stored_bytes"] = _claim_room(caller, stored, drawing)
    if stored is None:
        key = submission.key or new_key()
        stored = Map(key=key, owner_id=caller.account_id, **fields)
        stored.sharing = prepared.sharing or EVERYONE
        stored.save(force_insert=True)
    else:
        if prepared.sharing and prepared.sharing != stored.sharing:
            change_sharing(caller=caller, row=stored, sharing=prepared.sharing)
        fields["revision"] = stored.revision + 1
        for name, value in fields.items():
            setattr(stored, name, value)
        stored.save_changes(*fields)
    Revision.objects.create(map=stored, number=stored.revision, author_id=caller.account_id, **drawing)
    return stored

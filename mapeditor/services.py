"""The changes that an author can make to maps. Each is written in one transaction."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone

from club import quotas
from club.models import EVERYONE, Sharing
from club.services.sharing import change_sharing
from core.accounts.callers import OPERATOR, Caller
from core.db.stored_texts import delete_some_unused_texts, delete_unused_texts, has_text
from core.db.transactions import read_snapshot, write_transaction
from core.live.changes import announce
from core.plain.errors import Stale
from core.plain.folding import fold_text
from core.plain.phrases import Phrase
from core.plain.values import numbered_names
from core.plain.versions import ANY_VERSION, Versions
from core.work.tasks import Job
from core.work.waking import announce_work
from mapeditor import rules, selectors
from mapeditor.models import Map, MapQuerySet, Revision
from mapeditor.rules import Fairness, Malformed, Problem, Rule
from mapeditor.samples import SAMPLES
from mapeditor.submissions import InvalidMap, Submission, new_key, read_key, read_submission

# Pass this as `expected` to require that the map is not stored yet.
UNSTORED: Versions = frozenset()

_MAX_RACES = 5
# A revision's layout may hold megabytes.
_REVISIONS_A_STEP = 10


class Outcome(StrEnum):
    CREATED = "created"
    UPDATED = "updated"
    UNCHANGED = "unchanged"


class InvalidCollection(Exception):
    """Some maps of a collection were refused. `problems` maps the label of each one to its problems."""

    def __init__(self, problems: Mapping[str, Sequence[Problem]]) -> None:
        super().__init__(problems)
        self.problems = problems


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
        _require_owner_and_version(caller, stored, expected)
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
                _require_owner_and_version(prepared.caller, stored, prepared.expected)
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


def store_collection(*, submissions: Mapping[str, Submission], by_name: bool = False) -> list[Outcome]:
    """Store every map, or none. A known id updates that map; with `by_name`, so does a known name."""
    outcomes, problems = [], {}
    labels: dict[str, str] = {}
    fairness = {label: rules.measure_fairness(submission.game_map) for label, submission in submissions.items()}
    with write_transaction():
        _release_old_names(submissions.values())
        for label, submission in submissions.items():
            stored = _lock_matching_map(submission, by_name)
            try:
                if stored and _is_unchanged(stored, submission):
                    outcomes.append(Outcome.UNCHANGED)
                elif stored and stored.key in labels:
                    message = Phrase("This would replace the map from {other}.", other=labels[stored.key])
                    raise InvalidMap([Problem("SAME_MAP", message)])
                else:
                    outcomes.append(Outcome.UPDATED if stored else Outcome.CREATED)
                    with_key = replace(submission, key=stored.key) if stored else submission
                    stored = store_prepared(PreparedSave(OPERATOR, with_key, fairness[label]))
                labels[stored.key] = label
            except InvalidMap as invalid:
                problems[label] = invalid.problems
        if problems:
            raise InvalidCollection(problems)
    return outcomes


def toggle_visibility(*, caller: Caller, name: str, expected: Versions = ANY_VERSION) -> Map:
    with write_transaction():
        stored = _lock_maps().get_by_name(name)
        _require_owner_and_version(caller, stored, expected)
        _set_visible(caller, stored, not stored.visible)
    return stored


def set_visibility(*, caller: Caller, key: str, visible: bool) -> Map:
    with write_transaction():
        stored = _lock_maps().get_by_key(key)
        _set_visible(caller, stored, visible)
    return stored


def share(*, caller: Caller, key: str, sharing: Sharing, expected: Versions = ANY_VERSION) -> Map:
    with write_transaction():
        stored = _lock_maps().get_by_key(key)
        stored.require_version(expected)
        change_sharing(caller=caller, row=stored, sharing=sharing)
    return stored


def delete(*, caller: Caller, name: str, expected: Versions = ANY_VERSION) -> None:
    with write_transaction():
        stored = _lock_maps().get_by_name(name)
        _require_owner_and_version(caller, stored, expected)
        _delete(caller, stored)


def delete_by_key(*, caller: Caller, key: str) -> Map:
    with write_transaction():
        stored = _lock_maps().get_by_key(key)
        stored.refresh_from_db(fields=["picture"])  # The caller could not read it later.
        _delete(caller, stored)
    return stored


def erase_deleted_map(job: Job) -> None:
    """Take one short step: some revisions, or then some pictures. The job stays due until the map's row is gone."""
    deleted = Map._base_manager.filter(pk=job.id, deleted__isnull=False)
    if keys := list(Revision.objects.filter(map__in=deleted).values_list("pk", flat=True)[:_REVISIONS_A_STEP]):
        with write_transaction():
            Revision.objects.filter(pk__in=keys).delete()
    elif not delete_some_unused_texts():
        with write_transaction():
            deleted.delete()


def _prepare(caller: Caller, submission: Submission, expected: Versions | None = None) -> PreparedSave:
    return PreparedSave(caller, submission, rules.measure_fairness(submission.game_map), expected)


def _lock_maps() -> MapQuerySet:
    return Map.objects.select_for_update().defer("picture")


def _lock_map_to_replace(prepared: PreparedSave) -> Map | None:
    key = prepared.submission.key
    if not key:
        return None
    maps = _lock_maps().defer("layout")  # A save overwrites it, and it may hold megabytes.
    if prepared.map_id is not None:
        return maps.filter(pk=prepared.map_id).get_by_key(key)
    return maps.filter(key=key).first()


def _delete(caller: Caller, stored: Map) -> None:
    stored.require_manager(caller)
    if stored.revision <= _REVISIONS_A_STEP:
        stored.delete()
        transaction.on_commit(lambda: delete_unused_texts(most=_REVISIONS_A_STEP), robust=True)
        return
    # Erasing them all now would hold up SQLite's other writers. No real name or id has a slash.
    mark = f"/{stored.pk}"
    Map.objects.filter(pk=stored.pk).update(deleted=timezone.now(), key=mark, name=mark, picture="")
    announce(*stored.list_topics())
    announce_work()


def _find_free_name(name: str) -> str:
    return next(free for free in numbered_names(name) if not Map.objects.filter(name=free).exists())


def _release_old_names(submissions: Iterable[Submission]) -> None:
    """Free the name of each map that a collection renames, so that another may take it whatever their order."""
    for submission in submissions:
        if submission.key:
            # No real name has a slash, and the transaction ends with each of these maps renamed, or undone.
            renamed = Map.objects.filter(key=submission.key).exclude(name=submission.game_map.name)
            renamed.update(name=f"/{submission.key}")


def _lock_matching_map(submission: Submission, by_name: bool) -> Map | None:
    """Lock the stored map with the file's id, or else the one with its name, if `by_name` or if they are equal."""
    maps = _lock_maps()
    if submission.key and (stored := maps.filter(key=submission.key).first()):
        return stored
    namesake = maps.filter(name=submission.game_map.name).first()
    return namesake if namesake and (by_name or _is_unchanged(namesake, submission)) else None


def _is_unchanged(stored: Map, submission: Submission) -> bool:
    same_drawing = stored.game_map == submission.game_map and submission.picture in ("", stored.picture)
    return same_drawing and submission.visible in (None, stored.visible)


def _set_visible(caller: Caller, stored: Map, visible: bool) -> None:
    stored.require_manager(caller)
    if stored.visible != visible:
        stored.visible = visible
        stored.save_changes("visible")


def _require_owner_and_version(caller: Caller, stored: Map | None, expected: Versions | None) -> None:
    if stored:
        stored.require_manager(caller)
    if expected is None or (expected == UNSTORED and stored is None):
        return
    if stored is None:
        raise Stale("STALE_VERSION", Phrase("The map that this was meant to replace is not stored."))
    stored.require_version(expected)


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

"""Storing a whole collection of maps, all or none."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum

from core.accounts.callers import OPERATOR
from core.db.transactions import write_transaction
from core.plain.phrases import Phrase
from mapeditor import rules
from mapeditor.models import Map
from mapeditor.rules import Problem
from mapeditor.services.guards import lock_maps
from mapeditor.services.saving import PreparedSave, store_prepared
from mapeditor.submissions import InvalidMap, Submission


class Outcome(StrEnum):
    CREATED = "created"
    UPDATED = "updated"
    UNCHANGED = "unchanged"


class InvalidCollection(Exception):
    """Some maps of a collection were refused. `problems` maps the label of each one to its problems."""

    def __init__(self, problems: Mapping[str, Sequence[Problem]]) -> None:
        super().__init__(problems)
        self.problems = problems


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


def _release_old_names(submissions: Iterable[Submission]) -> None:
    """Free the name of each map that a collection renames, so that another may take it whatever their order."""
    for submission in submissions:
        if submission.key:
            # No real name has a slash, and the transaction ends with each of these maps renamed, or undone.
            renamed = Map.objects.filter(key=submission.key).exclude(name=submission.game_map.name)
            renamed.update(name=f"/{submission.key}")


def _lock_matching_map(submission: Submission, by_name: bool) -> Map | None:
    """Lock the stored map with the file's id, or else the one with its name, if `by_name` or if they are equal."""
    maps = lock_maps()
    if submission.key and (stored := maps.filter(key=submission.key).first()):
        return stored
    namesake = maps.filter(name=submission.game_map.name).first()
    return namesake if namesake and (by_name or _is_unchanged(namesake, submission)) else None


def _is_unchanged(stored: Map, submission: Submission) -> bool:
    same_drawing = stored.game_map == submission.game_map and submission.picture in ("", stored.picture)
    return same_drawing and submission.visible in (None, stored.visible)

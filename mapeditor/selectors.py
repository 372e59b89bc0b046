"""Queries on maps and revisions, the JSON that shows them, and the verification that needs the database."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any, cast

from django.db.models import QuerySet

from club.selectors.sharing import filter_open_to
from core.accounts.callers import OPERATOR, Caller
from core.db.text import SortKey
from core.deprecation import keep_old_names
from core.i18n import translate
from mapeditor import files, rules
from mapeditor.models import Drawing, Map, MapQuerySet, Revision
from mapeditor.rules import Malformed, Problem
from mapeditor.shapes import Import, ImportedMap, MapSummary, MapView, ProblemView, Report, RevisionView, Size
from mapeditor.submissions import Submission, read_key, read_submission

_SHARING_FIELDS = ("owner", "restricted", "team")
ORDERS: dict[str, tuple[str | SortKey, ...]] = {
    "recent": ("-saved", "-id"),
    "name": (SortKey("name"), "id"),
    "balance": ("-balance", "-id"),
}


def get_map_by_name(name: str, caller: Caller = OPERATOR) -> Map:
    return _open(Map.objects.get_by_name(name), caller)


def get_map_by_key(key: str, caller: Caller = OPERATOR) -> Map:
    return _open(Map.objects.get_by_key(key), caller)


def get_map_without_picture(key: str, caller: Caller = OPERATOR) -> Map:
    """Return the map with its `picture` deferred, since a client's own picture may hold megabytes."""
    return _open(Map.objects.defer("picture").get_by_key(key), caller)


def require_access(key: object, caller: Caller) -> None:
    """Refuse someone else's map. An id that no map has is left to whatever comes next."""
    if not caller.reaches_everything and (clean := read_key(key)):
        for stored in Map.objects.only(*_SHARING_FIELDS).filter(key=clean):
            stored.require_access(caller)


def _open(stored: Map, caller: Caller) -> Map:
    stored.require_access(caller)
    return stored


def list_maps(*, visible: bool | None = None, caller: Caller = OPERATOR) -> MapQuerySet:
    maps = filter_open_to(Map.objects.order_by("id"), caller)
    return maps if visible is None else maps.filter(visible=visible)


def search_maps(
    *,
    words: str = "",
    size: int | None = None,
    mode: str = "",
    visible: bool | None = None,
    order: str = "recent",
    caller: Caller = OPERATOR,
) -> MapQuerySet:
    maps = (
        list_maps(visible=visible, caller=caller)
        .matching(words)
        .select_related("owner", "team")
        .defer("layout", "picture", "search_text")
    )
    if size:
        maps = maps.filter(size=size)
    if mode:
        maps = maps.played_as(rules.Mode(mode))
    return maps.order_by(*ORDERS[order])


def is_visible(name: str, caller: Caller = OPERATOR) -> bool:
    return _open(Map.objects.only("visible", *_SHARING_FIELDS).get_by_name(name), caller).visible


def list_revisions(stored: Map) -> QuerySet[Revision]:
    return stored.revisions.defer("layout", "picture").order_by("number")


def list_deleted_maps() -> QuerySet[Any, tuple[int, datetime | None]]:
    return Map._base_manager.filter(deleted__isnull=False).order_by("deleted").values_list("id", "deleted")


def find_problems(submission: Submission) -> list[Problem]:
    namesakes = Map.objects.filter(name=submission.game_map.name).values_list("key")
    return rules.verify(submission.game_map, name_taken=any(key != submission.key for (key,) in namesakes))


def verify(body: Mapping[str, Any]) -> list[Problem]:
    try:
        return find_problems(read_submission(body))
    except Malformed as refusal:
        return [Problem.from_refusal(refusal)]


def build_report(body: Mapping[str, Any]) -> Report:
    try:
        submission = read_submission(body)
    except Malformed as refusal:
        return _write_report([Problem.from_refusal(refusal)], None)
    return _write_report(find_problems(submission), rules.measure_fairness(submission.game_map))


def read_import(data: bytes) -> Import:
    document, warnings = files.import_file(data)
    submission = read_submission(document)
    fields = cast(ImportedMap, rules.write_map(submission.game_map))
    if submission.key:
        fields["_id"] = submission.key
    if submission.visible is not None:
        fields["isVisible"] = submission.visible
    if submission.picture:
        fields["imageUrl"] = submission.picture
    answer = Import(
        map=fields, report=_write_report(find_problems(submission), rules.measure_fairness(submission.game_map))
    )
    if warnings:
        answer["warnings"] = [cast(ProblemView, rules.write_problem(warning, translate)) for warning in warnings]
    return answer


def _write_report(problems: list[Problem], fairness: rules.Fairness | None) -> Report:
    written = [rules.write_problem(problem, translate) for problem in problems]
    return cast(Report, {"valid": not problems, "problems": written, "fairness": rules.write_fairness(fairness)})


def build_map_view(stored: Map, revision: Revision | None = None) -> MapView:
    """Return the JSON of the map as it is now, or as one of its revisions left it."""
    return cast(MapView, build_stored_fields(stored, revision) | rules.write_map((revision or stored).game_map))


def build_summary(stored: Map) -> MapSummary:
    game_map = stored.game_map
    outline = {
        "name": stored.name,
        "description": stored.description,
        "mode": stored.mode,
        "size": stored.size,
        "startPoints": [start._asdict() for start in game_map.starts],
        "items": [item.fields for item in game_map.pickups],
    }
    return cast(MapSummary, build_stored_fields(stored) | outline)


def build_revision_view(stored: Map, revision: Revision) -> RevisionView:
    return RevisionView(
        number=revision.number,
        name=revision.name,
        description=revision.description,
        mode=revision.mode,
        size=cast(Size, revision.size),
        balance=revision.balance,
        imageUrl=build_preview_path(stored, revision),
        lastModified=_format_save_time(revision),
    )


def export(stored: Map, kind: files.Kind) -> files.Export:
    return files.export(stored.game_map, kind, build_stored_fields(stored))


def build_preview_path(stored: Map, revision: Revision | None = None) -> str:
    if revision:
        return f"/api/maps/{stored.key}/revisions/{revision.number}/preview?v={revision.stamp}"
    return f"/api/maps/{stored.key}/preview?v={stored.stamp}"


def build_stored_fields(stored: Map, revision: Revision | None = None) -> dict[str, Any]:
    drawing = revision or stored
    return {
        "_id": stored.key,
        "isVisible": stored.visible,
        "imageUrl": drawing.picture or build_preview_path(stored, revision),
        "lastModified": _format_save_time(drawing),
    }


def _format_save_time(drawing: Drawing) -> str:
    return drawing.saved.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


keep_old_names(
    __name__,
    gallery="search_maps",
    imported="read_import",
    keyed="get_map_by_key",
    named="get_map_by_name",
    maps="list_maps",
    preview_path="build_preview_path",
    problems="find_problems",
    report="build_report",
    revision_view="build_revision_view",
    revisions="list_revisions",
    summary="build_summary",
    view="build_map_view",
    without_picture="get_map_without_picture",
)

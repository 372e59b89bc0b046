"""A teacher's weights are a JSON object from a story's id to its points, or to null to leave the story out."""

from dataclasses import replace
from pathlib import Path

from core.plain.errors import Refusal
from core.plain.jsontext import read_json
from core.plain.phrases import Phrase
from core.plain.values import quote_value, read_choice
from grader.engine import Spec

MAX_POINTS = 1_000_000


def apply_weights(spec: Spec, path: Path) -> Spec:
    try:
        weights = _read_weights(spec, path.read_bytes())
    except Refusal as refusal:
        raise _build_refusal(Phrase("{file}: {reason}", file=path, reason=refusal.description)) from None
    stories = []
    for story in spec.stories:
        points = weights.get(story.id, story.points)
        stories.append(replace(story, points=points or 0, is_left_out=points is None))
    return replace(spec, stories=tuple(stories))


def _read_weights(spec: Spec, content: bytes) -> dict[str, float | None]:
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):  # PowerShell and Notepad can save UTF-16.
        content = content.decode("utf-16", errors="replace").encode()
    ids = [story.id for story in spec.stories]
    if not isinstance(given := read_json(content), dict):
        example = f'{{"{ids[0]}": 2, "{ids[-1]}": null}}'
        raise _build_refusal(Phrase("Weights are a JSON object such as {example}.", example=example))
    weights = {}
    for key, value in given.items():
        if (story := read_choice(key, ids)) is None:
            raise _build_refusal(
                Phrase("There is no story “{story}”. The stories are: {ids}.", story=quote_value(key), ids=ids)
            )
        weights[story] = _read_points(story, value)
    if all(weights.get(story, 0) is None for story in ids):
        raise _build_refusal(Phrase("Every story is left out."))
    return weights


def _read_points(story: str, value: object) -> float | None:
    if value is None or value is False:
        return None
    try:
        points = float(str(value).replace(",", "."))
    except ValueError:
        points = -1
    if not 0 <= points <= MAX_POINTS:
        why = Phrase(
            "“{story}” needs a number of points from 0 to {most}, or null to leave it out.",
            story=story,
            most=MAX_POINTS,
        )
        raise _build_refusal(why)
    return int(points) if points.is_integer() else points


def _build_refusal(why: Phrase) -> Refusal:
    return Refusal("INVALID_WEIGHTS", why)

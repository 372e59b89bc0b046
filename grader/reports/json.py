"""The JSON report is for scripts."""

import json
from dataclasses import asdict
from typing import Any

from grader.results import Result, StoryResult


def render_json(result: Result) -> str:
    report = {
        "spec": result.spec,
        "url": result.url,
        "seed": result.seed,
        "score": result.score,
        "outOf": result.out_of,
        "notes": result.notes,
        "stories": [_describe_story(story) for story in result.stories],
    }
    return json.dumps(report, indent=2) + "\n"


def _describe_story(story: StoryResult) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "id": story.id,
        "title": story.title,
        "source": story.source,
        "status": story.status,
        "points": story.points,
        "outOf": story.out_of,
        "notes": story.notes,
    }
    if story.failure:
        fields["failure"] = asdict(story.failure)
    if story.blocked_why:
        fields["blocked"] = {"by": story.blocked_by, "why": story.blocked_why}
    return fields

"""Gradescope's `results.json` follows https://gradescope-autograders.readthedocs.io/en/latest/specs/"""

import json
from typing import Any

from grader.reports.text import write_details, write_heading
from grader.results import Result, Status


def render_gradescope(result: Result) -> str:
    tests = [
        {
            "name": story.title,
            "number": str(number),
            "score": story.points,
            "max_score": story.out_of,
            # Gradescope has no third status, and would show a failed story that is worth nothing as passed.
            "status": "passed" if story.status is Status.PASSED else "failed",
            "output": write_details(story),
            "tags": [story.id],
        }
        for number, story in enumerate(result.stories, 1)
    ]
    return _dump(result.score, "\n".join([write_heading(result), *result.notes]), tests)


def render_gradescope_zero(why: str) -> str:
    """Explain a server that never answered. Without a file, Gradescope would tell the student that the grader broke."""
    return _dump(0, why, [])


def _dump(score: float, output: str, tests: list[dict[str, Any]]) -> str:
    # Gradescope reads the top output as HTML unless it is told otherwise.
    formats = {"output_format": "text", "test_output_format": "text", "test_name_format": "text"}
    return json.dumps({"score": score, "output": output, **formats, "tests": tests}, indent=2) + "\n"

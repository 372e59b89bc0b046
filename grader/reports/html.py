"""A student's report and the index of a class are each one file that loads nothing."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from statistics import mean, median
from typing import Any

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from core.i18n import translate
from grader.engine import Spec
from grader.reports.terminal import SYMBOLS, format_number, format_points, get_standing_label, get_status_label
from grader.results import Status
from grader.roster.outcomes import Mark, Outcome, Standing


def render_report(spec: Spec, seed: int, outcome: Outcome) -> str:
    badges, counts = _build_badges(), Counter(outcome.mark.statuses)
    stories = [
        {"story": story, "badge": badges[story.status], "points": format_points(story.points, story.out_of)}
        for story in (outcome.result.stories if outcome.result else ())
    ]
    tally = [(badges[status], counts[status]) for status in Status if counts[status]]
    context = _describe_mark(spec, outcome.mark) | {"outcome": outcome, "stories": stories, "tally": tally}
    return _render("report", spec, seed, context)


def render_index(spec: Spec, seed: int, marks: Sequence[Mark]) -> str:
    badges = _build_badges()
    scores = [mark.score for mark in marks if mark.score is not None]
    stories = [
        {
            "id": story.id,
            "title": translate(story.title),
            "points": format_number(story.points),
            "passes": sum(mark.statuses[place] is Status.PASSED for mark in marks if mark.statuses),
        }
        for place, story in enumerate(spec.scored_stories)
    ]
    rows = [
        _describe_mark(spec, mark)
        | {
            "cells": [
                (story.id, badges[status]) for story, status in zip(spec.scored_stories, mark.statuses, strict=False)
            ]
        }
        for mark in marks
    ]
    context = {
        "rows": rows,
        "stories": stories,
        "badges": badges.values(),
        "scored": len(scores),
        "pending": sum(mark.standing is Standing.PENDING for mark in marks),
        "mean": scores and format_points(round(mean(scores), 1), spec.out_of),
        "median": scores and format_points(round(median(scores), 2), spec.out_of),
    }
    return _render("index", spec, seed, context)


def _build_badges() -> dict[Status, dict[str, str]]:
    return {status: {"status": status, "sign": SYMBOLS[status], "label": get_status_label(status)} for status in Status}


def _describe_mark(spec: Spec, mark: Mark) -> dict[str, Any]:
    return {
        "mark": mark,
        "standing": get_standing_label(mark.standing),
        "score": "" if mark.score is None else format_points(mark.score, spec.out_of),
    }


def _render(page: str, spec: Spec, seed: int, context: dict[str, Any]) -> str:
    shared = {
        "spec": spec.name,
        "game": spec.name.partition("-")[0],
        "seed": str(seed),
        "language": get_language(),
        "styles": mark_safe(_read_styles()),
    }
    return render_to_string(f"grader/{page}.html", context | shared)


@cache
def _read_styles() -> str:
    sheets = ("core/tokens.css", "grader/report.css")
    return "\n".join(Path(str(finders.find(name))).read_text(encoding="utf-8") for name in sheets)

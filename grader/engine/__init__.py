"""The engine plays stories against a server. It knows no game, since those are in `grader.specs`."""

from grader.engine.answers import Answer
from grader.engine.client import Limits, Unreachable, read_url
from grader.engine.grading import grade
from grader.engine.requests import Route, Variable
from grader.engine.session import Session
from grader.engine.stories import Scenario, Spec, Story
from grader.engine.verdicts import Mismatch, Skipped

__all__ = [
    "Answer",
    "Limits",
    "Mismatch",
    "Route",
    "Scenario",
    "Session",
    "Skipped",
    "Spec",
    "Story",
    "Unreachable",
    "Variable",
    "grade",
    "read_url",
]

"""Loaded by schemathesis."""

import os
import re

import schemathesis

NOT_IN_A_HEADER = re.compile(r"[\x00-\x1f\x7f]")


@schemathesis.hook
def before_call(context, case, kwargs):
    """A header that holds a control character is not HTTP, and is refused before it reaches the API."""
    for name, value in list((case.headers or {}).items()):
        case.headers[name] = NOT_IN_A_HEADER.sub("?", str(value))
    _name_a_stored_map(case)


def _name_a_stored_map(case):
    """A generated id names no map, so no Skirmish game would ever be created."""
    if case.path == "/api/skirmishes" and isinstance(case.body, dict) and isinstance(case.body.get("map"), str):
        case.body["map"] = os.environ["STORED_MAP"]

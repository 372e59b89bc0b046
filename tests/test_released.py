"""Whatever a release offered to other programs is still there. `tests/released/` has a list for each release."""

import importlib
import inspect
import re

import pytest

from tests.released import surface
from tests.servers import ROOT

RELEASED = sorted({line for path in ROOT.glob("tests/released/*.txt") for line in path.read_text().splitlines()})

pytestmark = pytest.mark.filterwarnings("ignore::core.deprecation.RenamedWarning")


def select_lines(*kinds):
    lines = {line for line in RELEASED if line.partition(" ")[0] in kinds}
    assert lines
    return lines


@pytest.mark.parametrize(
    ("kinds", "list_current"),
    [
        (["route"], surface.list_routes),
        (["field"], surface.list_fields),
        (["command"], surface.list_commands),
        (["variable", "setting"], surface.list_settings),
    ],
    ids=["routes", "fields", "commands", "settings"],
)
def test_nothing_that_a_release_offered_is_gone(kinds, list_current):
    assert select_lines(*kinds) - set(list_current()) == set()


def find_fault(line):
    """Say why a program that uses this name as it was released would fail, if it would."""
    module, name, member, parameters = re.fullmatch(r"python (.+):(\w+)\.?(\w*)(\(.*\))?", line).groups()
    try:
        value = getattr(importlib.import_module(module), name)
        if member and member not in list_fields(value):
            value = getattr(value, member)
        if parameters:
            check_calls(inspect.signature(value), parameters)
    except (ImportError, AttributeError, TypeError) as error:
        return f"{line}: {error}"
    return None


def list_fields(kind):
    """Return the fields of a dataclass, a TypedDict or a serializer, which need not be attributes of the class."""
    annotated = [name for base in kind.__mro__ for name in inspect.get_annotations(base)]
    return [*annotated, *getattr(kind, "_declared_fields", ())]


def check_calls(signature, parameters):
    """Bind the calls that the released signature allowed: by name, with only what it required, and by position."""
    listed = re.findall(r"(\w+)(=?)", parameters)
    by_position = [name for name, each in signature.parameters.items() if each.kind is each.POSITIONAL_ONLY]
    for names in ([name for name, _ in listed], [name for name, default in listed if not default]):
        signature.bind(*by_position, **dict.fromkeys(names[len(by_position) :]))
    positional = re.findall(r"\w+", parameters.partition("*")[0])
    bound = signature.bind_partial(*positional).arguments
    if list(bound) != positional:
        raise TypeError(f"the parameters are now {list(bound)}")


def test_every_released_python_name_can_be_used_as_before():
    assert [fault for fault in map(find_fault, sorted(select_lines("python"))) if fault] == []


@pytest.mark.parametrize(
    "line",
    [
        "python core.nothing:route",
        "python core.api.routes:nothing",
        "python core.models:Versioned.nothing",
        "python core.db.rows:find(model, field, value, *, other=)",
        "python core.db.rows:find(model, field)",
        "python core.db.rows:find(field, model, value)",
    ],
)
def test_the_guard_notices_a_missing_name_or_another_signature(line):
    assert find_fault(line)

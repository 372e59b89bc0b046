import sys
from importlib import import_module
from types import ModuleType
from unittest import mock

import pytest

from core.deprecation import RenamedWarning, keep_old_names
from core.plain import errors, values


def test_a_moved_module_gives_the_same_objects_and_warns_at_the_callers_line():
    with pytest.warns(RenamedWarning, match="core.errors.Refusal is now core.plain.errors.Refusal") as caught:
        from core.errors import Refusal
    assert (Refusal, caught[0].filename) == (errors.Refusal, __file__)


def test_a_moved_module_is_still_an_attribute_of_its_package():
    from core import values as old

    with pytest.warns(RenamedWarning):
        assert old.shown is values.quote_value
    assert not hasattr(old, "nothing")


@pytest.mark.parametrize(("module", "names"), [("core.values", {"shown", "trim"}), ("core.games", {"games"})])
def test_importing_everything_brings_the_old_names(module, names):
    scope = {}
    with pytest.warns(RenamedWarning):
        exec(f"from {module} import *", scope)
    assert names <= set(scope)


def test_a_name_that_left_its_module_is_found_in_the_other(monkeypatch):
    monkeypatch.setitem(sys.modules, "former", ModuleType("former"))
    keep_old_names("former", strip="core.plain.values:trim")
    with pytest.warns(RenamedWarning):
        assert import_module("former").strip is values.trim


@pytest.mark.parametrize("use", [lambda herd: herd.how_many, lambda herd: herd.plus(1), lambda herd: herd.usual()])
def test_a_class_keeps_its_old_properties_and_methods(use):
    class Herd:
        size = property(lambda self: 2)
        get_default = classmethod(lambda cls: 2)

        def double(self, count):
            return 2 * count

    keep_old_names(Herd, how_many="size", plus="double", usual="get_default")
    with pytest.warns(RenamedWarning, match="Herd"):
        assert use(Herd()) == 2


@pytest.mark.filterwarnings("ignore::core.deprecation.RenamedWarning")
def test_patching_an_old_name_patches_the_new_one():
    original = values.quote_value
    with mock.patch("core.values.shown") as stand_in:
        assert values.quote_value is stand_in
    assert values.quote_value is original


@pytest.mark.filterwarnings("ignore::core.deprecation.RenamedWarning")
def test_every_old_name_leads_somewhere():
    forwarding = [module for module in list(sys.modules.values()) if type(module).__name__ == "Forwarding"]
    assert {"core.limits", "core.language", "core.versions", "core.jsontext"} <= {each.__name__ for each in forwarding}
    assert [(module, name) for module in forwarding for name in module.__all__ if not hasattr(module, name)] == []

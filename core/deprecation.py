"""Keeps a released Python name working, with a warning, after it has been moved or renamed."""

import inspect
import sys
import warnings
from functools import wraps
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from types import ModuleType
from typing import Any


class RenamedWarning(DeprecationWarning):
    """A program has used a name that works, but that has a newer spelling."""


def keep_old_names(owner: str | type, /, **new_names: str) -> None:
    """Make each `old="new"` of a module or a class warn and then act as the new name.

    A module is given by its name, and a name that has left it as `old="other.module:new"`. A class keeps the old
    names of methods and properties; call this for a QuerySet before its `as_manager()`.
    """
    if isinstance(owner, type):
        for old, new in new_names.items():
            setattr(owner, old, _alias_member(owner, old, new))
    else:
        _forward(owner, {old: new if ":" in new else f"{owner}:{new}" for old, new in new_names.items()})


def keep_old_module(old_path: str, new_path: str, /, **new_names: str) -> None:
    """Let `old_path` be imported although its file is gone. Call this from the `__init__` of a package above it."""
    package, _, name = old_path.rpartition(".")
    parent = import_module(package)
    sys.modules[old_path] = module_from_spec(ModuleSpec(old_path, None))
    vars(parent)[name] = sys.modules[old_path]
    _forward(old_path, {old: new if ":" in new else f"{new_path}:{new}" for old, new in new_names.items()}, new_path)


def _forward(module_path: str, targets: dict[str, str], moved_to: str | None = None) -> None:
    def locate(name: str) -> tuple[Any, str] | None:
        """Return the module that now holds an old name, and the name that it has there."""
        if name in targets:
            path, _, new = targets[name].partition(":")
            return import_module(path), new
        return (import_module(moved_to), name) if moved_to and not name.startswith("_") else None

    class Forwarding(ModuleType):
        def __getattr__(self, name: str) -> Any:
            if name == "__all__":
                home = import_module(moved_to) if moved_to else self
                return [*(each for each in vars(home) if not each.startswith("_")), *targets]
            if (place := locate(name)) is None:
                raise AttributeError(f"module {module_path!r} has no attribute {name!r}")
            value = getattr(*place)
            _warn(f"{module_path}.{name}", f"{place[0].__name__}.{place[1]}")
            return value

        # These two let a test that patches an old name still reach the code that uses the new one.
        def __setattr__(self, name: str, value: Any) -> None:
            if place := locate(name):
                setattr(*place, value)
            else:
                super().__setattr__(name, value)

        def __delattr__(self, name: str) -> None:
            if place := locate(name):
                delattr(*place)
            else:
                super().__delattr__(name)

    module = sys.modules[module_path]
    module.__class__ = Forwarding
    vars(module).get("__all__", []).extend(targets)  # `import *` must still bring the old names.


def _alias_member(owner: type, old: str, new: str) -> object:
    label, member = f"{owner.__name__}.{old}", inspect.getattr_static(owner, new, None)

    def call(self: object, *args: Any, **kwargs: Any) -> Any:
        _warn(label, new)
        return getattr(self, new)(*args, **kwargs)

    def get(self: object) -> Any:
        _warn(label, new)
        return getattr(self, new)

    if isinstance(member, classmethod):
        return classmethod(wraps(member.__func__)(call))
    return wraps(member)(call) if inspect.isfunction(member) else property(get)


def _warn(old: str, new: str) -> None:
    warnings.warn(f"{old} is now {new}.", RenamedWarning, stacklevel=3)

"""Lists what the checkout in the working directory offers to other programs, a line each."""

import ast
import importlib
import inspect
import os
import pkgutil
import re
import runpy
from pathlib import Path
from typing import is_typeddict
from unittest import mock

import django
from django.apps import apps
from django.conf import settings
from django.core import management
from django.urls import URLResolver, get_resolver

LAYERS = ["rules", "models", "selectors", "services", "bots", "solver", "files", "art"]
NOT_OFFERED = ["rongeurs.services.phases"]


def list_own_apps():
    return [config for config in apps.get_app_configs() if Path(config.path).parent == Path.cwd()]


def list_routes(patterns=None, prefix=""):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        path = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from list_routes(entry.url_patterns, path)
            continue
        if choices := re.search(r"\^\(\?P<app_label>(.*)\)/\$", path):
            # The admin's index of an app has one pattern for all the apps.
            yield from (f"route /{prefix}{label}/" for label in choices[1].split("|"))
            continue
        path = re.sub(r"<(\w+:)?\w+>", "<>", path)
        yield f"route /{path}"
        if type(entry.pattern).__name__ == "ApiPattern":
            yield f"route /{path} with or without a final slash"
        if entry.name:
            yield f"route /{path} named {entry.name}"
        yield from (f"route /{path} {method}" for method in getattr(entry.callback, "actions", ()) if method != "head")


def list_fields():
    """Yield the fields of each body and answer, and the parameters of each operation."""
    from drf_spectacular.generators import SchemaGenerator

    schema = SchemaGenerator().get_schema(public=True)
    for name, component in schema["components"]["schemas"].items():
        yield from (f"field {name}.{field}" for field in component.get("properties", ()))
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            yield from (f"field {path} {method} {each['name']}" for each in operation.get("parameters", ()))


def list_commands():
    ours = {config.name for config in list_own_apps()}
    for name, app in management.get_commands().items():
        yield f"command {name}"
        if app in ours:
            for action in management.load_command_class(app, name).create_parser("", name)._actions:
                for flag in action.option_strings or [action.dest]:
                    yield f"command {name} {flag}"
                    yield from (f"command {name} {flag} {choice}" for choice in action.choices or ())


def list_settings():
    """Yield the environment variables that the settings really read, and the settings that bear our name."""
    with mock.patch.object(os.environ, "get", wraps=os.environ.get) as get:
        str(runpy.run_path("config/settings.py")["SECRET_KEY"])
    names = {call.args[0] for call in get.call_args_list}
    yield from (f"variable {name}" for name in names if name.startswith(("LUDOTHEQUE_", "DATABASE_")))
    yield from (f"setting {name}" for name in dir(settings) if name.startswith("LUDOTHEQUE_"))


def list_core_modules():
    """Return the modules of `core` that the manual names."""
    manual = Path("docs/architecture.md").read_text()
    names = [module.name for module in pkgutil.walk_packages(["core"], "core.") if ".migrations" not in module.name]
    return [name for name in names if f"`{name}`" in manual]


def list_offered_modules():
    def walk(name):
        module = importlib.import_module(name)
        yield module
        if not hasattr(module, "__all__"):
            for child in pkgutil.iter_modules(getattr(module, "__path__", []), f"{name}."):
                if child.name not in NOT_OFFERED:
                    yield from walk(child.name)

    for config in list_own_apps():
        for layer in pkgutil.iter_modules([config.path]):
            if layer.name in LAYERS:
                yield from walk(f"{config.name}.{layer.name}")
    yield from map(importlib.import_module, list_core_modules())


def list_defined_names(body):
    """Yield the public names that a module or a class defines itself, and not those that it imports or inherits."""
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names = [node.name]
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = [part for target in getattr(node, "targets", None) or [node.target] for part in ast.walk(target)]
            names = [part.id for part in targets if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)]
        else:
            names = []
        yield from (name for name in names if not name.startswith("_") and name != "Meta")


def list_members(kind):
    if is_typeddict(kind):
        return [key for key in kind.__annotations__ if key.isidentifier()]
    return list_defined_names(ast.parse(inspect.getsource(kind)).body[0].body)


def describe_parameters(value):
    """Write a callable's parameters as `(a, b=, *, c)`, where `=` marks one with a default."""
    marks = []
    for each in inspect.signature(value).parameters.values():
        if each.kind is each.KEYWORD_ONLY and "*" not in marks:
            marks.append("*")
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            marks.append(each.name + ("" if each.default is each.empty else "="))
    return f"({', '.join(marks)})"


def list_python_names():
    ours = tuple(config.name for config in list_own_apps())
    for module in list_offered_modules():
        source = ast.parse(Path(module.__file__).read_text())
        for name in getattr(module, "__all__", None) or list_defined_names(source.body):
            if name not in dir(module):
                continue  # This is an old name, which an earlier release's list already has.
            value, line = getattr(module, name), f"python {module.__name__}:{name}"
            is_ours = getattr(value, "__module__", "").startswith(ours)
            if is_ours and inspect.isclass(value):
                is_built_here = any(method in vars(value) for method in ("__init__", "_fields"))
                yield line + (describe_parameters(value) if is_built_here else "")
                for member in list_members(value):
                    is_method = inspect.isroutine(getattr(value, member, None)) and callable(getattr(value, member))
                    # A key may have the name of a method of `dict`, and a field may have a function as its default.
                    is_method &= member not in inspect.get_annotations(value)
                    yield f"{line}.{member}" + (describe_parameters(getattr(value, member)) if is_method else "")
            else:
                yield line + (
                    describe_parameters(value) if is_ours and inspect.isfunction(inspect.unwrap(value)) else ""
                )


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    print(*sorted({*list_routes(), *list_fields(), *list_commands(), *list_settings(), *list_python_names()}), sep="\n")

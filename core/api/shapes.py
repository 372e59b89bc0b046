"""JSON Schema from the type of an answer, so that mypy and the API's schema hold a selector to the same shape."""

from enum import Enum
from types import NoneType, UnionType
from typing import Any, Literal, TypedDict, Union, get_args, get_origin, get_type_hints, is_typeddict

from drf_spectacular.plumbing import build_basic_type

_components: dict[str, dict[str, Any]] = {}


class Error(TypedDict):
    """A refusal: a stable code, and a sentence that names the cause."""

    error: str
    description: str


def build_schema(hint: Any) -> dict[str, Any]:
    """Return the schema of a type. A TypedDict becomes a named component, where drf-spectacular would repeat it."""
    origin, arguments = get_origin(hint), get_args(hint)
    if is_typeddict(hint):
        return {"$ref": f"#/components/schemas/{_register(hint)}"}
    if origin in (Union, UnionType):
        return {"anyOf": [build_schema(argument) for argument in arguments]}
    if origin in (list, tuple):
        return {"type": "array", "items": build_schema(arguments[0])}
    if origin is dict:
        return {"type": "object", "additionalProperties": build_schema(arguments[1])}
    if origin is Literal:
        return build_schema(type(arguments[0])) | {"enum": list(arguments)}
    if isinstance(hint, type) and issubclass(hint, Enum):
        values = [member.value for member in hint]
        return build_schema(type(values[0])) | {"enum": values}
    if hint in (Any, object):
        return {}
    return {"type": "null"} if hint in (None, NoneType) else dict(build_basic_type(hint) or {})


def _register(kind: Any) -> str:
    app = kind.__module__.partition(".")[0].capitalize()
    name: str = kind.__name__ if app == "Core" or kind.__name__.startswith(app) else app + kind.__name__
    _components[name] = {
        "type": "object",
        **({"description": kind.__doc__} if kind.__doc__ else {}),
        "properties": {field: build_schema(hint) for field, hint in get_type_hints(kind).items()},
        "required": [field for field in kind.__annotations__ if field in kind.__required_keys__],
    }
    return name


def add_components(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    """Add the TypedDicts' components to the finished schema. drf-spectacular calls this hook."""
    schemas = result["components"].get("schemas", {}) | _components
    result["components"]["schemas"] = dict(sorted(schemas.items()))
    return result

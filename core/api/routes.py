"""API routes, which take a final slash or none and never redirect."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from django.urls import URLPattern, URLResolver, get_resolver
from django.urls.resolvers import RoutePattern

from core.deprecation import keep_old_names


class ApiPattern(RoutePattern):
    def match(self, path: str) -> Any:
        return super().match(path.removesuffix("/"))


def route(path: str, view: Callable[..., Any], name: str | None = None, **arguments: Any) -> URLPattern:
    """Like `django.urls.path`, for a whole path written without its final slash."""
    return URLPattern(ApiPattern(path, name=name, is_endpoint=True), view, arguments, name)


def walk_routes(
    patterns: list[URLPattern | URLResolver] | None = None, prefix: str = ""
) -> Iterator[tuple[str, URLPattern]]:
    """Every route of the server, with its whole path."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(entry, URLResolver):
            yield from walk_routes(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield prefix + str(entry.pattern), entry


@cache
def _roots() -> dict[str, bool]:
    """Each first segment of a path, and whether it belongs to the API."""
    return {path.partition("/")[0]: isinstance(entry.pattern, ApiPattern) for path, entry in walk_routes()}


def is_api_path(path: str) -> bool:
    return _roots().get(path[1:].partition("/")[0]) is True


def is_page_path(path: str) -> bool:
    return _roots().get(path[1:].partition("/")[0]) is False


keep_old_names(__name__, walk="walk_routes")

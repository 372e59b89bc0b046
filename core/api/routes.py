"""API routes, which take a final slash or none and never redirect."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, wraps
from typing import Any

from django import urls
from django.urls import Resolver404, URLPattern, URLResolver, get_resolver, resolve
from django.urls.resolvers import RoutePattern
from django.views.decorators.csrf import csrf_protect
from rest_framework.decorators import api_view
from rest_framework.views import APIView

from core.deprecation import keep_old_names


class ApiPattern(RoutePattern):
    def match(self, path: str) -> Any:
        return super().match(path.removesuffix("/"))


class _AppPattern(RoutePattern):
    def __init__(self, segments: set[str]) -> None:
        super().__init__("")
        self.segments = segments

    def match(self, path: str) -> Any:
        return (path, (), {}) if path.partition("/")[0] in self.segments else None


def include_app(module: str) -> URLResolver:
    """Act as `path("", include(module))`, but skip all the app's routes at once if none begins as the path does."""
    resolver = urls.path("", urls.include(module))
    segments = {whole.partition("/")[0] for whole, _ in walk_routes(resolver.url_patterns)}
    if all(re.fullmatch(r"[\w-]*", segment) for segment in segments):
        resolver.pattern = _AppPattern(segments)
    return resolver


def route(path: str, view: Callable[..., Any], name: str | None = None, **arguments: Any) -> URLPattern:
    """Act as `django.urls.path`, for a whole path that is written without its final slash."""
    return URLPattern(ApiPattern(path, name=name, is_endpoint=True), _as_api_view(view), arguments, name)


def allow_team_keys(routes: Iterable[URLPattern]) -> list[URLPattern]:
    """Offer these routes under a team's address too, where they must reach only what `Caller.team_id` may."""
    allowed = list(routes)
    for each in allowed:
        each.callback.takes_team_keys = True  # type: ignore[attr-defined]
    return allowed


def takes_team_keys(path: str) -> bool:
    try:
        return hasattr(resolve(path).func, "takes_team_keys")
    except Resolver404:
        return False


def _as_api_view(view: Callable[..., Any]) -> Callable[..., Any]:
    """Put a plain Django view behind the API's authentication, permissions and error shape."""
    if is_api_view(view):
        return view

    guarded = view if getattr(view, "csrf_exempt", False) else csrf_protect(view)

    def call(request: Any, *args: Any, **kwargs: Any) -> Any:
        return guarded(request._request, *args, **kwargs)

    call.schema = None  # type: ignore[attr-defined]
    return wraps(view)(api_view(APIView.http_method_names)(call))


def walk_routes(
    patterns: list[URLPattern | URLResolver] | None = None, prefix: str = ""
) -> Iterator[tuple[str, URLPattern]]:
    """Yield every route of the server, with its whole path."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(entry, URLResolver):
            yield from walk_routes(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield prefix + str(entry.pattern), entry


def is_api_view(view: Callable[..., Any]) -> bool:
    """Every DRF view belongs to the API, and every other view is a page."""
    return issubclass(getattr(view, "cls", object), APIView)


def is_api_path(path: str) -> bool:
    return _find_kinds(path) == {"api"}


def has_api_prefix(path: str) -> bool:
    """Tell, without resolving a path, whether only API routes have its first segment."""
    return _group_kinds(get_resolver()).get(path[1:].partition("/")[0]) == {"api"}


def is_page_path(path: str) -> bool:
    return _find_kinds(path) == {"page"}


def _find_kinds(path: str) -> set[str]:
    """Return the kind of a path's view. A path that has no view takes those of the routes with its first segment."""
    try:
        return {_get_kind(resolve(path).func)}
    except Resolver404:
        return _group_kinds(get_resolver()).get(path[1:].partition("/")[0], set())


@lru_cache(maxsize=1)
def _group_kinds(resolver: URLResolver) -> dict[str, set[str]]:
    kinds: dict[str, set[str]] = {}
    for path, entry in walk_routes(resolver.url_patterns):
        kinds.setdefault(path.partition("/")[0], set()).add(_get_kind(entry.callback))
    return kinds


def _get_kind(view: Callable[..., Any]) -> str:
    return "api" if is_api_view(view) else "page"


keep_old_names(__name__, walk="walk_routes")

"""Entity tags that say which announcements can change them, so that the server knows when to read again."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Self

from core.live.changes import EVERYTHING
from core.plain.digests import digest
from core.plain.versions import matches_etag, read_versions

if TYPE_CHECKING:
    from django.http import HttpRequest
    from rest_framework.request import Request

# The front finds under this key of the WSGI environment the topics that a 304 should wait for.
TOPICS = "ludotheque.topics"


class ETag(str):
    """The text of a tag. A plain `str` works too, but its readers wake at every change on the server."""

    topics: frozenset[str]

    def __new__(cls, text: str, topics: Iterable[str] = (EVERYTHING,)) -> Self:
        tag = super().__new__(cls, text)
        tag.topics = frozenset(topics)
        return tag


def build_etag(*parts: object, topics: Iterable[str]) -> ETag:
    """Return a tag for something that is not one row, such as a list, from all that tells its states apart."""
    return ETag(f'"{digest(*parts)[:32]}"', topics)


def is_unchanged(request: "HttpRequest | Request", etag: str) -> bool:
    """Tell whether the client has this tag. The view then answers 304, and the front holds a request that may wait."""
    header = request.META.get("HTTP_IF_NONE_MATCH")
    if isinstance(etag, ETag):
        request.META[TOPICS] = etag.topics
    return bool(header and matches_etag(etag, read_versions(header)))

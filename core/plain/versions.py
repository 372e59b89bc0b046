"""Entity tags: making one, reading a client's, and refusing a write that was meant for an older state."""

from datetime import datetime

from core.plain.errors import Stale
from core.plain.phrases import Phrase

# These are the tags that a client listed in If-Match or If-None-Match.
Versions = frozenset[str]
ANY_VERSION: Versions = frozenset({'"*"'})


def make_etag(key: object, version: int, modified: datetime) -> str:
    """Build a tag. It holds the time, so that it cannot match again after a deletion or a restored backup."""
    return f'"{key}-{version}-{round(modified.timestamp() * 1e6):x}"'


def read_versions(header: str) -> Versions:
    """Read a header's tags, also where a compressing proxy has made one weak or a shell has removed its quotes."""
    tags = (tag.strip().removeprefix("W/").strip('"') for tag in header.split(","))
    return frozenset(f'"{tag}"' for tag in tags)


def matches_etag(tag: str, versions: Versions) -> bool:
    return tag in versions or ANY_VERSION.issubset(versions)


def require_version(tag: str, expected: Versions) -> None:
    if not matches_etag(tag, expected):
        raise Stale("STALE_VERSION", Phrase("This has changed since you read it. Read it again."))

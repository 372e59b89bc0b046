"""What tells one world from another."""

import re
from collections.abc import Iterator
from enum import StrEnum
from itertools import count

from core.plain.folding import fold_text

DEFAULT_WORLD = "default"
# The bare routes address this world under the career rules. No slug that people choose holds a dot, so none can be it.
CAREER_WORLD = "default.career"
SLUG_LENGTH = 50
SLUG = re.compile(rf"[A-Za-z0-9_-]{{1,{SLUG_LENGTH}}}")


class Ruleset(StrEnum):
    CLASSIC = "classic"
    CAREER = "career"


def generate_slugs(name: str) -> Iterator[str]:
    """Yield a slug for any name, then those to try while it is taken: “class-4b”, “class-4b-2” and so on."""
    stem = name
    if not SLUG.fullmatch(name):
        words = (re.sub("[^a-z0-9]", "", word) for word in re.split(r"[\W_]+", fold_text(name[: 10 * SLUG_LENGTH])))
        stem = "-".join(filter(None, words))
        stem = (stem if re.search("[a-z]", stem) else f"world-{stem}")[:SLUG_LENGTH].rstrip("-")
    yield stem
    for suffix in map("-{}".format, count(2)):
        yield stem[: SLUG_LENGTH - len(suffix)].rstrip("-") + suffix

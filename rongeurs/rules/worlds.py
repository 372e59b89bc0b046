"""What tells one world from another."""

import re
from enum import StrEnum

DEFAULT_WORLD = "default"
# The bare routes address this world under the career rules. No slug that people choose holds a dot, so none can be it.
CAREER_WORLD = "default.career"
SLUG_LENGTH = 50
SLUG = re.compile(rf"[A-Za-z0-9_-]{{1,{SLUG_LENGTH}}}")


class Ruleset(StrEnum):
    CLASSIC = "classic"
    CAREER = "career"

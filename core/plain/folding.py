"""Comparing texts as people do: whatever their case and accents, and with their numbers in order."""

import re
import unicodedata

# Unicode does not decompose these characters, but people type them either way.
SPELLINGS = {"’": "'", "œ": "oe", "æ": "ae"}
NUMBER_WIDTH = 20

_SPELLED_OUT = str.maketrans(SPELLINGS)
_NUMBER = re.compile("[0-9]+")


def fold_text(text: str) -> str:
    """Drop case and accents. SQLite ignores case only in ASCII, and neither database ignores accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_SPELLED_OUT)
    return "".join(char for char in letters if not unicodedata.combining(char))


def make_sort_key(text: str) -> str:
    """Return a text that sorts by code point as “alice, Amande 2, Amande 19, Éclair, Zoé”."""
    return _NUMBER.sub(lambda number: number[0].lstrip("0").zfill(NUMBER_WIDTH), fold_text(text))

"""Text without its case and accents, for searches and file names."""

import unicodedata

_PLAIN = str.maketrans({"’": "'", "œ": "oe", "æ": "ae"})


def folded(text: str) -> str:
    """SQLite ignores case only in ASCII, and neither database ignores accents."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
    return "".join(char for char in letters if not unicodedata.combining(char))

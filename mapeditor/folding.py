"""Text without its case and accents, for searches and file names."""

import unicodedata

_PLAIN = str.maketrans({"’": "'", "œ": "oe", "æ": "ae"})


def fold_text(text: str) -> str:
    """Remove case and accents. SQLite ignores case only in ASCII, and neither database ignores accents."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
    return "".join(char for char in letters if not unicodedata.combining(char))

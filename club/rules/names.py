"""Login names and teams' slugs, made from names as people write them."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count

from core.plain.folding import fold_text

SLUG_LENGTH = 50
LOGIN_LENGTH = 150

# Unicode does not take these letters apart into a plain one and an accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "ħ": "h", "'": ""})
_LOGIN = re.compile(r"[\w.@+-]+")


def identify(name: str) -> str:
    """Return what two spellings of one name share: they may differ in case, accents, spaces and kinds of apostrophe."""
    return " ".join(map(_fold_word, name.split()))


def identify_person(name: str) -> str:
    """Act as `identify`, but keep accents: René and Rene may be two people, and neither may be left out."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def generate_slugs(name: str) -> Iterator[str]:
    """Yield a team's slug, then those to try while it is taken: “les-bleus”, “les-bleus-2” and so on."""
    stem = "-".join(re.findall("[a-z0-9_]+", fold_text(name).translate(_PLAIN_LETTERS)))
    return _number(stem or "team", "-", SLUG_LENGTH)


def generate_logins(name: str) -> Iterator[str]:
    """Yield a login name, then those to try while it is taken: “zoe.oneil”, “zoe.oneil2” and so on.

    A name that is already a login name in ASCII is kept as it is.
    """
    if name.isascii() and _LOGIN.fullmatch(name) and name[0].isalnum():
        return _number(name, "", LOGIN_LENGTH)
    words = re.findall(r"\w+(?:-\w+)*", _drop_marks(identify(name).translate(_PLAIN_LETTERS)))
    return _number(".".join(words) or "player", "", LOGIN_LENGTH)


def _fold_word(word: str) -> str:
    """Accents are dropped from Latin letters alone: in other scripts, a mark may be what tells two names apart."""
    letters = unicodedata.normalize("NFKC", word).casefold()
    return "".join(plain if (plain := fold_text(char)) and plain.isascii() else char for char in letters)


def _is_mark(char: str) -> bool:
    return unicodedata.category(char).startswith("M")


def _drop_marks(text: str) -> str:
    return "".join(char for char in text if not _is_mark(char))


def _number(stem: str, separator: str, length: int) -> Iterator[str]:
    yield stem[:length].rstrip(separator)
    for suffix in (f"{separator}{number}" for number in count(2)):
        yield stem[: length - len(suffix)].rstrip(separator) + suffix

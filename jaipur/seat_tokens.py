"""The tokens of private seats. None depends on the server's secret key, so each works wherever the data goes."""

import hashlib
import hmac
import secrets

from core.plain.values import trim

# In hexadecimal digits, since a chat program would cut a final “-” or “_” off a link.
LENGTH = 32


def fresh() -> str:
    return secrets.token_hex(LENGTH // 2)


def digest(token: str) -> str:
    """A token is random and long, so a quick hash protects it as well as a slow one would."""
    return hashlib.sha256(_bytes(token)).hexdigest()


def matches(token: str, stored: str) -> bool:
    return hmac.compare_digest(digest(token), stored)


def invitation(token: str) -> str:
    """What the holder of a seat sends to a friend."""
    return _derived(token, "invitation")


def for_rematch(token: str, game_id: int) -> str:
    return _derived(token, f"rematch/{game_id}")


def _derived(token: str, purpose: str) -> str:
    """Each of a player's devices can work it out again, though the server stores neither token."""
    return hmac.digest(_bytes(token), purpose.encode(), "sha256").hex()[:LENGTH]


def _bytes(token: str) -> bytes:
    return trim(token).encode("utf-8", "replace")

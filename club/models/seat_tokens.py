"""The tokens of private seats. Checking one needs no secret key, so each works wherever the data goes."""

import hashlib
import hmac
import secrets

from core.plain.values import trim

# A token is written in hexadecimal digits, since a chat program would cut a final “-” or “_” off a link.
LENGTH = 32


def generate_token() -> str:
    return secrets.token_hex(LENGTH // 2)


def hash_token(token: str) -> str:
    """A token is random and long, so a quick hash protects it as well as a slow one would."""
    return hashlib.sha256(_encode(token)).hexdigest()


def check_token(token: str, stored_hash: str) -> bool:
    return hmac.compare_digest(hash_token(token), stored_hash)


def derive_invitation(token: str, seat: int = 1) -> str:
    """Return the invitation that the holder of this token sends to a friend."""
    return _derive_token(token, "invitation" if seat == 1 else f"invitation/{seat}")


def derive_rematch_token(token: str, game_id: int) -> str:
    return _derive_token(token, f"rematch/{game_id}")


def _derive_token(token: str, purpose: str) -> str:
    """Derive a token that each of a player's devices can work out again, though the server stores neither."""
    return hmac.digest(_encode(token), purpose.encode(), "sha256").hex()[:LENGTH]


def _encode(token: str) -> bytes:
    return trim(token).encode("utf-8", "replace")

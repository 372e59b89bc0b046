"""The keys in a team's address and in a sign-up link, which the database never holds."""

import hashlib
import secrets

from django.db import models
from django.utils.crypto import salted_hmac


def hash_key(key: str) -> str:
    # A key is too long to guess, so it needs no slow hash.
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


class Keyed(models.Model):
    """Something that a key opens. The row has the key's hash, and a salt from which the server's secret rebuilds it.

    So the server can show a key again, while a copy of the database or a backup gives none away.
    """

    key_hash = models.CharField(max_length=64, unique=True, editable=False)
    key_salt = models.CharField(max_length=32, editable=False)

    class Meta:
        abstract = True

    @property
    def key(self) -> str | None:
        """After a change of the server's secret, the key still works but cannot be shown, and this is None."""
        key = self._derive_key()
        return key if hash_key(key) == self.key_hash else None

    def set_new_key(self) -> None:
        self.key_salt = secrets.token_hex(16)
        self.key_hash = hash_key(self._derive_key())

    def _derive_key(self) -> str:
        return salted_hmac("club.key", self.key_salt, algorithm="sha256").hexdigest()[:32]

"""One hash for any few values, behind entity tags and the keys of stored answers."""

import hashlib
import json


def digest(*parts: object) -> str:
    """Stored answers outlive an upgrade, so the hash of plain JSON values must never change."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()

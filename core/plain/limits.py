"""The limits that every app shares. `docs/limits.md` lists them with those of each game."""

BODY_BYTES = 5 * 1024 * 1024
# Decoding a URL-encoded form can take a hundred times its size in memory, and anyone may post to the login page.
FORM_BYTES = 100 * 1024
JSON_DEPTH = 32
# An array or an object takes two or three bytes of a body, and about a hundred bytes of memory.
JSON_CONTAINERS = 300_000
SEARCH_LENGTH = 200
LOCK_SECONDS = 30
IDEMPOTENCY_HOURS = 24
FAILED_LOGINS = 5
LOCKOUT_MINUTES = 15
# This is the largest integer that both databases store and compare.
BIGGEST_INTEGER = 2**63 - 1

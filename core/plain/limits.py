"""The limits that every app shares. `docs/limits.md` lists them with those of each game."""

BODY_BYTES = 5 * 1024 * 1024
# Decoding a URL-encoded form can take a hundred times its size in memory, and anyone may post to the login page.
FORM_BYTES = 100 * 1024
# A body may pause for this long, and earns more time in all at this rate.
UPLOAD_PAUSE_SECONDS = 20
UPLOAD_BYTES_A_SECOND = 2 * 1024
# These two limits are each worker's.
UPLOAD_MEMORY_BYTES = 100 * 1024 * 1024
CONNECTIONS = 10_000
# A larger answer waits for its reader in a temporary file. Each worker has this much room for those, and this patience.
ANSWER_MEMORY_BYTES = 512 * 1024
ANSWER_DISK_BYTES = 2 * 1024**3
DOWNLOAD_PAUSE_SECONDS = 60
WAIT_SECONDS = 55
THINKER_WAIT_SECONDS = 20
# A server that is stopping waits this long for bodies that are on their way, and for the work in hand.
STOP_UPLOAD_SECONDS = 3
STOP_WORK_SECONDS = 5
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

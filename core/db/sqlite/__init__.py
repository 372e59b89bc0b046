"""Django's SQLite backend, with a private file in WAL mode and writers that queue on a lock."""

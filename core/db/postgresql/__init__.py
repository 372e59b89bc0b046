"""Django's PostgreSQL backend, with a check of each connection that usually costs no round trip."""

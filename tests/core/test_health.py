"""A database that can be read but not written."""

import os
from functools import partial
from pathlib import Path

import pytest
from django.db import connection

from tests.servers import postgres_url


def check_sqlite(api, monkeypatch):
    file = Path(connection.settings_dict["NAME"])
    if os.geteuid() == 0:
        # Nothing is read-only to root, so the answer is the one that the file's owner would get.
        monkeypatch.setattr(os, "access", lambda path, mode: Path(path).stat().st_mode & 0o200)
    file.chmod(0o400)
    try:
        api.refused(503, "BUSY", "GET", "/health")
    finally:
        file.chmod(0o600)


def check_postgresql(api):
    for request in [("GET", "/health"), ("POST", "/api/games")]:
        with connection.cursor() as cursor:
            cursor.execute("SET default_transaction_read_only = on")
        assert api.call(200, "GET", "/api/games") == ["test"]
        api.refused(503, "BUSY", *request)
        connection.close_if_unusable_or_obsolete()  # A server does this after each request.
    api.call(201, "POST", "/api/games")


@pytest.mark.django_db(transaction=True)
def test_health_fails_while_the_database_is_read_only(api, monkeypatch):
    (check_postgresql if postgres_url() else partial(check_sqlite, monkeypatch=monkeypatch))(api)
    api.call(200, "GET", "/health")

"""What the deletion of an account leaves to the transaction around it."""

from django.contrib.auth.models import User
from django.db import connection

from core.accounts.users import delete_accounts


def test_the_wait_for_locks_is_as_long_after_a_deletion_as_before(db):
    delete_accounts([User.objects.create(username="ada").pk])
    assert not User.objects.exists()
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            assert cursor.execute("SHOW lock_timeout").fetchone() == ("30s",)

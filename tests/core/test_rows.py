import pytest
from django.db import DatabaseError
from django.db.transaction import TransactionManagementError

from core.db import rows
from core.db.transactions import write_transaction
from mastermind.models import Game


def test_saving_a_deleted_row_fails(db):
    game = Game.objects.get()
    Game.objects.all().delete()
    with pytest.raises(DatabaseError, match="no longer stored"):
        game.save_changes("hints")


def test_a_row_can_be_locked_only_in_a_transaction(transactional_db):
    with pytest.raises(TransactionManagementError):
        rows.find(Game, "name", "test", lock=True)
    with write_transaction():
        assert rows.find(Game, "name", "test", lock=True).name == "test"

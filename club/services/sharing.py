"""Changing whose something is."""

from club.models import Shared, Sharing
from core.accounts.callers import Caller
from core.db.transactions import write_transaction
from core.models import Versioned
from core.plain.errors import Forbidden
from core.plain.phrases import Phrase


def change_sharing(*, caller: Caller, row: Shared, sharing: Sharing) -> None:
    """A game's own service calls this, in the transaction in which it has locked the row."""
    if not row.may_be_shared_by(caller):
        raise Forbidden("NOT_OWNER", Phrase("Only its creator or staff may change who it is shared with."))
    if sharing == row.sharing:
        return
    row.check_sharing(sharing)
    row.sharing = sharing
    _save(row, "restricted", "team")


def hand_over(*, row: Shared, owner_id: int | None, sharing: Sharing) -> None:
    """Give something another creator, and say who shares it. This is for staff."""
    with write_transaction():
        locked = type(row)._base_manager.select_for_update().get(pk=row.pk)
        locked.check_sharing(sharing)
        locked.owner_id, locked.sharing = owner_id, sharing
        _save(locked, "owner", "restricted", "team")


def _save(row: Shared, *fields: str) -> None:
    if isinstance(row, Versioned):
        row.save_changes(*fields)
    else:
        row.save(update_fields=fields)

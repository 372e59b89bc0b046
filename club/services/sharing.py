"""Changing whose something is."""

from club.models import Shared, Sharing
from core.accounts.callers import Caller
from core.models import Versioned
from core.plain.errors import Forbidden
from core.plain.phrases import Phrase


def change_sharing(*, caller: Caller, row: Shared, sharing: Sharing) -> None:
    """A game's own service calls this, in the transaction in which it has locked the row."""
    if not row.may_be_shared_by(caller):
        raise Forbidden("NOT_OWNER", Phrase("Only its creator or staff may change who it is shared with."))
    if sharing == row.sharing:
        return
    row.sharing = sharing
    if isinstance(row, Versioned):
        row.save_changes("restricted", "team")
    else:
        row.save(update_fields=["restricted", "team"])

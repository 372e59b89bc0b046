"""Who sees a map."""

from club.models import Sharing
from club.services.sharing import change_sharing
from core.accounts.callers import Caller
from core.db.transactions import write_transaction
from core.plain.versions import ANY_VERSION, Versions
from mapeditor.models import Map
from mapeditor.services.guards import lock_maps, require_owner_and_version


def toggle_visibility(*, caller: Caller, name: str, expected: Versions = ANY_VERSION) -> Map:
    with write_transaction():
        stored = lock_maps().get_by_name(name)
        require_owner_and_version(caller, stored, expected)
        _set_visible(caller, stored, not stored.visible)
    return stored


def set_visibility(*, caller: Caller, key: str, visible: bool) -> Map:
    with write_transaction():
        stored = lock_maps().get_by_key(key)
        _set_visible(caller, stored, visible)
    return stored


def share(*, caller: Caller, key: str, sharing: Sharing, expected: Versions = ANY_VERSION) -> Map:
    with write_transaction():
        stored = lock_maps().get_by_key(key)
        stored.require_version(expected)
        change_sharing(caller=caller, row=stored, sharing=sharing)
    return stored


def _set_visible(caller: Caller, stored: Map, visible: bool) -> None:
    stored.require_manager(caller)
    if stored.visible != visible:
        stored.visible = visible
        stored.save_changes("visible")

"""The changes that an author can make to maps. Each is written in one transaction."""

from mapeditor.services.deleting import delete, delete_by_key, erase_deleted_map
from mapeditor.services.guards import UNSTORED
from mapeditor.services.importing import InvalidCollection, Outcome, store_collection
from mapeditor.services.saving import (
    PreparedSave,
    add_samples,
    duplicate,
    prepare_copy,
    prepare_duplicate,
    prepare_restore,
    prepare_save,
    restore,
    save,
    store,
    store_copy,
    store_prepared,
    store_prepared_copy,
)
from mapeditor.services.showing import set_visibility, share, toggle_visibility

__all__ = [
    "UNSTORED",
    "InvalidCollection",
    "Outcome",
    "PreparedSave",
    "add_samples",
    "delete",
    "delete_by_key",
    "duplicate",
    "erase_deleted_map",
    "prepare_copy",
    "prepare_duplicate",
    "prepare_restore",
    "prepare_save",
    "restore",
    "save",
    "set_visibility",
    "share",
    "store",
    "store_collection",
    "store_copy",
    "store_prepared",
    "store_prepared_copy",
    "toggle_visibility",
]

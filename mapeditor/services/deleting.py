"""Deleting a map, at once or, if it has many revisions, in steps."""

from django.db import transaction
from django.utils import timezone

from core.accounts.callers import Caller
from core.db.stored_texts import delete_some_unused_texts, delete_unused_texts
from core.db.transactions import write_transaction
from core.live.changes import announce
from core.plain.versions import ANY_VERSION, Versions
from core.work.tasks import Job
from core.work.waking import announce_work
from mapeditor.models import Map, Revision
from mapeditor.services.guards import lock_maps, require_owner_and_version

# A revision's layout may hold megabytes.
_REVISIONS_A_STEP = 10


def delete(*, caller: Caller, name: str, expected: Versions = ANY_VERSION) -> None:
    with write_transaction():
        stored = lock_maps().get_by_name(name)
        require_owner_and_version(caller, stored, expected)
        _delete(caller, stored)


def delete_by_key(*, caller: Caller, key: str) -> Map:
    with write_transaction():
        stored = lock_maps().get_by_key(key)
        stored.refresh_from_db(fields=["picture"])  # The caller could not read it later.
        _delete(caller, stored)
    return stored


def erase_deleted_map(job: Job) -> None:
    """Take one short step: some revisions, or then some pictures. The job stays due until the map's row is gone."""
    deleted = Map._base_manager.filter(pk=job.id, deleted__isnull=False)
    if keys := list(Revision.objects.filter(map__in=deleted).values_list("pk", flat=True)[:_REVISIONS_A_STEP]):
        with write_transaction():
            Revision.objects.filter(pk__in=keys).delete()
    elif not delete_some_unused_texts():
        with write_transaction():
            deleted.delete()


def _delete(caller: Caller, stored: Map) -> None:
    stored.require_manager(caller)
    if stored.revision <= _REVISIONS_A_STEP:
        stored.delete()
        transaction.on_commit(lambda: delete_unused_texts(most=_REVISIONS_A_STEP), robust=True)
        return
    # Erasing them all now would hold up SQLite's other writers. No real name or id has a slash.
    mark = f"/{stored.pk}"
    Map.objects.filter(pk=stored.pk).update(deleted=timezone.now(), key=mark, name=mark, picture="")
    announce(*stored.list_topics())
    announce_work()

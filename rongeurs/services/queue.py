"""Requests join a world's queue, and have no effect until its next turn."""

from collections.abc import Callable, Sequence
from functools import partial

from core.db.transactions import write_transaction
from rongeurs import bulk
from rongeurs.models import QueuedRequest, World
from rongeurs.models.queue import COLUMNS, Row, to_row
from rongeurs.rules.requests import Action, Proposal, Request


def withdraw(*, request: QueuedRequest) -> None:
    with write_transaction():
        World.objects.lock_for_update(request.world.slug).queue.filter(pk=request.pk).delete()


def append(*, slug: str, requests: Sequence[Request]) -> None:
    """Queue all of the requests or none. A repeat is queued too: the turn discards it, and says so in its report."""
    prepare_append(slug=slug, requests=requests)()


def prepare_append(*, slug: str, requests: Sequence[Request]) -> Callable[[], None]:
    """Do the work of `append` that needs no lock, and return a function that does the rest in a transaction."""
    rows = [to_row(request) for request in requests]
    needs_careers = any(isinstance(request, Proposal | Action) for request in requests)
    return partial(_insert_rows, slug, rows, needs_careers=needs_careers)


def _insert_rows(slug: str, rows: Sequence[Row], *, needs_careers: bool) -> None:
    with write_transaction():
        world = World.objects.lock_against_deletion(slug)
        if needs_careers:
            world.require_careers()
        bulk.insert(QueuedRequest, ("world", *COLUMNS), [(world.pk, *row) for row in rows])

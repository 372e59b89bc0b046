"""Requests join a world's queue, and have no effect until its next turn."""

from collections.abc import Sequence

from core.db.transactions import write_transaction
from rongeurs import bulk
from rongeurs.models import QueuedRequest, World
from rongeurs.models.queue import COLUMNS, to_row
from rongeurs.rules.requests import Action, Proposal, Request


def withdraw(*, request: QueuedRequest) -> None:
    with write_transaction():
        World.objects.lock_for_update(request.world.slug).queue.filter(pk=request.pk).delete()


def append(*, slug: str, requests: Sequence[Request]) -> None:
    """All or none. It is the turn that discards a repeat, so that its report can say so."""
    with write_transaction():
        world = World.objects.lock_against_deletion(slug)
        if any(isinstance(request, Proposal | Action) for request in requests):
            world.require_careers()
        bulk.insert(QueuedRequest, ("world", *COLUMNS), [(world.pk, *to_row(request)) for request in requests])

"""Requests join a world's queue, and have no effect until its next turn."""

from collections.abc import Sequence

from core.db.transactions import write_transaction
from rongeurs import bulk
from rongeurs.models import QueuedRequest, World
from rongeurs.models.queue import COLUMNS, as_row
from rongeurs.rules.requests import Action, Addition, ContactRequest, Proposal, Request


def add_characters(*, slug: str, additions: Sequence[Addition]) -> None:
    append(slug=slug, requests=additions)


def request_contact(*, slug: str, sender: str, receiver: str) -> None:
    append(slug=slug, requests=[ContactRequest(sender, receiver)])


def propose_movie(*, slug: str, title: str, type: str) -> None:
    append(slug=slug, requests=[Proposal(title, type)])


def post_action(*, slug: str, sender: str, code: str, target: str | None = None) -> None:
    """The turn discards an action that repeats a sender or a target, so that its report can say so."""
    append(slug=slug, requests=[Action(sender, code, target)])


def withdraw(*, request: QueuedRequest) -> None:
    with write_transaction():
        World.objects.locked(request.world.slug).queue.filter(pk=request.pk).delete()


def append(*, slug: str, requests: Sequence[Request]) -> None:
    """All or none."""
    with write_transaction():
        world_id = World.objects.held_id(slug)
        if any(isinstance(request, Proposal | Action) for request in requests):
            World.objects.get(pk=world_id).require_careers()
        bulk.insert(QueuedRequest, ("world", *COLUMNS), [(world_id, *as_row(request)) for request in requests])

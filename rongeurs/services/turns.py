"""Playing a turn: a rule set is the order of its phases."""

import json
from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from club import quotas
from core.accounts.callers import OPERATOR, Caller
from rongeurs import bulk
from rongeurs.models import QueuedRequest, TurnEvent, TurnReport, World
from rongeurs.models.queue import COLUMNS, to_request
from rongeurs.rules.events import Event
from rongeurs.rules.players import Player
from rongeurs.rules.requests import Request
from rongeurs.rules.worlds import Ruleset
from rongeurs.services.phases import career, classic
from rongeurs.services.phases.turn import Turn

PHASES: dict[str, tuple[Callable[[Turn], None], ...]] = {
    Ruleset.CLASSIC: (
        classic.pay_upkeep,
        classic.lose_followers,
        classic.eliminate,
        classic.run_queue,
        classic.sign_with_agents,
    ),
    Ruleset.CAREER: (
        classic.lose_followers,
        career.advance_movies,
        career.pay_agents,
        career.pay_lawyers,
        classic.pay_upkeep,
        career.settle_lawsuits,
        career.hire_lawyers,
        career.run_actions,
        classic.eliminate,
        classic.run_queue,
        career.admit_movie,
        classic.sign_with_agents,
    ),
}


def play(*, slug: str, player: Player | None = None, caller: Caller = OPERATOR) -> TurnReport:
    with bulk.transaction():
        world = World.objects.lock_for_update(slug)
        world.require_access(caller)
        quotas.EVENTS.require_room(world, lock=False)  # A turn must not hold up its holder's other worlds.
        world.turn_number += 1
        turn = Turn(world, _take_queue(world))
        for phase in PHASES[world.ruleset]:
            phase(turn)
        world.event_count += len(turn.events)
        world.save_progress()
        return _save_report(world, turn.events, player)


def _take_queue(world: World) -> list[Request]:
    """Read the queue and delete just those rows: on PostgreSQL, a later request waits for the next turn."""
    rows = bulk.select(f"SELECT id, {', '.join(COLUMNS)} FROM rongeurs_queuedrequest WHERE world_id = %s", world.pk)
    bulk.delete(QueuedRequest, "id", [row[0] for row in rows])
    return [to_request(*row[1:]) for row in rows]


def _save_report(world: World, events: list[Event], player: Player | None) -> TurnReport:
    counts = Counter(event.kind.value for event in events)
    report = TurnReport(world=world, number=world.turn_number, counts=dict(counts))
    report.census = world.census
    if player:
        report.played_via, report.played_by = player.via.value, player.name
    report.save(force_insert=True)
    rows = [
        (
            report.pk,
            str(event.kind),
            event.name,
            event.other,
            str(event.reason),
            _encode_details(*event.details.items()),
        )
        for event in events
    ]
    bulk.insert(TurnEvent, ("report", "kind", "name", "other", "reason", "details"), rows)
    return report


@lru_cache(maxsize=4096)
def _encode_details(*details: tuple[str, object]) -> str:
    """Encode an event's details as JSON. The result is cached, since a turn repeats the same few details."""
    return json.dumps(dict(details), separators=(",", ":"))

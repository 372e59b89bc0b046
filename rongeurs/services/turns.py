"""Playing a turn: a rule set is the order of its phases."""

from collections.abc import Callable

from club import quotas
from core.accounts.callers import OPERATOR, Caller
from rongeurs import bulk
from rongeurs.models import TurnReport, World
from rongeurs.rules.players import Player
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
        report = TurnReport(world=world, number=world.turn_number)
        if player:
            report.played_via, report.played_by = player.via.value, player.name
        turn = Turn(world, report)
        turn.take_queue()
        for phase in PHASES[world.ruleset]:
            phase(turn)
        world.event_count += turn.event_count
        world.save_progress()
        turn.finish()
        return report

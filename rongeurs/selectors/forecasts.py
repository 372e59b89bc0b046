"""What an action would do if it were queued now."""

from core.deprecation import keep_old_names
from rongeurs.bulk import InArray
from rongeurs.models import TurnEvent, World
from rongeurs.models.queue import RequestKind
from rongeurs.rules import actions
from rongeurs.rules import characters as rules
from rongeurs.rules.characters import Rodent
from rongeurs.rules.requests import Action
from rongeurs.selectors import worlds


def forecast_action(world: World, action: Action) -> list[TurnEvent]:
    """Return the events and eliminations that this action would cause next turn, after the actions already queued."""
    queued = (row.request for row in worlds.list_queue(world).filter(kind=RequestKind.ACTION))
    earlier = [request for request in queued if isinstance(request, Action)]
    names = {name for each in (*earlier, action) for name in (each.sender, each.target) if name}
    troupe = {
        key: _apply_turn_losses(rodent)
        for key, rodent in world.characters.filter(InArray("name", names)).load_troupe().items()
    }
    without, including = (
        actions.perform(each, troupe, world.turn_number + 1) for each in (earlier, [*earlier, action])
    )
    events = including.events[len(without.events) :]
    events += [
        rules.build_elimination_event(rodent)
        for key, rodent in including.troupe.items()
        if rules.list_shortfalls(rodent) and not rules.list_shortfalls(without.troupe[key])
    ]
    return [TurnEvent(**event._asdict()) for event in events]


def _apply_turn_losses(rodent: Rodent) -> Rodent:
    """Return the character as next turn's actions will find it. Its balance is left alone, since no action reads it."""
    followers = None if rodent.followers is None else rodent.followers - rules.FOLLOWER_LOSS
    return rodent._replace(reputation=rodent.reputation - rules.REPUTATION_LOSS, followers=followers)


keep_old_names(__name__, forecast="forecast_action")

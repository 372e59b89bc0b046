"""The phases of the specification, which every rule set plays."""

from collections import Counter
from collections.abc import Sequence

from core.plain.folding import make_sort_key
from rongeurs import bulk
from rongeurs.bulk import InArray
from rongeurs.models import Character, HamstagramAccount, RattedInContact
from rongeurs.rules import arrivals, hamstrology
from rongeurs.rules import characters as rules
from rongeurs.rules.characters import ACTOR, AGENT, ON_HAMSTAGRAM, Troupe
from rongeurs.rules.events import Event, Kind
from rongeurs.rules.hamstrology import Party
from rongeurs.rules.requests import Addition, ContactRequest
from rongeurs.services import removal
from rongeurs.services.phases.turn import AVAILABLE, Turn, load_by_ids


def pay_upkeep(turn: Turn) -> None:
    bulk.execute(
        f"UPDATE rongeurs_character SET reputation = reputation - {rules.REPUTATION_LOSS},"
        f" balance = CASE WHEN balance > {rules.UPKEEP} THEN balance - {rules.UPKEEP} ELSE 0 END WHERE world_id = %s",
        turn.world.pk,
    )


def lose_followers(turn: Turn) -> None:
    statement = "UPDATE rongeurs_hamstagramaccount SET followers = followers - %s WHERE world_id = %s"
    bulk.execute(statement, rules.FOLLOWER_LOSS, turn.world.pk)


def eliminate(turn: Turn) -> None:
    characters = "SELECT id FROM rongeurs_character WHERE world_id = %s AND (reputation < %s OR balance < %s)"
    accounts = "SELECT character_id FROM rongeurs_hamstagramaccount WHERE world_id = %s AND followers < %s"
    failing = bulk.select(characters, turn.world.pk, rules.LEAST_REPUTATION, rules.LEAST_BALANCE)
    failing += bulk.select(accounts, turn.world.pk, rules.LEAST_FOLLOWERS)
    if leaving := load_by_ids(key for (key,) in failing):
        turn.eliminated = {rodent.name for rodent in leaving.values()}
        turn.events += map(rules.build_elimination_event, leaving.values())
        turn.events += removal.remove(turn.world, leaving)


def run_queue(turn: Turn) -> None:
    requests = [request for request in turn.queue if isinstance(request, Addition | ContactRequest)]
    if not requests:
        return
    contact_names = {name for request in requests if isinstance(request, ContactRequest) for name in request}
    in_play = turn.load_by_names(
        contact_names.union(request.name for request in requests if isinstance(request, Addition))
    )
    outcome = arrivals.admit(requests, in_play.values(), _list_contact_pairs(in_play), turn.eliminated)
    ids = {rodent.name: rodent.id for rodent in in_play.values()} | _insert_entrants(turn, outcome.entrants)
    pairs = [(turn.world.pk, *sorted((ids[sender], ids[receiver]))) for sender, receiver in outcome.contacts]
    bulk.insert(RattedInContact, ("world", "senior", "junior"), pairs)
    bulk.refresh_statistics(RattedInContact, len(pairs))
    turn.events += outcome.events


def _list_contact_pairs(troupe: Troupe) -> list[tuple[str, str]]:
    pairs = RattedInContact.objects.filter(InArray("senior", troupe)).values_list("senior", "junior") if troupe else ()
    return [(troupe[senior].name, troupe[junior].name) for senior, junior in pairs if junior in troupe]


def _insert_entrants(turn: Turn, entrants: Sequence[Addition]) -> dict[str, int]:
    """Store the newcomers with their accounts, and return their ids."""
    if not entrants:
        return {}
    world = turn.world
    starting_values = (world.pk, turn.number, rules.STARTING_REPUTATION, rules.STARTING_BALANCE)
    fields = ("world", "entered_on_turn", "reputation", "balance", *Addition._fields, "sort_key")
    bulk.insert(Character, fields, [(*starting_values, *each, make_sort_key(each.name).encode()) for each in entrants])
    bulk.refresh_statistics(Character, len(entrants))
    newcomers = "SELECT name, id FROM rongeurs_character WHERE world_id = %s AND entered_on_turn = %s"
    ids = dict(bulk.select(newcomers, world.pk, turn.number))
    accounts = [(ids[each.name], world.pk, rules.STARTING_FOLLOWERS) for each in entrants if each.type in ON_HAMSTAGRAM]
    bulk.insert(HamstagramAccount, ("character", "world", "followers"), accounts)
    bulk.refresh_statistics(HamstagramAccount, len(accounts))
    world.census += Counter(entrant.type for entrant in entrants)
    return ids


def sign_with_agents(turn: Turn) -> None:
    """Sign actors with agents. Only those between whom an offer can pass are loaded: in a steady turn, nobody."""
    agentless = f"FROM rongeurs_character WHERE world_id = %s AND type = '{ACTOR}' AND agent_id IS NULL"
    [(best,)] = bulk.select(f"SELECT MAX(reputation) {agentless}", turn.world.pk)
    if best is None:
        return
    offering = f"FROM rongeurs_character WHERE world_id = %s AND type = '{AGENT}' AND {AVAILABLE} AND reputation <= %s"
    agents = _load_parties(offering, turn.world.pk, turn.number, best)
    if not agents:
        return
    actors = _load_parties(f"{agentless} AND reputation >= %s", turn.world.pk, min(each.reputation for each in agents))
    signings = hamstrology.sign(actors, agents, turn.world.seed, turn.number)
    bulk.update(Character, ["agent"], [(each.agent.id, each.actor.id) for each in signings])
    turn.events += [Event(Kind.SIGNED, each.actor.name, each.agent.name, each.reason) for each in signings]


def _load_parties(source: str, *parameters: int) -> list[Party]:
    return [Party._make(row[1:]) for row in bulk.select(f"SELECT id, {', '.join(Party._fields)} {source}", *parameters)]

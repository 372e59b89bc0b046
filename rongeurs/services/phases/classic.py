"""The phases of the specification, which every rule set plays."""

from collections import Counter
from collections.abc import Sequence
from operator import attrgetter

from core.plain.folding import make_sort_key
from rongeurs import bulk
from rongeurs.models import Character, HamstagramAccount, RattedInContact
from rongeurs.models.queue import RequestKind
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
    failing = bulk.select_ids(characters, turn.world.pk, rules.LEAST_REPUTATION, rules.LEAST_BALANCE)
    failing += bulk.select_ids(accounts, turn.world.pk, rules.LEAST_FOLLOWERS)
    leaving: dict[int, removal.Leaver] = {}
    for ids in bulk.split(sorted(set(failing))):
        troupe = load_by_ids(ids)
        turn.record(map(rules.build_elimination_event, troupe.values()))
        leaving |= removal.build_leavers(troupe)
    if leaving:
        turn.record(removal.remove(turn.world, leaving))
        turn.eliminated = {each.name for each in leaving.values()}


def run_queue(turn: Turn) -> None:
    """Each batch is stored before the next is read, which therefore finds its newcomers in play."""
    for batch in bulk.split(turn.iterate_requests(RequestKind.CHARACTER, RequestKind.CONTACT)):
        _admit(turn, [request for request in batch if isinstance(request, Addition | ContactRequest)])


def _admit(turn: Turn, requests: Sequence[Addition | ContactRequest]) -> None:
    contact_requests = [request for request in requests if isinstance(request, ContactRequest)]
    names = {name for request in contact_requests for name in request}
    in_play = turn.load_by_names(names.union(request.name for request in requests if isinstance(request, Addition)))
    outcome = arrivals.admit(requests, in_play.values(), _list_contacts(contact_requests, in_play), turn.eliminated)
    ids = {rodent.name: rodent.id for rodent in in_play.values()} | _insert_entrants(turn, outcome.entrants)
    pairs = ((turn.world.pk, *sorted((ids[sender], ids[receiver]))) for sender, receiver in outcome.contacts)
    turn.insert(RattedInContact, ("world", "senior", "junior"), pairs)
    turn.record(outcome.events)


def _list_contacts(requests: Sequence[ContactRequest], troupe: Troupe) -> list[tuple[str, str]]:
    """List the contacts that these requests would repeat. Their parties may have any number of others."""
    ids = {rodent.name: rodent.id for rodent in troupe.values()}
    parties = [(ids[sender], ids[receiver]) for sender, receiver in requests if sender in ids and receiver in ids]
    if not parties:
        return []
    condition, *arrays = bulk.match_pairs(("senior_id", "junior_id"), [(min(pair), max(pair)) for pair in parties])
    pairs = bulk.iterate(f"SELECT senior_id, junior_id FROM rongeurs_rattedincontact WHERE {condition}", *arrays)
    return [(troupe[senior].name, troupe[junior].name) for senior, junior in pairs]


def _insert_entrants(turn: Turn, entrants: Sequence[Addition]) -> dict[str, int]:
    """Store the newcomers with their accounts, and return their ids."""
    if not entrants:
        return {}
    world = turn.world
    starting_values = (world.pk, turn.number, rules.STARTING_REPUTATION, rules.STARTING_BALANCE)
    fields = ("world", "entered_on_turn", "reputation", "balance", *Addition._fields, "sort_key")
    turn.insert(Character, fields, ((*starting_values, *each, make_sort_key(each.name).encode()) for each in entrants))
    condition, array = bulk.match_any("name", [each.name for each in entrants], "text")
    newcomers = f"SELECT name, id FROM rongeurs_character WHERE world_id = %s AND {condition}"
    ids = dict(bulk.iterate(newcomers, world.pk, array))
    accounts = ((ids[each.name], world.pk, rules.STARTING_FOLLOWERS) for each in entrants if each.type in ON_HAMSTAGRAM)
    turn.insert(HamstagramAccount, ("character", "world", "followers"), accounts)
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
    bulk.update(Character, ["agent"], ((each.agent.id, each.actor.id) for each in signings))
    turn.record(Event(Kind.SIGNED, each.actor.name, each.agent.name, each.reason) for each in signings)


def _load_parties(source: str, *parameters: int) -> list[Party]:
    rows = bulk.iterate(f"SELECT {', '.join(Party._fields)} {source}", *parameters)
    return sorted(map(Party._make, rows), key=attrgetter("id"))

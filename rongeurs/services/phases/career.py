"""The phases that the career rules add."""

import json
from collections.abc import Iterator, Mapping, Sequence

from rongeurs import bulk
from rongeurs.bulk import InArray
from rongeurs.models import Lawsuit, Movie, RattedInContact, Role
from rongeurs.models.queue import RequestKind
from rongeurs.rules import actions, fees, lawsuits, movies
from rongeurs.rules.characters import ACTOR, LAWYER, Rodent, Troupe
from rongeurs.rules.events import Event, Kind, Reason
from rongeurs.rules.movies import Production, Stage
from rongeurs.rules.requests import Action, Proposal
from rongeurs.services import removal
from rongeurs.services.phases.turn import AVAILABLE, Turn, load_by_ids, save_troupe

# Auditions that would need more roles than this in all share those of the oldest, as `Role` describes.
_MOST_REPEATED_ROLES = 5000


def advance_movies(turn: Turn) -> None:
    before = _load_productions(turn)
    if not before:
        return
    troupe = _load_movie_troupe(turn, before)
    after, changed, events = movies.advance(before, troupe, turn.number)

    save_troupe(troupe, changed)
    bulk.update(Movie, ("stage", "box_office"), [(str(movie.stage), movie.box_office, movie.id) for movie in after])
    _save_credits([movie for movie in after if movie.stage == Stage.SHOWING], troupe)
    bulk.delete(Role, "movie", [movie.id for movie in before if movie.stage == Stage.AUDITIONS])
    turn.insert(Role, ("movie", "actor"), _generate_roles(after))
    turn.record(events)


def _load_productions(turn: Turn) -> list[Production]:
    unfinished = "SELECT id, title, type, stage, box_office FROM rongeurs_movie WHERE world_id = %s AND stage <> %s"
    rows = bulk.select(unfinished, turn.world.pk, str(Stage.DONE))
    if not rows:
        return []
    auditions = [key for key, _, _, stage, _ in rows if stage == Stage.AUDITIONS]
    holders = {key: auditions[0] if stage == Stage.AUDITIONS else key for key, _, _, stage, _ in rows}
    roles: dict[int, list[int]] = {holder: [] for holder in holders.values()}
    condition, array = bulk.match_any("movie_id", list(roles))
    for movie, actor in bulk.iterate(f"SELECT movie_id, actor_id FROM rongeurs_role WHERE {condition}", array):
        roles[movie].append(actor)
    actors = {holder: frozenset(ids) for holder, ids in roles.items()}
    return [
        Production(id=key, title=title, type=type, stage=stage, box_office=box_office, actors=actors[holders[key]])
        for key, title, type, stage, box_office in rows
    ]


def _generate_roles(productions: Sequence[Production]) -> Iterator[tuple[int, int]]:
    """Yield the roles of the movies that were just cast, and of those that have just held auditions."""
    auditions = [movie for movie in productions if movie.stage == Stage.AUDITIONS]
    if sum(len(movie.actors) for movie in auditions) > _MOST_REPEATED_ROLES:
        del auditions[1:]
    filming = [movie for movie in productions if movie.stage == Stage.FILMING]
    return ((movie.id, actor) for movie in filming + auditions for actor in sorted(movie.actors))


def _save_credits(released: Sequence[Production], troupe: Troupe) -> None:
    rows = [(json.dumps([troupe[actor].name for actor in sorted(movie.actors)]), movie.id) for movie in released]
    bulk.update(Movie, ["credits"], rows)


def _load_movie_troupe(turn: Turn, productions: Sequence[Production]) -> dict[int, Rodent]:
    uncast = (Stage.NEW, Stage.AUDITIONS)
    casts = load_by_ids(actor for movie in productions if movie.stage not in uncast for actor in movie.actors)
    troupe = casts | load_by_ids(actor.agent_id for actor in casts.values())
    if any(movie.stage in uncast for movie in productions):
        available = f"SELECT id FROM rongeurs_character WHERE world_id = %s AND type = '{ACTOR}' AND {AVAILABLE}"
        troupe |= load_by_ids(bulk.select_ids(available, turn.world.pk, turn.number))
    return troupe


def pay_agents(turn: Turn) -> None:
    _collect_fees(turn, "agent", Reason.AGENT_FEE)


def pay_lawyers(turn: Turn) -> None:
    _collect_fees(turn, "lawyer", Reason.LAWYER_FEE)


def _collect_fees(turn: Turn, payee: str, reason: Reason) -> None:
    for debts in bulk.split(_list_client_pairs(turn, payee)):
        troupe = load_by_ids(party for debt in debts for party in debt)
        after, events = fees.collect(troupe, debts, reason)
        save_troupe(troupe, after)
        turn.record(events)


def _list_client_pairs(turn: Turn, profession: str) -> list[tuple[int, int]]:
    """List the id of each client with the id of its agent or its lawyer, as `profession` says."""
    clients = f"SELECT id, {profession}_id FROM rongeurs_character WHERE world_id = %s AND {profession}_id IS NOT NULL"
    return bulk.select(clients, turn.world.pk)


def settle_lawsuits(turn: Turn) -> None:
    lawyers = dict(_list_client_pairs(turn, "lawyer"))
    if not lawyers:
        return
    troupe = load_by_ids([*lawyers, *lawyers.values()])
    cases = bulk.load_tuples(Lawsuit.objects.filter(InArray("character", lawyers)), lawsuits.Case)
    settled, after, events = lawsuits.settle(cases, troupe)
    bulk.delete(Lawsuit, "id", [case.id for case in settled])
    save_troupe(troupe, after)
    turn.record(events)


def hire_lawyers(turn: Turn) -> None:
    clients = turn.load_where("lawsuit_count > 0 AND lawyer_id IS NULL")
    if not clients:
        return
    networks = {network for client in clients.values() if (network := lawsuits.get_network_id(client))}
    contacts = list(RattedInContact.objects.involving(networks).values_list("senior", "junior"))
    free = _load_free_lawyers(turn, {party for pair in contacts for party in pair}) if contacts else {}
    after, events = lawsuits.hire(clients, free, contacts)
    save_troupe(clients, after)
    turn.record(events)


def _load_free_lawyers(turn: Turn, ids: set[int]) -> Troupe:
    condition, array = bulk.match_any("lawyer_id", list(ids))
    busy = {key for (key,) in bulk.select(f"SELECT lawyer_id FROM rongeurs_character WHERE {condition}", array)}
    troupe = load_by_ids(ids - busy)
    return {key: each for key, each in troupe.items() if each.type == LAWYER and each.is_available(turn.number)}


def run_actions(turn: Turn) -> None:
    posted = [request for request in turn.iterate_requests(RequestKind.ACTION) if isinstance(request, Action)]
    if not posted:
        return
    troupe = turn.load_by_names({name for action in posted for name in (action.sender, action.target) if name})
    aftermath = actions.perform(posted, troupe, turn.number)
    save_troupe(troupe, aftermath.troupe)
    filed = [(turn.world.pk, turn.number, sender, code) for sender, code in aftermath.lawsuits]
    turn.insert(Lawsuit, ("world", "turn_number", "character", "action_code"), filed)
    if aftermath.shunned:
        RattedInContact.objects.involving(aftermath.shunned).delete()
    turn.record(aftermath.events)
    turn.record(removal.drop_clients(troupe, aftermath.sidelined))
    _leave_movies(turn, troupe, aftermath.sidelined)


def _leave_movies(turn: Turn, troupe: Troupe, reasons: Mapping[int, Reason]) -> None:
    if all(troupe[key].type != ACTOR for key in reasons):
        return
    unfinished = list(turn.world.movies.filter(stage__in=movies.UNFINISHED).values_list("id", "title", "stage"))
    titles = {key: title for key, title, _ in unfinished}
    auditions = sorted(key for key, _, stage in unfinished if stage == Stage.AUDITIONS)
    roles = Role.objects.filter(InArray("actor", reasons)).values_list("actor", "movie", "id")
    lost = sorted(role for role in roles if role[1] in titles)
    bulk.delete(Role, "id", [role for _, _, role in lost])
    # An actor is either in one cast that is filming, or in every audition.
    turn.record(
        Event(Kind.MOVIE_LEFT, troupe[actor].name, titles[movie], reasons[actor])
        for actor, stored in {actor: movie for actor, movie, _ in lost}.items()
        for movie in (auditions if stored in auditions else [stored])
    )


def admit_movie(turn: Turn) -> None:
    proposals = [request for request in turn.iterate_requests(RequestKind.MOVIE) if isinstance(request, Proposal)]
    if not proposals:
        return
    existing = turn.world.movies.filter(InArray("title", {proposal.title for proposal in proposals}))
    chosen, events = movies.select(proposals, set(existing.values_list("title", flat=True)))
    if chosen:
        turn.world.movies.create(title=chosen.title, type=chosen.type, entered_on_turn=turn.number)
    turn.record(events)

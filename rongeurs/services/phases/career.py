"""The phases that the career rules add."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence

from rongeurs import bulk
from rongeurs.bulk import InArray
from rongeurs.models import Character, Lawsuit, Movie, RattedInContact, Role
from rongeurs.rules import actions, fees, lawsuits, movies
from rongeurs.rules.characters import ACTOR, LAWYER, Rodent, Troupe
from rongeurs.rules.events import Event, Kind, Reason
from rongeurs.rules.movies import Production, Stage
from rongeurs.rules.requests import Action, Proposal
from rongeurs.services import removal
from rongeurs.services.phases.turn import Turn, load_by_ids, save_troupe


def advance_movies(turn: Turn) -> None:
    rows = list(
        turn.world.movies.exclude(stage=Stage.DONE).order_by("id").values("id", "title", "type", "stage", "box_office")
    )
    if not rows:
        return
    roles: dict[int, dict[int, int]] = defaultdict(dict)
    role_rows = Role.objects.filter(InArray("movie", (row["id"] for row in rows)))
    for role, movie, actor in role_rows.values_list("id", "movie", "actor"):
        roles[movie][actor] = role
    before = [Production(**row, actors=frozenset(roles[row["id"]])) for row in rows]
    troupe = _load_movie_troupe(turn, before)
    after, changed, events = movies.advance(before, troupe, turn.number)

    save_troupe(troupe, changed)
    bulk.update(Movie, ("stage", "box_office"), [(str(movie.stage), movie.box_office, movie.id) for movie in after])
    _save_credits([movie for movie in after if movie.stage == Stage.SHOWING], troupe)
    if lost := [role for movie in after for actor, role in roles[movie.id].items() if actor not in movie.actors]:
        Role.objects.filter(InArray("id", lost)).delete()
    if new := [(movie.id, actor) for movie in after for actor in sorted(movie.actors - roles[movie.id].keys())]:
        bulk.insert(Role, ("movie", "actor"), new)
        bulk.refresh_statistics(Role, len(new))
    turn.events += events


def _save_credits(released: Sequence[Production], troupe: Troupe) -> None:
    rows = [(json.dumps([troupe[actor].name for actor in sorted(movie.actors)]), movie.id) for movie in released]
    bulk.update(Movie, ["credits"], rows)


def _load_movie_troupe(turn: Turn, productions: Sequence[Production]) -> dict[int, Rodent]:
    uncast = (Stage.NEW, Stage.AUDITIONS)
    casts = load_by_ids(actor for movie in productions if movie.stage not in uncast for actor in movie.actors)
    troupe = casts | load_by_ids(actor.agent_id for actor in casts.values())
    if any(movie.stage in uncast for movie in productions):
        troupe |= turn.world.characters.available(turn.number).filter(type=ACTOR).load_troupe()
    return troupe


def pay_agents(turn: Turn) -> None:
    _collect_fees(turn, "agent", Reason.AGENT_FEE)


def pay_lawyers(turn: Turn) -> None:
    _collect_fees(turn, "lawyer", Reason.LAWYER_FEE)


def _collect_fees(turn: Turn, payee: str, reason: Reason) -> None:
    debts = _list_client_pairs(turn, payee)
    troupe = load_by_ids(party for debt in debts for party in debt)
    after, events = fees.collect(troupe, debts, reason)
    save_troupe(troupe, after)
    turn.events += events


def _list_client_pairs(turn: Turn, profession: str) -> list[tuple[int, int]]:
    """List the id of each client with the id of its agent or its lawyer, as `profession` says."""
    return sorted(turn.world.characters.filter(**{f"{profession}__isnull": False}).values_list("id", profession))


def settle_lawsuits(turn: Turn) -> None:
    lawyers = dict(_list_client_pairs(turn, "lawyer"))
    if not lawyers:
        return
    troupe = load_by_ids([*lawyers, *lawyers.values()])
    cases = bulk.load_tuples(Lawsuit.objects.filter(InArray("character", lawyers)), lawsuits.Case)
    settled, after, events = lawsuits.settle(cases, troupe)
    Lawsuit.objects.filter(InArray("id", (case.id for case in settled))).delete()
    save_troupe(troupe, after)
    turn.events += events


def hire_lawyers(turn: Turn) -> None:
    clients = turn.world.characters.filter(lawsuit_count__gt=0, lawyer=None).load_troupe()
    if not clients:
        return
    networks = {network for client in clients.values() if (network := lawsuits.get_network_id(client))}
    contacts = list(RattedInContact.objects.involving(networks).values_list("senior", "junior"))
    contact_ids = {party for pair in contacts for party in pair}
    contact_ids -= set(Character.objects.filter(InArray("lawyer", contact_ids)).values_list("lawyer", flat=True))
    free = Character.objects.filter(InArray("id", contact_ids), type=LAWYER).available(turn.number).load_troupe()
    after, events = lawsuits.hire(clients, free, contacts)
    save_troupe(clients, after)
    turn.events += events


def run_actions(turn: Turn) -> None:
    posted = [request for request in turn.queue if isinstance(request, Action)]
    if not posted:
        return
    troupe = turn.load_by_names({name for action in posted for name in (action.sender, action.target) if name})
    aftermath = actions.perform(posted, troupe, turn.number)
    save_troupe(troupe, aftermath.troupe)
    filed = [(turn.world.pk, turn.number, sender, code) for sender, code in aftermath.lawsuits]
    bulk.insert(Lawsuit, ("world", "turn_number", "character", "action_code"), filed)
    bulk.refresh_statistics(Lawsuit, len(filed))
    RattedInContact.objects.involving(aftermath.shunned).delete()
    turn.events += aftermath.events
    turn.events += removal.drop_clients(troupe, aftermath.sidelined)
    turn.events += _leave_movies(turn, troupe, aftermath.sidelined)


def _leave_movies(turn: Turn, troupe: Troupe, reasons: Mapping[int, Reason]) -> list[Event]:
    titles = dict(turn.world.movies.filter(stage__in=movies.UNFINISHED).values_list("id", "title"))
    roles = Role.objects.filter(InArray("actor", reasons)).values_list("actor", "movie", "id")
    lost = sorted(role for role in roles if role[1] in titles)
    Role.objects.filter(InArray("id", (role for _, _, role in lost))).delete()
    return [Event(Kind.MOVIE_LEFT, troupe[actor].name, titles[movie], reasons[actor]) for actor, movie, _ in lost]


def admit_movie(turn: Turn) -> None:
    proposals = [request for request in turn.queue if isinstance(request, Proposal)]
    if not proposals:
        return
    existing = turn.world.movies.filter(InArray("title", {proposal.title for proposal in proposals}))
    chosen, events = movies.select(proposals, set(existing.values_list("title", flat=True)))
    if chosen:
        turn.world.movies.create(title=chosen.title, type=chosen.type, entered_on_turn=turn.number)
    turn.events += events

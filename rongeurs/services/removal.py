"""Taking characters out of the game, with everything that refers to them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from sys import intern
from typing import NamedTuple

from django.db.models import Q

from core.db.transactions import write_transaction
from rongeurs import bulk
from rongeurs.bulk import InArray
from rongeurs.models import Character, HamstagramAccount, Lawsuit, RattedInContact, Role, World
from rongeurs.models.queue import RequestKind
from rongeurs.rules.characters import ACTOR, AGENT, LAWYER, Rodent, Troupe
from rongeurs.rules.events import Event, Kind, Reason
from rongeurs.rules.movies import Stage


class Leaver(NamedTuple):
    """What a removal needs of a `Rodent`, in half the memory: a whole world may leave in one turn."""

    id: int
    name: str
    type: str
    lawyer_id: int | None
    lawsuit_count: int


def build_leavers(troupe: Troupe) -> dict[int, Leaver]:
    return {
        key: Leaver(key, each.name, intern(each.type), each.lawyer_id, each.lawsuit_count)
        for key, each in troupe.items()
    }


def delete_characters(*, slug: str, ids: Iterable[int]) -> None:
    """Eliminate characters between two turns, at an operator's request."""
    with bulk.transaction():
        world = World.objects.lock_for_update(slug)
        leaving: dict[int, Leaver] = {}
        for batch in bulk.split(sorted(ids)):
            leaving |= build_leavers(world.characters.filter(InArray("id", batch)).load_troupe())
        remove(world, leaving)
        names = [rodent.name for rodent in leaving.values()]
        world.queue.filter(Q(InArray("name", names)) | Q(InArray("target", names)), kind=RequestKind.CONTACT).delete()
        world.save_progress()


def delete_contact(*, contact: RattedInContact) -> None:
    with write_transaction():
        world = World.objects.lock_for_update(contact.world.slug)
        world.contacts.filter(pk=contact.pk).delete()
        world.save_changes()


def remove(world: World, leaving: Mapping[int, Rodent | Leaver]) -> list[Event]:
    """Delete characters and all that refers to them. The caller must lock the world, and then save its census."""
    ids = list(leaving)
    actors = [rodent.id for rodent in leaving.values() if rodent.type == ACTOR]
    events = _report_broken_careers(world, leaving) if world.has_careers else []
    HamstagramAccount.objects.filter(InArray("character", ids)).delete()
    RattedInContact.objects.involving(leaving.keys() - actors).delete()
    Role.objects.filter(InArray("actor", actors)).delete()
    Lawsuit.objects.filter(InArray("character", (each.id for each in leaving.values() if each.lawsuit_count))).delete()
    Character.objects.filter(InArray("id", ids)).delete()
    world.census -= Counter(rodent.type for rodent in leaving.values())
    return drop_clients(leaving, dict.fromkeys(ids, Reason.ELIMINATED)) + events


def _report_broken_careers(world: World, leaving: Mapping[int, Rodent | Leaver]) -> list[Event]:
    """Report each cast that loses an actor while it is filming, and each lawyer who is left without its client."""
    filming = world.movies.filter(stage=Stage.FILMING).values_list("id", flat=True)
    roles = Role.objects.filter(InArray("movie", filming)).values_list("actor", "movie__title")
    events = [
        Event(Kind.MOVIE_LEFT, leaving[actor].name, title, Reason.ELIMINATED)
        for actor, title in sorted(roles)
        if actor in leaving
    ]
    clients = {each.lawyer_id: each for each in leaving.values() if each.lawyer_id and each.lawyer_id not in leaving}
    lawyers = Character.objects.filter(InArray("id", clients)).values_list("id", "name")
    return events + [
        Event(Kind.LAWYER_RELEASED, clients[key].name, name, Reason.ELIMINATED) for key, name in sorted(lawyers)
    ]


def drop_clients(troupe: Mapping[int, Rodent | Leaver], reasons: Mapping[int, Reason]) -> list[Event]:
    """Take their clients away from the agents and lawyers whose ids are in `reasons`."""
    events = []
    for type, field, kind in ((AGENT, "agent", Kind.AGENT_LOST), (LAWYER, "lawyer", Kind.LAWYER_LOST)):
        ids = [each for each in reasons if troupe[each].type == type]
        if not ids:
            continue
        clients = Character.objects.filter(InArray(field, ids))
        if lost := sorted(clients.values_list("id", "name", field)):
            clients.update(**{field: None})
            events += [Event(kind, name, troupe[former].name, reasons[former]) for _, name, former in lost]
    return events

"""The large worlds that `rongeurs` times. Import this once Django is set up."""

from collections.abc import Callable
from functools import cache, partial
from random import Random
from string import ascii_letters

from django.contrib.auth.models import User
from django.db import connection
from django.test import Client

from core.accounts.callers import OPERATOR
from core.db.transactions import write_transaction
from rongeurs.models import World
from rongeurs.rules.actions import HOSTILE, ActionCode
from rongeurs.rules.characters import CharacterType
from rongeurs.rules.requests import Action, Addition, ContactRequest, Proposal, Request
from rongeurs.services import queue, turns, worlds

TYPES, CODES = list(CharacterType), list(ActionCode)


@cache
def generate_names(size: int) -> list[str]:
    """Return names in no order, as people's names come. The type of each character is its place, modulo three."""
    random = Random(size)
    return ["".join(random.choices(ascii_letters, k=5)) + str(place) for place in range(size)]


def prepare(slug: str, ruleset: str, size: int) -> None:
    """Queue equal thirds of the types, with a contact for each agent.

    A tiny game is played and analysed first: PostgreSQL's statistics and kept plans are then at their most misleading.
    """
    worlds.create(caller=OPERATOR, slug=slug, ruleset=ruleset, seed=1)
    for _ in range(2):
        queue.append(slug=slug, requests=_build_cast(30))
        for _ in range(11):
            turns.play(slug=slug)
    queue.append(slug=slug, requests=_build_cast(30))
    turns.play(slug=slug)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
    worlds.reset(caller=OPERATOR, slug=slug)
    queue.append(slug=slug, requests=_build_cast(size))


def _build_cast(size: int) -> list[Request]:
    cast = generate_names(size)
    additions = [Addition(name, TYPES[place % 3], 1 + place % 40) for place, name in enumerate(cast)]
    return [*additions, *map(ContactRequest, cast[1::3], cast[2::3])]


def queue_career_turn(slug: str, size: int, turn: int, actions: int) -> None:
    named = Random(turn).sample(generate_names(size), 2 * actions)
    requests: list[Request] = [Proposal(f"Movie {turn}", "AB"[turn % 2])]
    for place in range(actions):
        code = CODES[place % len(CODES)]
        requests.append(Action(named[place], code, named[actions + place] if code in HOSTILE else None))
    queue.append(slug=slug, requests=requests)


def play(slug: str, *, population: int) -> None:
    """Play a turn and check the population. In a career, a few characters may be ruined."""
    assert 0.99 * population <= turns.play(slug=slug).population <= population


def check_last_turn(slug: str, *kinds: str) -> None:
    counts = World.objects.get_by_slug(slug).reports.latest("number").counts
    assert counts.keys() >= set(kinds), counts


def run_bare_updates(slug: str, sign: int) -> None:
    world = World.objects.get_by_slug(slug).pk
    with write_transaction(), connection.cursor() as cursor:
        cursor.execute(
            "UPDATE rongeurs_character SET balance = balance + %s, reputation = reputation + %s WHERE world_id = %s",
            [10_000 * sign, 6 * sign, world],
        )
        cursor.execute(
            "UPDATE rongeurs_hamstagramaccount SET followers = followers + %s WHERE world_id = %s", [600 * sign, world]
        )


def prepare_reads(slug: str, size: int) -> list[Callable[[], object]]:
    """Return functions that each make a whole request, already made once. The last pages are the slowest."""
    client = Client(headers={"Host": "localhost"})
    client.force_login(User.objects.create_user("staff", is_staff=True))

    def read(path: str) -> None:
        assert client.get(path).status_code == 200, path

    world, agent = f"/worlds/{slug}", World.objects.get_by_slug(slug).characters.get(name=generate_names(size)[1])
    paths = [
        f"{world}/characters?limit=50&offset={size - 50}",
        f"{world}/hamstagram/{agent}",
        f"{world}/rattedin/{agent}",
        f"{world}/turns/1?limit=50&offset={size}",
        f"{world}/turns/1?limit=50&offset={size // 4}&kind=signed",
        *(f"/admin/rongeurs/{table}/" for table in ("character", "hamstagramaccount", "rattedincontact", "turnevent")),
        *(f"/rongeurs{world}/{page}" for page in ("", "cast/", "chronicle/")),
        "/admin/rongeurs/character/?q=ab",
        f"/admin/rongeurs/character/{agent.pk}/change/",
    ]
    for path in paths:
        read(path)
    return [partial(read, path) for path in paths]

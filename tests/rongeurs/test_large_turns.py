"""A large turn works in batches, and its auditions share their rows. Neither changes the game."""

import pytest
from django.db import transaction

from core.accounts.callers import OPERATOR
from rongeurs import bulk
from rongeurs.models import Character, Movie, Role, TurnEvent, World
from rongeurs.rules import movies
from rongeurs.rules.characters import MAX_SALARY, Rodent
from rongeurs.rules.reference import CareerGame
from rongeurs.rules.requests import Action, Addition, ContactRequest, Proposal
from rongeurs.selectors import careers, productions
from rongeurs.services import queue, turns, worlds
from rongeurs.services.phases import career
from tests.rongeurs import states
from tests.rongeurs.test_random_games import TYPES

BACKLOG = 6
NAMES = [f"{'ACE'[place % 2]}{place}" for place in range(21)]
CAST = [Addition(name, TYPES[place % 3], 1 + place % 5) for place, name in enumerate(NAMES)]
CONTACTS = [*map(ContactRequest, NAMES[1::3], NAMES[2::3]), *map(ContactRequest, NAMES[2::3], NAMES[1::3])]
# Movies wait for actors, two of whom leave the auditions. The others are too few for all the movies, and grow old.
SCRIPT = [
    *([Proposal(f"Film {number}", "AB"[number % 2])] for number in range(BACKLOG)),
    [*CONTACTS[:2], *CAST, *CONTACTS, *CAST[:4]],
    [Action(NAMES[0], "SC", NAMES[3]), *(Action(agent, "RS") for agent in NAMES[1:12:3]), *CONTACTS],
    [Action(NAMES[15], "RS"), Action(NAMES[6], "PO")],
    *([] for _ in range(7)),
    [*CONTACTS, *CAST[:5], *CONTACTS],
]


def read_auditions():
    world = Movie.objects.earliest("id").world
    return [
        [[actor.name for actor in careers.list_actors_of_movie(movie)] for movie in careers.list_movies(world)],
        [[each.title for each in careers.list_movies_of_actor(one)] for one in Character.objects.order_by("id")[:7]],
        [
            (poster.movie.title, poster.candidates, [actor.name for actor in poster.first_candidates])
            for poster in productions.build_posters(careers.list_movies(world))
        ],
    ]


def play_script():
    """Play beside the plain rules, roll back, and return what was seen and the most roles that were stored."""
    plain, seen, roles = CareerGame(5), [], []
    with transaction.atomic():
        worlds.create(caller=OPERATOR, slug="large", ruleset="career", seed=5)
        for requests in SCRIPT:
            queue.append(slug="large", requests=requests)
            for request in requests:
                plain.post(request)
            plain.play_turn()
            turns.play(slug="large")
            assert states.read_api_state("large") == plain.show_state()
            seen.append(read_auditions())
            roles.append(Role.objects.count())
        states.check_keys()
        columns = ("report__number", "report__counts", "report__rats", "kind", "name", "other", "reason", "details")
        events = list(TurnEvent.objects.order_by("id").values_list(*columns))
        assert World.objects.get_by_slug("large").event_count == len(events)
        transaction.set_rollback(True)
    return events, seen, roles[BACKLOG + 1]


@pytest.mark.django_db
def test_batches_and_shared_auditions_give_the_same_game_and_the_same_events(monkeypatch):
    events, seen, roles = play_script()
    assert {event[3] for event in events} >= {"movieLeft", "cast", "eliminated", "agentLost", "additionIgnored"}
    assert {event[6] for event in events} >= {"drawn", "alreadyContacts", "tooFewCandidates"}
    assert roles == 5 * BACKLOG

    monkeypatch.setattr(bulk, "_ROWS_A_BATCH", 4)
    monkeypatch.setattr(career, "_MOST_REPEATED_ROLES", 0)
    assert play_script() == (events, seen, 5)


@pytest.mark.django_db
def test_the_pages_show_the_candidates_of_a_movie_that_has_no_rows_of_its_own(monkeypatch, admin_client):
    monkeypatch.setattr(career, "_MOST_REPEATED_ROLES", 0)
    worlds.create(caller=OPERATOR, slug="large", ruleset="career")
    for requests in ([Proposal("Elder", "A")], [Proposal("Younger", "A"), Addition("Hugo", "hamster", 1)], []):
        queue.append(slug="large", requests=requests)
        turns.play(slug="large")
    movie, actor = Movie.objects.get(title="Younger"), Character.objects.get()
    assert not Role.objects.filter(movie=movie).exists()
    for movies_read in (Movie.objects.all(), Movie.objects.prefetch_related("roles")):
        assert [[role.actor for role in each.roles.all()] for each in movies_read] == [[actor], [actor]]
    assert admin_client.get("/worlds/large/movies?offset=1").json()[0]["potentialCasting"] == ["Hugo"]
    assert admin_client.get("/rongeurs/worlds/large/cast/?movie=Younger").context["members"] == [actor]
    assert "<cite>Younger</cite><span" in admin_client.get("/rongeurs/worlds/large/cast/Hugo/").text
    assert ">Hugo</a>" in admin_client.get(f"/admin/rongeurs/movie/{movie.pk}/change/").text
    assert ">Younger</a>" in admin_client.get(f"/admin/rongeurs/character/{actor.pk}/change/").text


def test_movies_that_hold_auditions_together_share_one_set_and_rank_it_once(monkeypatch):
    troupe = {key: Rodent(key, str(key), "hamster", 1000 - key) for key in range(1, 501)}
    waiting = [movies.Production(key, str(key), "B", "new", 0, frozenset()) for key in range(200)]
    auditions, _, _ = movies.advance(waiting, troupe, 1)
    assert len({id(movie.actors) for movie in auditions}) == 1

    ranked, rank = [], movies._rank_by_salary
    monkeypatch.setattr(movies, "_rank_by_salary", lambda actor: ranked.append(actor) or rank(actor))
    filming, _, _ = movies.advance(auditions, troupe, 2)
    assert [movie.actors for movie in filming] == [{key, key - 1} for key in range(500, 100, -2)]
    assert len(ranked) == len(troupe)


def test_the_closest_ratios_of_followers_to_salary_are_told_apart_and_equal_ones_go_by_entry():
    figures = [(MAX_SALARY - 2, MAX_SALARY - 1), (MAX_SALARY - 1, MAX_SALARY), (1000, 3000), (3000, 9000), (1001, 3003)]
    troupe = {
        key: Rodent(key, str(key), "hamster", salary, followers=followers)
        for key, (followers, salary) in enumerate(figures, 1)
    }
    auditions = [movies.Production(key, str(key), "A", "auditions", 0, frozenset(troupe)) for key in range(2)]
    assert [event.name for event in movies.advance(auditions, troupe, 1)[2]] == ["2", "1", "3", "4"]

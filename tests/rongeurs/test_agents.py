"""Offers, and Hamstrology."""

import pytest

from rongeurs.rules.hamstrology import Party, sign
from tests.rongeurs.games import Game


@pytest.mark.parametrize(
    ("actor", "agents", "chosen", "reason"),
    [
        ("Bob", {"John": 60, "Rob": 75}, "John", "nearestInitial"),
        ("bob", {"Bill": 75, "Zoe": 75}, "Zoe", "nearestInitial"),
        ("Éloi", {"Eve": 75, "zoe": 75}, "zoe", "nearestInitial"),
        ("Bob", {"Jim": 63, "Joe": 69}, "Joe", "bestReputation"),
        ("Bob", {"Ann": 63, "Cy": 69}, "Cy", "bestReputation"),
        ("Bob", {"Ann": 69, "Cy": 63}, "Ann", "bestReputation"),
        ("Bob", {"Bill": 76, "Zoe": 75}, "Zoe", "onlyOffer"),
    ],
)
def test_an_actor_takes_the_nearest_initial_then_the_best_reputation(actor, agents, chosen, reason):
    offers = [Party(key, *agent) for key, agent in enumerate(agents.items())]
    [signing] = sign([Party(9, actor, 75)], offers, seed=1, turn=1)
    assert (signing.agent.name, signing.reason) == (chosen, reason)


def test_a_tie_is_drawn_evenly():
    agents = [Party(key, name, 75) for key, name in enumerate(["Ann", "Amy", "Cy"])]
    actors = [Party(key, f"B{key}", 75) for key in range(3000)]
    chosen = [signing.agent for signing in sign(actors, agents, seed=1, turn=1)]
    assert all(900 < chosen.count(agent) < 1100 for agent in agents)


def test_newcomers_sign_and_are_listed_in_order_of_entry(game):
    game.add("hamster", "Max", "Abe")
    game.add("chinchilla", "Joe")
    game.play()
    assert game.hamstagram("Joe") == {
        "username": "Joe",
        "nbFollowers": 10000,
        "represent": ["Max", "Abe"],
        "representedBy": "",
    }
    assert game.hamstagram("Abe")["representedBy"] == "Joe"
    assert game.list_sentences("signed") == [
        "Max signed with Joe: the only offer.",
        "Abe signed with Joe: the only offer.",
    ]


def test_an_agent_makes_no_offer_to_an_actor_of_lower_reputation(game):
    game.add("hamster", "Bob")
    game.play()
    game.add("chinchilla", "Joe")
    game.play(2)
    assert game.hamstagram("Bob")["representedBy"] == ""


def test_an_actor_keeps_its_agent_until_that_one_is_eliminated_then_signs_at_once(game):
    game.add("chinchilla", "Zoe")
    game.play()
    game.add("chinchilla", "Yan")
    game.play()
    game.add("hamster", "Zed")
    game.play(8)
    assert game.hamstagram("Zed")["representedBy"] == "Zoe"
    game.play()
    assert game.list_sentences() == [
        "Zoe was eliminated: no money left.",
        "Zed is no longer represented by Zoe: Zoe was eliminated.",
        "Zed signed with Yan: the only offer.",
    ]


def test_the_same_seed_and_requests_give_the_same_game_also_after_a_reset(api):
    def played(game):
        game.add("chinchilla", "Ann", "Amy", "Abe")
        game.post("/characters", [{"name": f"B{key}", "type": "hamster", "salary": 1} for key in range(30)])
        game.play()
        return game.list_sentences()

    first, twin, other = (Game.create(api, slug, seed=seed) for slug, seed in [("a", 7), ("b", 7), ("c", -7)])
    story = played(first)
    first.post("/reset")
    assert story == played(first) == played(twin) != played(other)

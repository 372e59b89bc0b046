"""Movies and fees, in a career world."""

import pytest

from rongeurs.models import HamstagramAccount


def get_movie(career, title):
    return next(each for each in career.get("/movies") if each["title"] == title)


def test_a_classic_world_has_no_careers_even_for_a_bad_body(api):
    for method, path in [("GET", "movies"), ("POST", "movies"), ("POST", "actions"), ("GET", "lawsuits")]:
        api.refused(404, "NOT_IN_RULESET", method, f"/worlds/default/{path}")


def test_a_classic_world_queues_no_movie_and_no_action(game):
    game.refused(404, "NOT_IN_RULESET", "POST", "/worlds/default/movies", {"title": "Sawdust", "type": "A"})
    game.refused(404, "NOT_IN_RULESET", "POST", "/worlds/default/actions", {"from": "Bob", "actionCode": "RS"})
    assert game.get("/queue") == []


@pytest.mark.parametrize(
    ("body", "code", "text"),
    [
        ({"type": "C"}, "INVALID_MOVIE_TYPE", "The movie type is invalid."),
        ({"title": "Up"}, "INVALID_MOVIE_TYPE", "The movie type is invalid."),
        ({"type": "A", "title": " "}, "INVALID_TITLE", "Invalid title."),
    ],
)
def test_a_bad_movie_is_refused(career, body, code, text):
    assert career.refused(400, code, "POST", "/movies", body) == text
    assert career.get("/queue") == []


def test_one_movie_enters_a_turn_and_a_repeated_title_leaves_the_place_free(career):
    career.propose("Face/Off", " a ")
    assert career.get("/queue") == [{"kind": "movie", "title": "Face/Off", "type": "A"}]
    career.play()
    for title in ("Face/Off", "Up", "Down"):
        career.propose(title)
    career.play()
    assert [each["title"] for each in career.get("/movies")] == ["Face/Off", "Up"]
    assert career.list_sentences("movieIgnored") == [
        "The movie “Face/Off” was turned down: that title already exists.",
        "The movie “Down” was turned down: “Up” took this turn’s one place.",
    ]


def test_a_movie_goes_from_auditions_to_bonuses(career):
    career.add("chinchilla", "Greta", salary=40)
    for name, salary in [("Hugo", 450), ("Iris", 500), ("Jules", 120)]:
        career.add("hamster", name, salary=salary)
    career.propose("Sawdust")
    career.play()
    career.act("Greta", "PO")
    career.act("Hugo", "PO")
    career.play()
    assert get_movie(career, "Sawdust")["potentialCasting"] == ["Hugo", "Iris", "Jules"]
    career.play()
    assert (get_movie(career, "Sawdust")["potentialCasting"], get_movie(career, "Sawdust")["casting"]) == (
        [],
        ["Hugo", "Jules"],
    )
    career.play()
    assert (get_movie(career, "Sawdust")["casting"], career.character("Hugo")["bankBalance"]) == (
        [],
        1000 - 3 * 140 + 450,
    )
    career.play()
    assert get_movie(career, "Sawdust")["boxOffice"] == (500_000 + 10 * 3 * 7600) * 4
    career.play()
    assert career.list_sentences("earned") == [
        "Hugo earned $145,600 from “Sawdust”: an actor’s bonus.",
        "Jules earned $145,600 from “Sawdust”: an actor’s bonus.",
        "Greta earned $116,480 from “Sawdust”: an agent’s bonus.",
    ]


def test_type_a_compares_followers_for_the_salary_exactly(career):
    for name, salary in [("Dear", 10**9), ("First", 10**9 - 1), ("Second", 10**9 - 1), ("Third", 10**9 - 1)]:
        career.add("hamster", name, salary=salary)
    career.propose("Close", "A")
    career.play(3)
    assert get_movie(career, "Close")["casting"] == ["First", "Second"]


def test_a_balance_keeps_its_cents(career):
    career.add("hamster", "Hugo", "Iris", salary=1)
    career.propose("Odd")
    career.play(4)
    HamstagramAccount.objects.filter(character__name="Hugo").update(followers=8201)
    career.play(2)
    assert career.character("Hugo")["bankBalance"] == 33_101.5
    assert career.list_sentences("earned")[0] == "Hugo earned $32,600.50 from “Odd”: an actor’s bonus."


def test_a_lost_cast_member_is_not_replaced_and_the_movie_goes_on(career):
    career.add("hamster", "Hugo", "Iris", "Jules")
    career.propose("Empty")
    career.play(2)
    career.act("Hugo", "SC", "Iris")
    career.play()
    assert career.list_sentences("movieLeft") == [
        "Hugo left “Empty”: Hugo faces a lawsuit.",
        "Iris left “Empty”: Iris is out of work.",
    ]
    career.play(2)
    assert get_movie(career, "Empty")["boxOffice"] == 500_000


def test_an_actor_who_is_short_pays_what_it_has(career):
    career.add("chinchilla", "Greta", salary=700)
    career.add("hamster", "Hugo")
    career.play(3)
    assert career.character("Greta")["bankBalance"] == 1700
    assert career.list_sentences() == [
        "Hugo paid $200 to Greta: an agent’s fee of $700.",
        "Hugo was eliminated: no money left.",
    ]

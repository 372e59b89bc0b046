"""The desk's forms, random casts and the forecast of an action."""

import html
import re

import pytest

from tests.rongeurs import states
from tests.rongeurs.games import Game

pytestmark = pytest.mark.django_db
STUDIO = "/rongeurs/worlds/studio/"


@pytest.mark.parametrize(
    ("form", "fields", "label"),
    [
        ("character", {"name": "a/b", "type": "rat", "salary": "5"}, "Name"),
        ("character", {"name": "Rex", "type": "mouse", "salary": "5"}, "Type"),
        ("character", {"name": "Rex", "type": "rat", "salary": "0"}, "Salary"),
        ("cast", {"size": "10001"}, "How many"),
        ("contact", {"sender": "Rex", "receiver": " "}, "Who is asked"),
        ("movie", {"title": "", "type": "A"}, "Title"),
        ("action", {"sender": "Rex", "code": "SC", "target": ""}, "Target"),
    ],
)
def test_a_refusal_names_the_field_as_the_page_does_and_queues_nothing(client, career, form, fields, label):
    answer = client.post(f"{STUDIO}queue/{form}/", fields, headers={"HX-Request": "true"})
    assert answer.status_code == 400
    assert answer.json()["description"].startswith(f"“{label}”")
    assert career.get("/queue") == []


def test_a_hidden_target_does_not_take_the_place_of_a_real_one(client, career):
    client.post(f"{STUDIO}queue/action/", {"sender": " Bob ", "code": "RS", "target": "Rex"})
    assert career.get("/queue") == [{"kind": "action", "from": "Bob", "to": None, "actionCode": "RS"}]


def test_random_casts_all_enter_and_follow_the_seed(client, api):
    def cast(slug, seed):
        game = Game.create(api, slug, seed=seed)
        for size, turns in ((100, 0), (1, 1), (60, 1)):
            client.post(f"/rongeurs/worlds/{slug}/queue/cast/", {"size": size})
            game.play(turns)
        assert game.get("/turns/2")["counts"].keys() == {"entered", "contactMade", "signed"}
        return game.get("/characters")

    first = cast("one", 7)
    assert len(first) == 161
    assert first == cast("two", 7) != cast("three", 8)


@pytest.mark.parametrize(
    ("idle", "sender", "code", "target", "piece"),
    [
        (0, "Bob", "RS", "", "Bob went on a reality show"),
        (0, "Bob", "PO", "", "Bob ran a promotion"),
        (1, "Bob", "PO", "", "Bob had 8,800 followers and needed 9,000"),
        (2, "Bob", "SC", "Rex", "Bob had 57 reputation and needed 60"),
        (0, "Bob", "PL", "Ada", "Ada lost 10 reputation, lost 6,580 followers, has no RattedIn contact left and is"),
        (0, "Rex", "PO", "", "Rex is not on Hamstagram"),
        (0, "Eve", "RS", "", "already had an action"),
        (0, "Bob", "FR", "Tom", "already a target"),
        (0, "Bob", "FR", "Nobody", "Nobody is not in play"),
        (8, "Bob", "RS", "", "Bob was eliminated: reputation down to 11"),
    ],
)
def test_a_forecast_is_what_the_chronicle_then_says(client, career, idle, sender, code, target, piece):
    career.add("hamster", "Bob", "Eve")
    career.add("chinchilla", "Ada", salary=1)
    career.add("rat", "Rex", "Tom")
    career.play(1 + idle)
    career.act("Eve", "FR", "Tom")
    answer = client.get(f"{STUDIO}forecast/", {"sender": sender, "code": code, "target": target})
    forecast = re.findall("<p>(.*?)</p>", html.unescape(answer.text))
    assert piece in " ".join(forecast)
    career.act(sender, code, target)
    career.play()
    assert set(forecast) <= set(career.list_sentences())


def test_an_unfinished_form_has_no_forecast(client, career):
    assert client.get(f"{STUDIO}forecast/", {"sender": "Bob", "code": "FR", "target": " "}).text == ""


@pytest.mark.parametrize(
    ("name", "slug", "next_slug"),
    [
        ("Class 4B", "class-4b", "class-4b-2"),
        (" élèves ", "eleves", "eleves-2"),
        ("Team_7", "Team_7", "Team_7-2"),
        ("L’Œuf / 2", "l-oeuf-2", "l-oeuf-2-2"),
        ("Класс 4", "world-4", "world-4-2"),
        ("🐹", "world", "world-2"),
        ("default", "default-2", "default-3"),
        ("default.career", "default-career", "default-career-2"),
        ("x" * 900, "x" * 50, "x" * 48 + "-2"),
    ],
    ids=lambda text: ascii(text[:16]),
)
def test_any_name_gives_a_world_a_free_slug(client, name, slug, next_slug):
    addresses = [client.post("/rongeurs/new/", {"slug": name})["HX-Redirect"] for _ in range(2)]
    assert addresses == [f"/rongeurs/worlds/{each}/" for each in (slug, next_slug)]


@pytest.mark.parametrize(
    ("fields", "label"), [({"slug": " "}, "Name of the world"), ({"slug": "a", "seed": "x"}, "Seed (optional)")]
)
def test_a_new_world_is_refused_in_the_words_of_its_form(client, fields, label):
    answer = client.post("/rongeurs/new/", fields, headers={"HX-Request": "true"})
    assert answer.json()["description"].startswith(f"“{label}”")


def test_every_form_that_is_sent_again_has_one_effect(client, career):
    forms = {
        "/rongeurs/new/": {"slug": "twin"},
        f"{STUDIO}reset/": {},
        f"{STUDIO}turn/": {},
        f"{STUDIO}queue/character/": {"name": "Rex", "type": "rat", "salary": "5"},
        f"{STUDIO}queue/cast/": {"size": "1"},
        f"{STUDIO}queue/contact/": {"sender": "Rex", "receiver": "Tom"},
        f"{STUDIO}queue/movie/": {"title": "Up", "type": "A"},
        f"{STUDIO}queue/action/": {"sender": "Rex", "code": "RS"},
    }
    states_after = []
    for _ in range(2):
        for path, fields in forms.items():
            assert client.post(path, fields, headers={"Idempotency-Key": path}).status_code == 200
        states_after.append(states.dump_rows())
    assert states_after[0] == states_after[1]
    assert len(career.get("/queue")) == 5


def test_deleting_a_world_that_is_gone_leads_to_the_list(client, career):
    assert [client.post(f"{STUDIO}delete/")["HX-Redirect"] for _ in range(2)] == ["/rongeurs/"] * 2

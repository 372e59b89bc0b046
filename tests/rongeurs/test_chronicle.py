"""What happened is told, by name, and stays told."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from rongeurs.models import Character, Movie, TurnEvent
from rongeurs.selectors.sentences import describe_event
from rongeurs.services import removal
from tests.rongeurs import states

STUDIO = "/rongeurs/worlds/studio/"


@pytest.fixture
def studio(career):
    """Hugo and Iris will be cast on turn 3, and paid their bonuses on turn 6."""
    career.add("hamster", "Hugo", "Iris", "Jules")
    career.propose("Face/Off")
    career.play()
    return career


def test_the_overview_tells_of_bonuses_and_of_a_turn_with_only_fees(client, studio):
    studio.play(5)
    assert "Hugo earned $32,600 from “Face/Off”" in client.get(STUDIO).text
    studio.add("chinchilla", "Ada")
    studio.add("hamster", "Bob")
    studio.play(2)
    assert "Bob paid $100 to Ada" in client.get(STUDIO).text


def test_a_movie_with_nobody_to_pay_still_ends_in_the_report(studio):
    studio.play(4)
    removal.delete_characters(slug="studio", ids=Character.objects.values_list("id", flat=True))
    studio.play()
    assert studio.list_sentences() == ["“Face/Off” went to the archives, with nobody left to receive its bonuses."]


def test_an_elimination_tells_of_the_cast_and_the_lawyer_that_it_leaves(studio):
    studio.add("rat", "Rex", "Tom")
    studio.play(2)
    Character.objects.filter(name="Rex").update(lawsuit_count=1, lawyer=Character.objects.get(name="Tom"))
    world = Character.objects.get(name="Rex").world
    events = removal.remove(world, world.characters.filter(name__in=["Hugo", "Rex"]).load_troupe())
    assert [describe_event(TurnEvent(**event._asdict())) for event in events] == [
        "Hugo left “Face/Off”: Hugo was eliminated.",
        "Rex has no lawsuit left, and released Tom: Rex was eliminated.",
    ]


def test_auditions_name_their_first_candidates_and_lead_to_the_others(client, studio):
    studio.add("hamster", "Kim", "Lou", "Max", "Ned", "Oz", "Pia")
    studio.propose("Up")
    studio.play()
    assert studio.list_sentences("auditions") == ["“Face/Off” opened auditions (candidates: Hugo, Iris and Jules)."]
    studio.play()
    assert studio.list_sentences("auditions") == [
        "“Up” opened auditions (candidates: Jules, Kim, Lou, Max, Ned and 2 more)."
    ]
    page = client.get(f"{STUDIO}movies/").text
    assert ("<bdi>Ned</bdi>" in page, "<bdi>Oz</bdi>" in page, "cast/?movie=Up" in page) == (True, False, True)
    listed = [member.name for member in client.get(f"{STUDIO}cast/?movie=Up").context["members"]]
    assert listed == studio.get("/movies")[1]["potentialCasting"]


def test_auditions_that_were_stored_without_names_keep_their_count():
    event = TurnEvent(kind="auditions", name="Up", details={"candidates": 3})
    assert describe_event(event) == "“Up” opened auditions (candidates: 3)."


def test_an_archived_movie_keeps_its_cast_and_does_not_credit_a_namesake(client, studio):
    studio.play(11)
    studio.add("rat", "Hugo")
    studio.play()
    assert studio.names() == ["Hugo"]
    page = client.get(f"{STUDIO}movies/").text
    assert all(f"<bdi>{name}</bdi> <small>(no longer in play)" in page for name in ("Hugo", "Iris"))
    assert "cast/Hugo/" not in page


def test_the_migration_recovers_credits_and_sort_keys(studio):
    studio.play(11)
    studio.add("rat", "Éclair 2")
    studio.play()
    before = states.dump_rows()
    Movie.objects.update(credits=[])
    Character.objects.update(sort_key=b"")
    migration = import_module("rongeurs.migrations.0003_sort_keys_and_credits")
    for fill in (migration.fill_sort_keys, migration.fill_credits):
        fill(apps, connection.schema_editor())
    assert states.dump_rows() == before
    assert Movie.objects.get().credits == ["Hugo", "Iris"]

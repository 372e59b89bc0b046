import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rongeurs import demo
from rongeurs.models import (
    Character,
    HamstagramAccount,
    Movie,
    QueuedRequest,
    RattedInContact,
    TurnEvent,
    TurnReport,
    World,
)
from tests.rongeurs import states

MODELS = [model for model in apps.get_app_config("rongeurs").get_models() if admin.site.is_registered(model)]
MARKUP = "<img src=x>{0}"


def build_url(model, *rest):
    return "/".join(["/admin/rongeurs", model._meta.model_name, *map(str, rest), ""])


def get_page(client, path):
    answer = client.get(path)
    assert answer.status_code == 200, path
    return answer.content.decode()


def get_change_page(client, instance):
    return get_page(client, build_url(type(instance), instance.pk, "change"))


def run_action(client, action, rows, **extra):
    data = {"action": action, "_selected_action": [row.pk for row in rows]} | extra
    return client.post(build_url(type(rows[0])), data, follow=True).content.decode()


@pytest.fixture
def tagged_town(career):
    for type in ("hamster", "chinchilla", "rat"):
        career.add(type, MARKUP + type)
    career.ask(MARKUP + "rat", MARKUP + "chinchilla")
    career.propose(MARKUP)
    career.play()
    career.act(MARKUP + "hamster", "FR", MARKUP + "rat")
    career.play(2)
    career.add("rat", MARKUP)
    return career


@pytest.mark.usefixtures("tagged_town")
def test_every_page_opens_and_names_stay_text(admin_client):
    for model in MODELS:
        columns = range(1, len(admin.site.get_model_admin(model).list_display) + 1)
        pages = [
            get_page(admin_client, f"{build_url(model)}?{query}")
            for query in ("q=img", f"o={'.'.join(map(str, columns))}")
        ]
        pages += [get_change_page(admin_client, row) for row in model.objects.order_by("pk")[:3]]
        assert not any("<img src=x" in text for text in pages), model
    assert "&lt;img src=x&gt;{0}rat</a>" in get_change_page(admin_client, Character.objects.get(type="chinchilla"))


@pytest.mark.usefixtures("tagged_town")
def test_no_list_takes_a_query_a_row(admin_client):
    def counts():
        for model in MODELS:
            with CaptureQueriesContext(connection) as queries:
                get_page(admin_client, build_url(model))
            yield len(queries)

    few = list(counts())
    demo.fill()
    assert list(counts()) == few


def test_long_lists_of_names_are_cut_short_and_lead_to_pages(admin_client, career):
    career.add("chinchilla", "Joe")
    career.post("/characters", [{"name": f"H{key}", "type": "hamster", "salary": 1} for key in range(60)])
    career.propose("Crowd")
    career.play(2)
    for row in (Character.objects.get(name="Joe"), Movie.objects.get()):
        assert "H49</a> and 10 more" in get_change_page(admin_client, row)
    report = TurnReport.objects.get(number=2)
    events = f"/admin/rongeurs/turnevent/?report__id__exact={report.pk}"
    assert f'href="{events}"' in get_change_page(admin_client, report)
    assert "H0 paid $100 to Joe" in get_page(admin_client, events)


def test_buttons_play_a_turn_and_reset_after_asking(admin_client, game):
    game.add("rat", "Rex")
    world = World.objects.get()
    assert "Turn 1 was played in “default”." in run_action(admin_client, "play_turn", [world])
    assert "Resetting erases" in run_action(admin_client, "reset", [world])
    assert game.names() == ["Rex"]
    assert "“default” was reset." in run_action(admin_client, "reset", [world], confirmed="yes")
    assert game.names() == []
    logged = [entry.change_message for entry in LogEntry.objects.order_by("id")]
    assert logged == ["Turn 1 was played in “default”.", "“default” was reset."]


def test_a_search_ignores_case_and_accents(admin_client, game):
    game.add("hamster", "Éclair", "Bob")
    game.play()
    game.add("rat", "Éclair", "Bob")
    for model in (Character, HamstagramAccount, QueuedRequest, TurnEvent):
        assert admin_client.get(f"{build_url(model)}?q=eclair").context["cl"].result_count == 1, model


def test_deleting_any_character_leaves_the_game_consistent(admin_client, api):
    demo.fill()
    world = World.objects.get_by_slug("demo-career")
    for character in world.characters.order_by("id")[:12]:
        admin_client.post(build_url(Character, character.pk, "delete"), {"post": "yes"})
        assert not Character.objects.filter(pk=character.pk).exists()
        states.check_keys()
        states.check_consistency("demo-career")
    assert world.queue.filter(kind="contact").exists()
    run_action(admin_client, "delete_selected", list(Character.objects.filter(name__in=["Tonka", "Zélie"])), post="yes")
    assert not QueuedRequest.objects.filter(kind="contact").exists()
    for slug in ("demo", "demo-career"):
        api.call(200, "POST", f"/worlds/{slug}/turn")
        states.check_consistency(slug)
    states.check_keys()


def test_a_request_a_contact_and_a_world_can_be_deleted_but_not_the_default_world(admin_client, tagged_town):
    for row in (QueuedRequest.objects.get(), RattedInContact.objects.get()):
        admin_client.post(build_url(type(row), row.pk, "delete"), {"post": "yes"})
    assert tagged_town.get("/queue") == tagged_town.rattedin(MARKUP + "rat")["contacts"] == []
    assert "cannot be deleted" in run_action(admin_client, "delete_selected", list(World.objects.all()), post="yes")
    assert World.objects.count() == 2
    run_action(admin_client, "delete_selected", [World.objects.get_by_slug("studio")], post="yes")
    assert [name for name, rows in states.dump_rows().items() if rows] == ["World"]


@pytest.mark.parametrize("model", [Character, RattedInContact, QueuedRequest])
def test_deleting_a_whole_long_list_is_refused_before_it_is_loaded(admin_client, game, monkeypatch, model):
    game.add("rat", "Rex", "Roy", "Rita")
    game.ask("Rex", "Roy")
    game.ask("Rex", "Rita")
    game.play()
    game.add("rat", "Rose", "Remy")
    count = model.objects.count()
    form = {
        "action": "delete_selected",
        "select_across": 1,
        "_selected_action": model.objects.first().pk,
        "post": "yes",
    }
    monkeypatch.setattr("rongeurs.admin.base.MAX_DELETED", count - 1)
    assert f"More than {count - 1} rows are selected." in admin_client.post(build_url(model), form, follow=True).text
    assert model.objects.count() == count
    monkeypatch.setattr("rongeurs.admin.base.MAX_DELETED", count)
    admin_client.post(build_url(model), form)
    assert not model.objects.exists()

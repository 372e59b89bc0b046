from unittest.mock import patch

import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.urls import reverse

from core.admin import InspectAdmin
from core.games import get_games
from rongeurs.models import World


def test_the_games_come_first(admin_client):
    listed = [app["app_label"] for app in admin_client.get("/admin/").context["app_list"]]
    assert listed[: len(get_games())] == [game.label for game in get_games()]


@pytest.mark.parametrize("search", ["x" * 60_000, "x " * 3000], ids=["one long word", "many words"])
def test_a_huge_search_is_answered(admin_client, search):
    for model, page in admin.site._registry.items():
        if isinstance(page, InspectAdmin):
            path = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
            assert admin_client.get(path, {"q": search}).status_code == 200, path


def run_action(client, action, slugs, **fields):
    chosen = World.objects.filter(slug__in=slugs).values_list("pk", flat=True)
    form = {"action": action, "_selected_action": list(chosen), **fields}
    return client.post("/admin/rongeurs/world/", form, follow=True).text


def test_a_refused_bulk_delete_is_not_logged(admin_client, api):
    api.call(201, "POST", "/worlds", {"slug": "spare"})
    assert "cannot be deleted" in run_action(admin_client, "delete_selected", ["default", "spare"], post="yes")
    assert (World.objects.count(), LogEntry.objects.count()) == (2, 0)
    run_action(admin_client, "delete_selected", ["spare"], post="yes")
    assert [entry.object_repr for entry in LogEntry.objects.all()] == ["spare"]


def test_an_action_that_the_browser_sends_again_is_done_once(admin_client):
    pages = [run_action(admin_client, "play_turn", ["default"], idempotency_key=key) for key in "aab"]
    assert ["already sent" in page for page in pages] == [False, True, False]
    assert World.objects.get().turn_number == 2


def test_djangos_checks_find_nothing_in_the_admin():
    assert admin.site.check(None) == []


@pytest.mark.parametrize(
    ("app", "create", "action"),
    [
        ("mastermind", "/api/games", "delete_selected"),
        ("mastermind", "/api/games", "resign"),
        ("mastermind", "/api/games", "change_owner"),
        ("jaipur", "/games", "reissue_seat_0"),
    ],
)
def test_a_list_too_long_to_confirm_is_refused_before_it_is_loaded(admin_client, api, settings, app, create, action):
    model = apps.get_model(app, "Game")
    model.objects.all().delete()
    for number in range(8):
        api.call(201, "POST", create, {"id": f"g{number}", "name": "g"})
    form = {"action": action, "select_across": 1, "_selected_action": model.objects.first().pk}

    settings.DATA_UPLOAD_MAX_NUMBER_FIELDS = 4
    with patch.object(model, "from_db", wraps=model.from_db) as load:
        refused = admin_client.post(f"/admin/{app}/game/", form)
    assert load.call_count == 5
    assert "More than 4 rows are selected." in admin_client.get(refused.url).text

    settings.DATA_UPLOAD_MAX_NUMBER_FIELDS = 8
    assert admin_client.post(f"/admin/{app}/game/", form).text.count('name="_selected_action"') == 8

import pytest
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

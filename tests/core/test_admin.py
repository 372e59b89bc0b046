import pytest
from django.contrib import admin
from django.urls import reverse

from core.admin import InspectAdmin
from core.games import get_games


def test_the_games_come_first(admin_client):
    listed = [app["app_label"] for app in admin_client.get("/admin/").context["app_list"]]
    assert listed[: len(get_games())] == [game.label for game in get_games()]


@pytest.mark.parametrize("search", ["x" * 60_000, "x " * 3000], ids=["one long word", "many words"])
def test_a_huge_search_is_answered(admin_client, search):
    for model, page in admin.site._registry.items():
        if isinstance(page, InspectAdmin):
            path = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
            assert admin_client.get(path, {"q": search}).status_code == 200, path

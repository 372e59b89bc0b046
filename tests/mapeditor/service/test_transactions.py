"""SQLite has one writer, so the slow work of a save must be over before its transaction begins."""

import pytest
from django.db import connection

from core.accounts.callers import OPERATOR
from core.api import parsers
from core.plain.errors import NotFound
from mapeditor import rules, services, submissions
from mapeditor.models import Map, Revision
from tests.mapeditor.builders import KEEP, game_map, map_body, redraw

KEYED = {"Idempotency-Key": "first try"}
SLOW_WORK = [
    (parsers, "read_json"),
    (submissions, "read_map"),
    (rules, "measure_fairness"),
    (rules, "unpack"),
    (rules, "write_map"),
]


@pytest.fixture
def key(save):
    """Return the id of a map that was saved as “Keep”, and then as “Docks”."""
    return save(_id=save()["_id"], name="Docks")["_id"]


@pytest.fixture
def _forbid_slow_work_in_transactions(key, monkeypatch):
    test_depth, calls = len(connection.atomic_blocks), []

    def spy(name, function):
        def record(*args, **kwargs):
            calls.append((name, len(connection.atomic_blocks) > test_depth))
            return function(*args, **kwargs)

        return record

    for module, name in SLOW_WORK:
        monkeypatch.setattr(module, name, spy(name, getattr(module, name)))
    yield
    assert [name for name, in_transaction in calls if in_transaction] == []
    assert ("measure_fairness", False) in calls


@pytest.mark.usefixtures("_forbid_slow_work_in_transactions")
class TestSlowWorkComesFirst:
    @pytest.mark.parametrize("headers", [{}, KEYED])
    def test_in_a_save(self, api, headers):
        assert api.call(201, "PUT", "/game-manager", map_body(), headers)["name"] == "Keep"

    @pytest.mark.parametrize("headers", [{}, KEYED])
    def test_in_a_restore(self, api, key, headers):
        assert api.call(201, "POST", f"/api/maps/{key}/revisions/1/restore", headers=headers)["name"] == "Keep"

    def test_in_the_admins_restore(self, admin_client):
        chosen = list(Revision.objects.values_list("pk", flat=True))
        admin_client.post("/admin/mapeditor/revision/", {"action": "restore", "_selected_action": chosen})
        assert list(Revision.objects.order_by("number").values_list("name", flat=True)) == ["Keep", "Docks"] * 2

    @pytest.mark.parametrize(("action", "count"), [("samples", 4), ("duplicate", 2)])
    def test_in_the_gallery(self, client, key, action, count):
        client.post("/maps/", {"action": action, "key": key}, headers=KEYED)
        assert Map.objects.count() == count

    def test_in_the_editors_copy(self, client):
        assert client.post("/maps/copies/", map_body(), "application/json", headers=KEYED).json()["name"] == "Keep"

    def test_in_the_admins_duplicate(self, admin_client):
        admin_client.post("/admin/mapeditor/map/", {"action": "duplicate", "_selected_action": [Map.objects.get().pk]})
        assert Map.objects.count() == 2


def test_a_repeated_restore_gets_its_answer_after_the_map_is_deleted(api, key):
    path = f"/api/maps/{key}/revisions/1/restore"
    first = api.call(201, "POST", path, headers=KEYED)
    api.call(204, "DELETE", "/game-manager/Keep")
    assert api.call(201, "POST", path, headers=KEYED) == first


def test_a_reused_key_is_refused_before_the_body_is_judged(api):
    api.call(201, "PUT", "/game-manager", map_body(), KEYED)
    for body in ([], {"grid": None}):
        api.refused(422, "IDEMPOTENCY_KEY_REUSED", "PUT", "/game-manager", body, KEYED)


@pytest.mark.parametrize("replaced", [False, True])
def test_a_map_that_is_deleted_during_a_restore_stays_deleted(key, save, replaced):
    prepared = services.prepare_restore(caller=OPERATOR, key=key, number=1)
    services.delete_by_key(caller=OPERATOR, key=key)
    if replaced:
        save(_id=key, name="Another")
    with pytest.raises(NotFound):
        services.store_prepared(prepared)
    assert not Revision.objects.filter(name="Keep").exists()


@pytest.mark.parametrize("model", [Map, Revision])
def test_nothing_derived_survives_refresh_from_db(save, model):
    def derive(row):
        return row.game_map, row.mode_label, row.balance_percent, row.stamp

    save()
    row = model.objects.get()
    before = derive(row)
    layout = rules.pack(game_map(redraw(KEEP, (6, 6, "#"))))
    model.objects.update(layout=layout, mode="classic", balance=0.01, saved=row.saved.replace(year=2000))
    row.refresh_from_db()
    assert derive(row) == derive(model.objects.get())
    assert all(old != new for old, new in zip(before, derive(row), strict=True))

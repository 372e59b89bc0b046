import pytest
from django.contrib.admin.models import LogEntry
from django.db import connection
from django.test.utils import CaptureQueriesContext

from mapeditor.models import Map, Revision
from tests.mapeditor.builders import map_body

MAPS, REVISIONS = "/admin/mapeditor/map/", "/admin/mapeditor/revision/"


def press(client, path, action, *rows):
    return client.post(path, {"action": action, "_selected_action": [row.pk for row in rows]}, follow=True)


@pytest.mark.parametrize("path", [MAPS, REVISIONS])
def test_a_list_takes_no_query_a_row(admin_client, api_of, path):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert admin_client.get(path).status_code == 200
        return len(captured)

    ada = api_of("ada")
    ada.call(201, "PUT", "/game-manager", map_body())
    few = queries()
    for name in "abc":
        ada.call(201, "PUT", "/game-manager", map_body(name=name))
    assert queries() == few


def test_a_map_is_shown_as_a_picture_and_its_words_stay_text(admin_client, save):
    body = map_body()
    body["grid"]["matrix"][0][9]["item"] = {"name": "<u>"}
    saved = save(name='"><u>', description="<u>", grid=body["grid"])
    for path in (
        MAPS,
        REVISIONS,
        f"{MAPS}{Map.objects.get().pk}/change/",
        f"{REVISIONS}{Revision.objects.get().pk}/change/",
    ):
        page = admin_client.get(path).text
        assert f'<img src="/api/maps/{saved["_id"]}/' in page
        assert "<u>" not in page
    assert "&lt;u&gt; · row 0, column 9" in page


def test_search_and_filters(admin_client, save):
    key = save(name="Forêt")["_id"]
    save(name="Docks", mode="classique")
    for query, name in (("q=foret", "Forêt"), (f"q={key}", "Forêt"), ("mode=classic", "Docks")):
        assert [stored.name for stored in admin_client.get(f"{MAPS}?{query}").context["cl"].result_list] == [name]
    listed = admin_client.get(f"{REVISIONS}?map={Map.objects.get_by_key(key).pk}").context["cl"].result_list
    assert [revision.name for revision in listed] == ["Forêt"]


def test_buttons_show_hide_and_duplicate_and_are_logged(admin_client, api, save):
    save()
    for visible in (True, False):
        press(admin_client, MAPS, "toggle_visibility", Map.objects.get())
        assert api.call(200, "GET", "/game-manager/visibility/Keep") is visible
    press(admin_client, MAPS, "duplicate", Map.objects.get())
    assert Map.objects.get_by_name("Keep (2)").owner.username == "admin"
    assert list(LogEntry.objects.order_by("id").values_list("change_message", flat=True)) == [
        "“Keep” is now visible.",
        "“Keep” is now hidden.",
        "The copy is named “Keep (2)”.",
    ]
    buttons = admin_client.get(f"{MAPS}{Map.objects.first().pk}/change/").context["buttons"]
    assert [name for name, _ in buttons] == ["toggle_visibility", "duplicate", "change_owner"]


def test_a_revision_is_restored_unless_its_name_is_taken(admin_client, save):
    key = save()["_id"]
    first = Revision.objects.get()
    save(_id=key, name="Renamed")
    other = save()
    assert "already named" in press(admin_client, REVISIONS, "restore", first).text
    save(_id=other["_id"], name="Other")
    press(admin_client, REVISIONS, "restore", first)
    assert (Map.objects.get_by_key(key).name, Map.objects.get_by_key(key).revision) == ("Keep", 3)
    assert LogEntry.objects.get().change_message == "Revision 1 of “Keep” is restored."


def test_revisions_go_only_with_their_map(admin_client, save):
    save()
    assert admin_client.post(f"{REVISIONS}{Revision.objects.get().pk}/delete/", {"post": "yes"}).status_code == 403
    admin_client.post(f"{MAPS}{Map.objects.get().pk}/delete/", {"post": "yes"})
    assert (Map.objects.count(), Revision.objects.count()) == (0, 0)

import re
from urllib.parse import quote

import pytest

from mapeditor.models import Map, Revision
from tests.mapeditor.builders import FLAG, KEEP, POTION, map_body, redraw

KEY = "65f0c0ffee0ddba11ad5eed5"


def test_a_saved_map_is_read_back_whole(api, save):
    saved = save(mode="ctf")
    assert api.call(200, "GET", "/game-manager/Keep") == api.call(200, "GET", f"/api/maps/{saved['_id']}") == saved
    assert re.fullmatch("[0-9a-f]{24}", saved["_id"])
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", saved["lastModified"])
    assert (saved["mode"], saved["size"], saved["isVisible"]) == ("ctf", 10, False)
    assert saved["items"] == [POTION, FLAG, POTION]


@pytest.mark.parametrize(("sent", "kept"), [(KEY, True), (KEY.upper(), True), ("abc", False), (7, False), ({}, False)])
def test_an_unknown_id_is_kept_if_it_is_24_hex_digits(save, sent, kept):
    assert (save(_id=sent)["_id"] == sent) is kept


def test_a_known_id_updates_and_renames(api, save):
    first = save()
    assert save(_id=first["_id"], name="Docks")["_id"] == first["_id"]
    assert [each["name"] for each in api.call(200, "GET", "/game-manager")] == ["Docks"]
    api.refused(404, "MAP_NOT_FOUND", "GET", "/game-manager/Keep")


def test_visibility_is_unchanged_unless_sent(save):
    key = save(isVisible=True)["_id"]
    assert [save(_id=key, **sent)["isVisible"] for sent in ({}, {"isVisible": False}, {})] == [True, False, False]


@pytest.mark.parametrize(("method", "path"), [("PUT", "/game-manager"), ("POST", "/game-manager/verify")])
def test_every_reason_is_given_in_order_and_nothing_is_stored(api, save, method, path):
    save()
    body = map_body(redraw(KEEP, (5, 3, ".")), description=" ")
    assert api.call(400, method, path, body) == [
        "The map needs a description.",
        "Another map is already named “Keep”.",
        "A capture-the-flag map needs a flag, away from the start points.",
    ]
    assert api.call(400, method, path, map_body(isVisible="maybe")) == ["“isVisible” must be true or false."]
    assert len(api.call(400, method, path)) == 1
    api.refused(400, "INVALID_JSON", method, path, [])
    assert (Map.objects.count(), Revision.objects.count()) == (1, 1)


def test_a_map_keeps_its_own_name_but_cannot_take_anothers(api, save):
    keep, docks = save(), save(name="Docks")
    assert api.call(200, "POST", "/game-manager/verify", keep) == []
    assert len(api.call(400, "PUT", "/game-manager", docks | {"name": " Keep "})) == 1
    assert save(name="keep")["name"] == "keep"


@pytest.mark.parametrize("name", ["verify", "visibility", "Salle 1.0", "50% ? #1 🗺", "Île", "a.json"])
def test_any_name_works_in_every_path(api, save, name):
    save(name=name)
    segment = quote(name.replace("Î", "I\u0302"))
    assert api.call(200, "GET", f"/game-manager/{segment}/")["name"] == name
    steps = [
        api.call(200, method, f"/game-manager/visibility/{segment}") for method in ("GET", "PATCH", "GET", "PATCH")
    ]
    assert steps == [False, True, True, False]
    api.call(204, "DELETE", f"/game-manager/{segment}")
    for method, prefix in (("GET", ""), ("DELETE", ""), ("GET", "/visibility"), ("PATCH", "/visibility")):
        api.refused(404, "MAP_NOT_FOUND", method, f"/game-manager{prefix}/{segment}")


@pytest.mark.parametrize("path", ["/game-manager/%00", "/game-manager/" + "x" * 101, "/api/maps/%00/revisions"])
def test_looking_up_what_cannot_be_stored_is_404(api, path):
    api.refused(404, "MAP_NOT_FOUND", "GET", path)


def test_the_list_is_404_only_when_no_map_is_stored(api, save):
    api.refused(404, "MAP_NOT_FOUND", "GET", "/game-manager")
    save()
    assert api.call(200, "GET", "/game-manager?visible=true") == api.call(200, "GET", "/game-manager?offset=1") == []


def test_the_list_is_oldest_first_with_filters(api, save):
    first = save(name="c")
    save(name="b", isVisible=True)
    save(name="a")
    save(_id=first["_id"], name="c")
    for query, names in (("", "cba"), ("visible=true", "b"), ("visible=false", "ca"), ("limit=1&offset=2", "a")):
        assert "".join(each["name"] for each in api.call(200, "GET", f"/game-manager?{query}")) == names
    api.refused(400, "INVALID_OPTION", "GET", "/game-manager?visible=perhaps")


def test_a_summary_is_the_map_without_its_grid(api, save):
    saved = save()
    del saved["grid"]
    assert api.call(200, "GET", "/game-manager?summary=true") == [saved]


def test_reads_and_verifying_take_one_query(api, save, django_assert_num_queries):
    saved = save()
    save(name="Docks")
    for path in ("/game-manager", "/game-manager/Keep", "/game-manager/visibility/Keep", saved["imageUrl"]):
        with django_assert_num_queries(1):
            assert api.request("GET", path).status_code == 200
    with django_assert_num_queries(1):
        api.call(200, "POST", "/game-manager/verify", saved)


def test_reasons_follow_the_readers_language(api):
    headers = {"Accept-Language": "fr-CA,fr;q=0.9,en;q=0.5"}
    assert api.call(400, "PUT", "/game-manager", map_body(name=""), headers) == ["La carte doit avoir un nom."]

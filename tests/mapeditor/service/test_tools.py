import pytest

from mapeditor.models import Map
from tests.mapeditor.builders import KEEP, game_map, map_body, redraw
from tests.mapeditor.files.documents import export_tmj


def test_a_report_gives_each_problem_with_its_cells(api):
    report = api.call(200, "POST", "/api/maps/report", map_body(redraw(KEEP, (6, 6, "D"))))
    assert not report["valid"]
    assert [(problem["code"], problem["cells"]) for problem in report["problems"]] == [
        ("DOOR_MISPLACED", [{"row": 6, "col": 6}])
    ]
    assert len(report["fairness"]["starts"]) == 2


def test_a_map_that_cannot_be_read_has_one_problem_and_no_fairness(api):
    report = api.call(200, "POST", "/api/maps/report", map_body(mode="race", name=""))
    assert ([problem["code"] for problem in report["problems"]], report["fairness"]) == (["MALFORMED"], None)


def test_painting_gives_the_cells_to_draw_again(api):
    stroke = {"grid": map_body()["grid"], "changes": [{"row": 0, "col": 5, "type": " WALL"}]}
    cells = api.call(200, "POST", "/api/maps/paint", stroke)["cells"]
    assert [(cell["row"], cell["col"], cell["wallMask"]) for cell in cells] == [(0, 5, 2), (0, 6, 12)]
    stroke["changes"][0]["row"] = 10
    assert "outside" in api.refused(400, "MALFORMED", "POST", "/api/maps/paint", stroke)


@pytest.mark.parametrize("kind", ["json", "tmx", "TMJ"])
def test_an_export_imports_as_the_same_map_and_is_stored_nowhere(api, save, kind):
    saved = save(name='Île "du" nord; 🗺')
    export = api.request("GET", f"/api/maps/{saved['_id']}/export/{kind}")
    assert export["Content-Disposition"].startswith('attachment; filename="ile-du-nord')
    api.call(204, "DELETE", f"/game-manager/{saved['name']}")
    answer = api.call(200, "POST", "/api/maps/import", export.content)
    assert answer["map"].items() <= saved.items()
    assert answer["map"].keys() >= {"name", "description", "mode", "grid", "startPoints"}
    assert answer["report"] == api.call(200, "POST", "/api/maps/report", answer["map"])
    assert not Map.objects.exists()


def test_the_json_export_is_the_map_as_the_api_gives_it(api, save):
    saved = save()
    assert api.call(200, "GET", f"/api/maps/{saved['_id']}/export/json") == saved
    assert "json, png, tmx, tmj" in api.refused(404, "NOT_FOUND", "GET", f"/api/maps/{saved['_id']}/export/gif")


@pytest.mark.parametrize("data", [b"", b"{", b"PK\x03\x04", b"\x89PNG\r\n"])
def test_a_file_that_is_no_map_is_refused(api, data):
    api.refused(400, "MALFORMED", "POST", "/api/maps/import", data)


def test_a_list_far_longer_than_any_map_needs_is_refused_unread(api):
    def problem(starts):
        return api.call(200, "POST", "/api/maps/report", map_body(startPoints=starts))["problems"][0]

    assert problem([{"row": 0, "col": 0}] * 10_000)["code"] == "START_POINTS"
    assert problem([None] * 10_001)["message"] == "“startPoints” has 10001 entries; the most is 10000."
    stroke = {"grid": map_body()["grid"], "changes": [None] * 10_001}
    assert "the most is 10000" in api.refused(400, "MALFORMED", "POST", "/api/maps/paint", stroke)


@pytest.mark.parametrize(
    ("language", "message"),
    [("en", "The image layer “Sky” is left out."), ("fr", "Le calque d’image «\u00a0Sky\u00a0» n’est pas repris.")],
)
def test_an_import_names_what_it_cannot_keep(db, client, language, message):
    document = export_tmj(game_map())
    document["layers"].append({"type": "imagelayer", "name": "Sky"})
    answer = client.post("/api/maps/import", document, "application/json", headers={"Accept-Language": language}).json()
    assert answer["warnings"] == [{"code": "NOT_KEPT", "message": message, "cells": []}]
    assert answer["report"]["valid"]

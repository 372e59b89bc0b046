"""`If-Match` on every PUT, PATCH and DELETE, and the headers of every 304."""

import pytest
from drf_spectacular.generators import SchemaGenerator

from tests.mapeditor.builders import map_body

KEY = "65f0c0ffee0ddba11ad5eed5"
PRIVATE = {"private": True}
# Each operation has the address that gives its tag, and a body.
WRITES = {
    ("DELETE", "/games/{id}"): ("/games/{jaipur}", None),
    ("DELETE", "/api/skirmishes/{id}"): ("/api/skirmishes/{skirmish}", None),
    ("DELETE", "/api/tournaments/{id}"): ("/api/tournaments/{tournament}", None),
    ("DELETE", "/api/games/{id}"): ("/api/games/g", None),
    ("PATCH", "/api/games/{id}"): ("/api/games/g", PRIVATE),
    ("DELETE", "/worlds/{slug}"): ("/worlds/w", None),
    ("PATCH", "/worlds/{slug}"): ("/worlds/w", {"everySeconds": 60}),
    ("DELETE", "/game-manager/{name}"): ("/game-manager/verify", None),
    ("DELETE", "/game-manager/verify"): ("/game-manager/verify", None),
    ("PATCH", "/game-manager/visibility/{name}"): ("/game-manager/verify", None),
    ("PATCH", "/api/maps/{id}"): (f"/api/maps/{KEY}", PRIVATE),
    ("PUT", "/game-manager"): ("/game-manager/verify", map_body(_id=KEY, name="verify")),
}


@pytest.fixture
def ada(api_of):
    ada = api_of("ada")
    ada.call(201, "PUT", "/game-manager", map_body(_id=KEY, name="verify", isVisible=True))
    ada.call(201, "POST", "/api/games", {"id": "g"})
    ada.call(201, "POST", "/worlds", {"slug": "w"})
    ada.ids = {
        "jaipur": ada.call(201, "POST", "/games", {"name": "x"})["id"],
        "skirmish": ada.call(201, "POST", "/api/skirmishes", {"map": KEY, "seats": ["person", "person"]})["id"],
        "tournament": ada.call(201, "POST", "/api/tournaments", {"name": "x", "game": "jaipur"})["id"],
    }
    return ada


def test_the_table_above_and_the_schema_have_every_such_write():
    operations = {
        (method.upper(), path): {each["name"] for each in operation.get("parameters", ())}
        for path, methods in SchemaGenerator().get_schema(public=True)["paths"].items()
        for method, operation in methods.items()
        if method in ("put", "patch", "delete")
    }
    del operations["DELETE", "/api/challenges/{id}"]  # One challenge cannot be read, and so has no tag.
    assert operations.keys() == WRITES.keys()
    assert [key for key, names in operations.items() if "If-Match" not in names] == []


@pytest.mark.parametrize(("method", "template"), WRITES)
def test_a_stale_tag_changes_nothing_and_the_current_one_goes_through(ada, method, template):
    source, body = WRITES[method, template]
    source = source.format(**ada.ids)
    path = template.format(name="verify") if template.startswith("/game-manager") else source
    tag = ada.request("GET", source)["ETag"]
    ada.refused(412, "STALE_VERSION", method, path, body, {"If-Match": '"older"'})
    ada.call(304, "GET", source, headers={"If-None-Match": tag})
    assert ada.request(method, path, body, {"If-Match": tag}).status_code < 300
    assert ada.request("GET", source, headers={"If-None-Match": tag}).status_code == (
        404 if method == "DELETE" else 200
    )


@pytest.mark.parametrize("method", ["PATCH", "DELETE"])
def test_a_queued_request_makes_a_worlds_tag_stale(ada, method):
    tag = ada.request("GET", "/worlds/w")["ETag"]
    assert ada.request("POST", "/worlds/w/characters", {"name": "Bob", "type": "rat", "salary": 1}).status_code < 300
    ada.refused(412, "STALE_VERSION", method, "/worlds/w", {}, {"If-Match": tag})


def test_a_changed_world_answers_with_the_tag_for_the_next_change(ada):
    tag = ada.request("PATCH", "/worlds/w", {"everySeconds": 600})["ETag"]
    ada.call(304, "GET", "/worlds/w", headers={"If-None-Match": tag})


def test_no_304_describes_a_body(ada):
    pages = ["/mastermind/games/g/", "/maps/tiles/floor.png", "/static/core/shell.css"]
    for path in ["/api/games/g", "/worlds", f"/api/maps/{KEY}/preview", *pages]:
        answer = ada.client.get(path, headers={"If-None-Match": ada.client.get(path)["ETag"]})
        assert (answer.status_code, answer.get("Content-Length"), answer.get("Content-Type")) == (304, None, None), path

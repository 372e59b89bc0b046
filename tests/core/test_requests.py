"""What every API route does with a request, tried on Mastermind's."""

import tracemalloc
from urllib.parse import quote

import pytest
from django.db import OperationalError
from django.test import Client

from core.plain import limits
from mastermind import selectors

pytestmark = pytest.mark.django_db


def test_a_final_slash_changes_nothing(api):
    assert api.call(200, "GET", "/api/games/test/") == api.call(200, "GET", "/api/games/test")
    api.refused(404, "NOT_FOUND", "GET", "/api/games/test//")


@pytest.mark.parametrize(
    "kind", ["application/x-www-form-urlencoded", "text/plain; charset=latin-1", "multipart/form-data", ""]
)
@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_a_body_is_utf8_json_whatever_its_type(client, kind, mark):
    answer = client.generic("POST", "/api/games", mark + '{"id": "é", "unknown": 1}'.encode(), kind)
    assert (answer.status_code, answer.json()["id"]) == (201, "é")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"{", "line 1, column 2"),
        (b"[]", "object"),
        (b"null", "object"),
        (b"\xff\xfe{\x00}\x00", "UTF-8"),
        (b'{"pegs": NaN}', "number"),
        (b'{"pegs": 1e999}', "number"),
        (b'{"pegs": ' + b"9" * 5000 + b"}", "number"),
        (b'{"a": ' + b"[" * 32 + b"]" * 32 + b"}", "32 levels"),
        (b"[" * 100_000, "32 levels"),
    ],
    ids=range(9),
)
def test_what_is_not_a_json_object_is_refused_with_its_cause(api, body, cause):
    assert cause in api.refused(400, "INVALID_JSON", "POST", "/api/games", body)


@pytest.mark.parametrize("unit", [b"[]", b"{}", b"[[[[[[[[]]]]]]]]", b'{"":0}'])
def test_a_body_of_tiny_arrays_or_objects_is_refused_before_they_are_built(api, unit):
    body = b'{"code": [' + b",".join([unit] * (limits.BODY_BYTES // (len(unit) + 2))) + b"]}"
    tracemalloc.start()
    try:
        assert "300000 arrays and objects" in api.refused(400, "INVALID_JSON", "POST", "/api/games", body)
        assert tracemalloc.get_traced_memory()[1] < 6 * limits.BODY_BYTES
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("text", ["[", '\\"[', "\\\\{", '"['])
def test_brackets_in_a_string_count_for_nothing(api, text):
    api.call(201, "POST", "/api/games", {"a": "\\", "note": text * (limits.JSON_CONTAINERS + 1)})


def test_a_body_may_be_five_megabytes_and_no_more(api):
    api.call(201, "POST", "/api/games", b"{}".ljust(limits.BODY_BYTES))
    api.refused(413, "BODY_TOO_LARGE", "POST", "/api/games", b"{}".ljust(limits.BODY_BYTES + 1))


@pytest.mark.parametrize("name", ["Dr. Bob", "bob.json", "100% #1?", "%41", "<b>x", "🐹", "'; DROP TABLE--"])
def test_a_name_is_the_same_in_a_body_and_in_a_path(api, name):
    api.call(201, "POST", "/api/games", {"id": f" {name} "})
    assert api.call(200, "GET", f"/api/games/%20{quote(name, safe='')}")["id"] == name


@pytest.mark.parametrize("name", ["a%00b", "%20", "x" * 101, "%FF", "a%0Ab", "TEST"])
def test_looking_up_what_is_no_name_is_404(api, name):
    api.refused(404, "GAME_NOT_FOUND", "GET", f"/api/games/{name}")


def test_a_list_takes_a_limit_and_an_offset(api):
    for name in "abc":
        api.call(201, "POST", "/api/games", {"id": name})
    most = limits.BIGGEST_INTEGER
    queries = ["limit=2", "offset=3", "limit=1&offset=1", "limit=0", f"limit={most}&offset={most}"]
    assert [api.call(200, "GET", f"/api/games?{query}") for query in queries] == [["test", "a"], ["c"], ["a"], [], []]


@pytest.mark.parametrize("query", ["limit=-1", "offset=x", f"limit={2**63}", "status=%00", "a=1&" * 2000], ids=range(5))
def test_a_bad_query_parameter_is_refused(api, query):
    api.refused(400, "INVALID_OPTION", "GET", f"/api/games?{query}")


def test_unknown_routes_and_methods_have_the_one_error_shape(api):
    html = {"Accept": "text/html"}
    api.refused(404, "NOT_FOUND", "GET", "/api/nothing", headers=html)
    api.refused(404, "NOT_FOUND", "POST", "/nothing")
    api.refused(405, "METHOD_NOT_ALLOWED", "PUT", "/api/games", headers=html)
    assert api.request("PUT", "/api/games")["Allow"] == "GET, POST, HEAD, OPTIONS"


def test_the_answer_is_json_whatever_is_accepted(api):
    assert api.call(200, "GET", "/api/games?format=xml", headers={"Accept": "application/xml"}) == ["test"]


def test_a_refusal_is_in_the_language_asked_for(api):
    said = api.refused(400, "INVALID_NAME", "POST", "/api/games", {"id": " "}, {"Accept-Language": "fr-CA,en;q=0.5"})
    assert said.endswith("il est vide.")


def test_an_unknown_host_is_told_which_setting_to_change(api):
    assert "LUDOTHEQUE_HOSTS" in api.refused(
        400, "HOST_NOT_ALLOWED", "GET", "/health", headers={"Host": "games.example"}
    )


@pytest.mark.parametrize(
    ("error", "status", "code"), [(OperationalError, 503, "BUSY"), (KeyError, 500, "SERVER_ERROR")]
)
def test_a_failure_is_answered_without_its_details(monkeypatch, error, status, code):
    def fail(*arguments):
        raise error("a secret")

    monkeypatch.setattr(selectors, "get_game", fail)
    answer = Client(raise_request_exception=False).get("/api/games/test")
    assert (answer.status_code, answer.json()["error"], "Retry-After" in answer) == (status, code, status == 503)
    assert b"secret" not in answer.content


@pytest.mark.django_db
def test_a_large_form_is_refused_but_json_that_curl_calls_a_form_is_read(client):
    sent = {"content_type": "application/x-www-form-urlencoded", "headers": {"Accept": "application/json"}}
    refused = client.post("/admin/login/", "username=" + "%a" * (limits.FORM_BYTES // 2), **sent)
    assert (refused.status_code, refused.json()["description"]) == (413, "The form is over 100 kB.")
    assert client.post("/games", '{"name": "x"}'.ljust(limits.FORM_BYTES + 1), **sent).status_code == 201

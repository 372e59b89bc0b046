import pytest

from core.games import get_games
from core.http.errors import render_refusal
from core.plain.errors import Refusal

pytestmark = pytest.mark.django_db
HTML = {"Accept": "text/html"}


def test_the_home_page_presents_every_game(client):
    page = client.get("/").text
    for game in get_games():
        assert f'href="/{game.slug}/"' in page
        assert client.get(f"/static/{game.label}/cover.svg").status_code == 200


def test_the_switch_wins_over_the_browsers_language(client):
    french = {"Accept-Language": "fr"}
    assert '<html lang="fr"' in client.get("/", headers=french).text
    assert client.post("/language/", {"language": "en", "next": "/login/"})["Location"] == "/login/"
    assert '<html lang="en"' in client.get("/", headers=french).text


def test_a_page_allows_no_inline_script_and_no_frame(client):
    answer = client.get("/")
    assert "default-src 'self'" in answer["Content-Security-Policy"]
    assert "unsafe" not in answer["Content-Security-Policy"]
    assert (answer["X-Frame-Options"], answer["Referrer-Policy"]) == ("DENY", "same-origin")


def test_a_missing_page_is_a_page(client):
    answer = client.get("/nothing", headers=HTML | {"Accept-Language": "fr"})
    assert (answer.status_code, answer["Content-Type"]) == (404, "text/html; charset=utf-8")
    assert "rien à cette adresse" in answer.text


def test_an_unknown_host_gets_a_page_that_names_the_setting(client):
    answer = client.get("/", headers=HTML | {"Host": "games.example"})
    assert (answer.status_code, "LUDOTHEQUE_HOSTS" in answer.text) == (400, True)


def test_an_address_that_takes_only_a_form_is_a_page_too(client):
    answer = client.get("/rongeurs/new/", headers=HTML)
    assert (answer.status_code, answer["Allow"], "cannot be opened" in answer.text) == (405, "POST", True)


@pytest.mark.parametrize(("status", "heading"), [(403, "not open to you"), (409, "not possible right now")])
def test_an_error_page_is_headed_by_what_happened(rf, status, heading):
    refusal = Refusal("ANY", "The cause.")
    refusal.status = status
    assert heading in render_refusal(rf.get("/"), refusal).text


def test_a_page_never_advises_about_headers(client, protected):
    assert client.post("/rongeurs/new/", headers={"HX-Request": "true"}).json()["description"] == "Log in to go on."

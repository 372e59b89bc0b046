"""Bodies that stall, stop short or are refused, on the real server."""

import json
import socket
import urllib.error
import urllib.request

import pytest

from core.plain import limits
from tests.hosting.wire import Exchange, begin_waiting, send, wait_until_held
from tests.servers import new_server, wait_for

TOKEN = "a" * 32
FORM = {"Cookie": f"csrftoken={TOKEN}", "X-CSRFToken": TOKEN, "Content-Type": "application/x-www-form-urlencoded"}


@pytest.fixture(scope="module")
def development_server():
    with new_server(start=False) as site:
        site.manage("migrate")
        site.launch(command=["runserver", "--noreload", site.port])
        site.wait_until_ready()
        yield site


@pytest.fixture(params=["serve", "runserver"])
def either_server(request, server):
    return server if request.param == "serve" else request.getfixturevalue("development_server")


def send_and_hang_up(site, path, headers, body):
    exchange = send(site, "POST", path, headers, body)
    exchange.socket.shutdown(socket.SHUT_WR)
    with exchange.socket:
        exchange.socket.recv(1000)
    wait_for(lambda: f"POST {path} 400" in site.log)


def test_a_form_that_is_cut_short_does_nothing(either_server):
    path, form = "/mastermind/new/", b"id=homework"
    send_and_hang_up(either_server, path, FORM | {"Content-Length": len(form)}, form[:-3])
    assert either_server.call("GET", "/api/games") == ["test"]
    assert either_server.request("POST", path, data=form, headers=FORM).ok


def test_headers_alone_create_nothing_and_leave_their_key_unused(either_server):
    key = {"Idempotency-Key": "cut"}
    send_and_hang_up(either_server, "/api/games", key | {"Content-Length": 13}, b"")
    assert either_server.call("POST", "/api/games", {"id": "cut"}, headers=key)["id"] == "cut"


@pytest.mark.parametrize(("slug", "ending"), [("unended", b""), ("broken", b"zz\r\n")])
def test_chunks_without_their_end_do_nothing(either_server, slug, ending):
    either_server.call("POST", "/worlds", {"slug": slug})
    path, chunk = f"/worlds/{slug}/characters", json.dumps({"name": "Bob", "type": "rat", "salary": 1}).encode()
    send_and_hang_up(
        either_server, path, {"Transfer-Encoding": "chunked"}, b"%x\r\n%b\r\n%b" % (len(chunk), chunk, ending)
    )
    assert either_server.call("GET", f"/worlds/{slug}/queue") == []


def post_with_urllib(site, size):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError) as refusal:
        opener.open(f"{site.url}/games", b" " * size, 60)
    return json.load(refusal.value)["error"]


def test_stalled_uploads_stop_nobody_and_an_early_refusal_reaches_its_client(site):
    site.environment["LUDOTHEQUE_ACCESS"] = "protected"
    site.start()
    stalled = [send(site, "POST", "/login/", FORM | {"Content-Length": 100}, b"user") for _ in range(100)]
    assert post_with_urllib(site, limits.BODY_BYTES) == "AUTHENTICATION_REQUIRED"
    assert post_with_urllib(site, 6 * limits.BODY_BYTES) == "BODY_TOO_LARGE"
    assert not any(exchange.is_answered for exchange in stalled)


def test_a_stop_answers_waiting_reads_and_does_not_wait_for_stalled_clients(site):
    site.start()
    upload = send(site, "POST", "/games", {"Content-Length": 100}, b"{")
    half_a_head = Exchange(site, "GET /health HT")
    waiting = begin_waiting(site, "/api/games/test")
    wait_until_held(site, "/api/games/test")
    assert site.stop() == 0
    assert waiting.read().status == 304
    assert upload.read().data["error"] == "REQUEST_TIMEOUT"
    assert half_a_head.socket.recv(100) == b""
    assert "Killing" not in site.log
    assert "Traceback" not in site.log


def test_runserver_ignores_a_wish_to_wait_and_its_bots_move(development_server):
    game = development_server.call("POST", "/games", {"name": "x", "opponent": "easy", "botSeat": 0})["id"]
    assert len(wait_for(lambda: development_server.call("GET", f"/games/{game}/history"))) == 1
    answer = begin_waiting(development_server, f"/games/{game}").read()
    assert (answer.status, answer.headers["Preference-Applied"]) == (304, None)

import http.client
import json
import signal
import socket
import stat

import pytest

from core.plain import limits
from tests.hosting.logins import session_headers
from tests.mastermind.pegs import pegs
from tests.servers import new_server, one_line, wait_for


def test_the_first_start_prints_a_password_that_opens_the_admin(server):
    assert server.request("GET", "/admin/", headers=session_headers(server)).status_code == 200
    wait_for(lambda: server.url in server.log)
    assert str(server.data) in server.log


def test_the_data_is_readable_by_its_owner_alone(server):
    server.call("POST", "/api/games")
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) & 0o077 for path in [server.data, *server.data.iterdir()]}
    assert "secret-key" in modes
    assert set(modes.values()) == {0}, modes


def test_a_busy_port_gets_one_line(server):
    assert f"port {server.port}: Address already in use" in one_line(
        server.manage("serve", "--port", server.port, check=False)
    )


@pytest.mark.parametrize("command", ["serve", "migrate"])
def test_an_unwritable_data_folder_gets_one_line(command):
    with new_server(start=False, DATABASE_URL="") as site:
        site.data.write_text("a file, where the folder should be")
        arguments = ["--port", site.port] if command == "serve" else []
        assert f"Cannot write to the data folder {site.data}" in one_line(site.manage(command, *arguments, check=False))


def test_a_database_out_of_reach_gets_one_line_without_its_password(site):
    site.environment["DATABASE_URL"] = f"postgres://ada:hunter2@127.0.0.1:{site.port}/games"
    line = one_line(site.manage("demo", check=False))
    assert "Cannot use the database" in line
    assert "hunter2" not in line


def test_a_chunked_body_is_read_up_to_the_limit(server):
    assert server.call("POST", "/api/games", data=iter([b'{"id": ', b'"chunks"}']))["id"] == "chunks"
    megabytes = iter([b" " * 2**20] * (limits.BODY_BYTES // 2**20) + [b"{}"])
    assert server.request("POST", "/api/games", data=megabytes).json()["error"] == "BODY_TOO_LARGE"


@pytest.mark.parametrize("parameter", ["charset=utf-16", "charset=hex", "charset=undefined", "x*=unknown''%41"])
def test_the_charset_of_a_content_type_changes_nothing(server, parameter):
    headers = {"Content-Type": f"application/json; {parameter}"}
    assert server.call("GET", "/api/games?limit=0", headers=headers) == []


def test_a_multipart_form_keeps_its_boundary(server):
    token = "a" * 32
    form = {"csrfmiddlewaretoken": (None, token), "id": (None, "parts")}
    assert server.request("POST", "/mastermind/new/", files=form, cookies={"csrftoken": token}).ok
    assert server.call("GET", "/api/games/parts")["id"] == "parts"


def test_migrate_and_runserver_work_too_even_with_a_chunked_body(site):
    site.manage("migrate")
    site.launch(command=["runserver", "--noreload", site.port])
    site.wait_until_ready()
    assert site.request("GET", "/static/core/shell.css").status_code == 200
    assert site.call("POST", "/api/games", data=iter([b'{"id":\r\n', b" " * 70_000, b'"chunks"}']))["id"] == "chunks"


def test_a_body_declared_too_large_is_refused_without_being_read(server):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request("POST", "/api/games", headers={"Content-Length": str(10**12)})
    assert connection.getresponse().status == 413
    connection.close()


def test_the_log_has_one_line_a_request_and_no_secret(server):
    headers = {"Authorization": "Token hush-1", "X-Seat-Token": "hush-2", "Cookie": "sessionid=hush-3"}
    server.request("POST", "/api/games/logged%0Aline/guess?token=hush-4", {"guess": "hush-5"}, headers=headers)
    (line,) = [line for line in server.log.splitlines() if "logged" in line]
    assert " POST /api/games/logged%0Aline/guess 404 " in line
    assert "hush" not in server.log


def test_sigterm_finishes_the_request_in_hand_and_the_game_survives_the_restart(site):
    site.start()
    site.call("POST", "/api/games", {"id": "g", "code": pegs("rgby")})
    body = json.dumps({"guess": pegs("rrrr")}).encode()
    with socket.create_connection(("127.0.0.1", site.port), 60) as client, client.makefile("rb") as answer:
        head = f"POST /api/games/g/guess HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n"
        client.sendall(f"{head}Expect: 100-continue\r\n\r\n".encode())
        assert b" 100 " in answer.readline() + answer.readline()  # the view is now waiting for the body
        site.process.send_signal(signal.SIGTERM)
        wait_for(lambda: not site.is_listening())
        client.sendall(body)
        assert b" 201 " in answer.readline()
    assert site.process.wait(60) == 0
    site.start()
    assert len(site.call("GET", "/api/games/g")["guesses"]) == 1
    assert site.log.count("with the password") == 1


def test_a_host_beyond_loopback_turns_protection_on(site):
    site.environment["LUDOTHEQUE_HOSTS"] = "games.example"
    site.start()
    assert site.request("GET", "/api/games", headers={"Host": "games.example"}).status_code == 401
    _, password, token = site.manage("add_users", "ada").stdout.split()
    assert site.call("GET", "/api/games", headers={"Authorization": f"Token {token}"}) == ["test"]
    assert password not in site.log
    assert token not in site.log


def test_a_304_has_no_length_on_the_wire(server):
    for path in ("/api/games/test", "/static/core/shell.css"):
        answer = server.request("GET", path, headers={"If-None-Match": server.request("GET", path).headers["ETag"]})
        assert (answer.status_code, answer.headers.get("Content-Length")) == (304, None)

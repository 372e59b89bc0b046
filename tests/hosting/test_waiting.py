"""Reads that wait, on the real server with several workers."""

import subprocess
import tempfile
from pathlib import Path
from types import SimpleNamespace

import psycopg
import pytest

from core.hosting.worker import THREADS
from tests.hosting.crowd import at_once
from tests.hosting.everything import a_map
from tests.hosting.wire import begin_waiting, send, wait_until_held
from tests.mastermind.pegs import pegs
from tests.servers import find_program, free_port, postgres_url, wait_for

WRONG = {"guess": pegs("rrrr")}
NGINX = find_program("nginx")


def start_jaipur(site, **options):
    return f"/games/{site.call('POST', '/games', {'name': 'waiting', **options})['id']}"


def start_mastermind(site):
    return f"/api/games/{site.call('POST', '/api/games', {'code': pegs('rgby')})['id']}"


def test_each_kind_of_thing_wakes_its_own_readers_and_no_others(server):
    game, board = start_jaipur(server), start_mastermind(server)
    server.call("POST", "/worlds", {"slug": "waiting"})
    drawing = server.call("PUT", "/game-manager", a_map("waiting"))
    changes = {
        f"{game}/players/1": ("POST", f"{game}/players/0/take-camels"),
        board: ("POST", f"{board}/guess", WRONG),
        "/worlds/waiting": ("POST", "/worlds/waiting/turn"),
        f"/api/maps/{drawing['_id']}": ("PUT", "/game-manager", drawing | {"description": "Changed."}),
    }
    readers = {path: begin_waiting(server, path) for path in changes}
    wait_until_held(server, board)
    for path, change in changes.items():
        assert not any(reader.is_answered for reader in readers.values())
        server.call(*change)
        answer = readers.pop(path).read()
        assert (answer.status, answer.headers["Preference-Applied"]) == (200, "wait=55")
        assert answer.data == server.call("GET", path)
    assert server.log.count(f" GET {game}/players/1 200") == 3


def test_a_stale_tag_is_answered_at_once_and_a_wait_is_cut_to_the_limit(server):
    answer = server.request("GET", "/api/games/test", headers={"If-None-Match": '"old"', "Prefer": "wait=3600"})
    assert (answer.status_code, answer.headers["Preference-Applied"]) == (200, "wait=55")
    assert "Preference-Applied" not in server.request("GET", "/health", headers={"Prefer": "wait=5"}).headers


def test_a_deletion_wakes_a_reader_with_404(server):
    game = start_jaipur(server)
    reader = begin_waiting(server, game)
    wait_until_held(server, game)
    server.call("DELETE", game)
    assert reader.read().data["error"] == "GAME_NOT_FOUND"


def test_a_command_wakes_a_reader(server):
    reader = begin_waiting(server, "/worlds/default")
    server.manage("advance_turn")
    assert reader.read().data["turnNumber"] == 1


def test_no_change_is_missed_when_it_races_the_read(server):
    for _ in range(40):
        board = start_mastermind(server)
        headers = {"If-None-Match": server.request("GET", board).headers["ETag"], "Prefer": "wait=55"}
        readers = [send(server, "GET", board, headers) for _ in range(3)]
        server.call("POST", f"{board}/guess", WRONG)
        for reader in readers:
            reader.socket.settimeout(30)  # A missed change would be seen only when the wait ends.
            assert reader.read().status == 200


def test_a_bots_move_wakes_its_opponent(server):
    seat = f"{start_jaipur(server, opponent='hard')}/players/0"
    etag = server.request("POST", f"{seat}/take-camels").headers["ETag"]
    assert server.call("GET", seat, headers={"If-None-Match": etag, "Prefer": "wait=55"})["currentPlayerIndex"] == 0


def test_waiting_holds_neither_a_thread_nor_a_connection(server):
    board = start_mastermind(server)
    readers = [begin_waiting(server, board) for _ in range(2 * server.workers * max(THREADS.values()))]
    wait_until_held(server, board)
    at_once([lambda: server.call("GET", "/health")] * 40)
    if postgres_url():
        with psycopg.connect(server.environment["DATABASE_URL"]) as database:
            query = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
            assert database.execute(query).fetchone()[0] <= 10 * (server.workers + 1)
    assert not any(reader.is_answered for reader in readers)
    server.call("POST", f"{board}/guess", WRONG)
    assert {reader.read().status for reader in readers} == {200}


def test_a_token_that_is_revoked_during_the_wait_gets_nothing(site):
    site.environment["LUDOTHEQUE_ACCESS"] = "protected"
    ada, grace = (
        {"Authorization": f"Token {line.split()[2]}"}
        for line in site.manage("add_users", "ada", "grace").stdout.splitlines()
    )
    site.start()
    reader = begin_waiting(site, "/api/games/test", **ada)
    wait_until_held(site, "/api/games/test", **ada)
    site.manage("shell", "-c", "Token.objects.filter(user__username='ada').delete()")
    site.call("POST", "/api/games/test/guess", WRONG, headers=grace)
    assert reader.read().status == 401


def test_a_reader_is_woken_after_the_database_has_dropped_every_connection(server):
    board = start_mastermind(server)
    readers = [begin_waiting(server, board) for _ in range(8)]
    wait_until_held(server, board)
    if postgres_url():
        with psycopg.connect(server.environment["DATABASE_URL"]) as database:
            others = "datname = current_database() AND pid <> pg_backend_pid()"
            database.execute(f"SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE {others}")
    server.call("POST", f"{board}/guess", WRONG)
    for reader in readers:
        reader.socket.settimeout(30)
        assert reader.read().status == 200


@pytest.fixture
def proxy(server):
    """Give nginx with nothing set up but the address, as a host would first try it."""
    if not NGINX:
        pytest.skip("needs nginx")
    with tempfile.TemporaryDirectory() as folder:
        port = free_port()
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
        site = f"listen 127.0.0.1:{port}; client_max_body_size 0; location / {{ proxy_pass {server.url}; }}"
        Path(folder, "nginx.conf").write_text(
            f"daemon off; master_process off; pid {folder}/pid; events {{}} "
            f"http {{ access_log off; {paths} server {{ {site} }} }}"
        )
        with subprocess.Popen([NGINX, "-e", "stderr", "-c", f"{folder}/nginx.conf"]) as process:
            wait_for(Path(folder, "pid").exists)
            yield SimpleNamespace(port=port)
            process.terminate()


def test_waiting_and_early_refusals_pass_through_nginx(server, proxy):
    board = start_mastermind(server)
    headers = {"If-None-Match": server.request("GET", board).headers["ETag"]}
    reader = send(proxy, "GET", board, headers | {"Prefer": "wait=55"})
    brief = send(proxy, "GET", board, headers | {"Prefer": "wait=1"}).read()
    assert (brief.status, brief.headers["Preference-Applied"], reader.is_answered) == (304, "wait=1", False)
    server.call("POST", f"{board}/guess", WRONG)
    assert len(reader.read().data["guesses"]) == 1
    body = b" " * 8 * 2**20
    assert {send(proxy, "POST", "/games", {"Content-Length": len(body)}, body).read().status for _ in range(10)} == {
        413
    }

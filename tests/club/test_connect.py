"""`connect`: one game over a network that misbehaves, and the whole command on a real server."""

import json
import re
import signal
import subprocess
import time
from contextlib import contextmanager
from datetime import timedelta
from email.utils import formatdate
from pathlib import Path
from threading import Event

import httpx
import pytest
from django.core.management import CommandError, call_command
from django.urls import resolve

from club.arena.commands import read_command
from club.arena.programs import Cancelled
from club.connect import credentials
from club.connect.clock import ServerClock
from club.connect.seats import Bot, Seat
from club.connect.server import POLL_SECONDS, Refused, Server
from club.games import get_table_game
from core.plain.errors import Refusal
from jaipur.arena import Table
from jaipur.models import Game
from jaipur.rules import SEATS
from tests import servers
from tests.api import Api
from tests.servers import ROOT, free_port, wait_for
from tests.work import do_due_work

STARTER = re.search(r"^```python\n(.*?)^```", (ROOT / "docs/arena.md").read_text(), re.M | re.S)[1]
RECORDED = "tee lines | python3 bot.py"
TOKEN = "0123456789abcdef" * 2 + "01234567"
ORIGIN = httpx.URL("http://localhost:8080")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bot.py").write_text(STARTER)


class Pauses(Event):
    """No pause takes any time, and a client that would try for ever is stopped."""

    def __init__(self):
        super().__init__()
        self.seconds = []

    def wait(self, timeout=None):
        self.seconds.append(timeout)
        return len(self.seconds) > 1000


def connect(handle, token=TOKEN, lines=None):
    warn = ([] if lines is None else lines).append
    return Server(ORIGIN, token, warn=warn, stopping=Pauses(), transport=httpx.MockTransport(handle))


class Match:
    """Ada's program against `easy`, through the real views. As under `runserver`, no read is held."""

    def __init__(self, api):
        self.api, self.requests, self.lines = api, [], []
        challenge = api.call(201, "POST", "/api/challenges", {"game": "jaipur", "bot": "easy", "moveSeconds": 600})
        self.id, self.seat, self.path = challenge["gameId"], challenge["seat"], challenge["path"]

    def forward(self, request):
        self.requests.append(request)
        if "If-None-Match" in request.headers:
            do_due_work()
        headers = {name: value for name, value in request.headers.items() if not name.startswith("content-")}
        answer = Api().request(request.method, request.url.raw_path.decode(), request.content, headers)
        headers = {"Date": formatdate(usegmt=True), **answer.headers}
        return httpx.Response(answer.status_code, headers=headers, content=answer.content)

    def play(self, command=RECORDED, network=None, move_seconds=1000):
        token = self.api.client.defaults["HTTP_AUTHORIZATION"].split()[1]
        self.server = connect(network or self.forward, token, self.lines)
        bot = Bot(read_command(command), "jaipur", get_table_game("jaipur").move_routes, move_seconds)
        Seat(self.server, bot, self.path, self.lines.append).play()
        return self.api.call(200, "GET", self.path)

    def list_questions(self):
        return [json.loads(line) for line in Path("lines").read_text().splitlines()]

    def assert_played_as_in_the_arena(self):
        """The arena's table, given the same deal and moves, describes each of the program's turns as it was told."""
        history = self.api.call(200, "GET", f"/games/{self.id}/history")
        table, expected = (
            Table(Game.objects.get(pk=self.id).moves.get(number=1).position_before, limits_exchanges=True),
            [],
        )
        for move in history:
            if move["playerIndex"] == self.seat:
                expected.append(json.loads(json.dumps(table.describe())))
            table.play(move)
        assert table.get_result()
        assert "resign" not in [move["action"] for move in history]
        questions = self.list_questions()
        assert {tuple(question) for question in questions} == {("view", "history", "moves", "seconds")}
        for question in questions:
            del question["seconds"]
            question["view"] |= {"id": 1, "name": "Arena"}
        assert questions == expected


@pytest.fixture
def match(api_of, protected, quick_thinking, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    return Match(api_of("ada"))


def test_a_program_reads_the_arenas_lines_at_four_requests_a_move(match):
    view = match.play()
    match.assert_played_as_in_the_arena()
    assert len(match.requests) <= 4 * len(match.list_questions()) + 2
    address, totals = f"/jaipur/games/{match.id}/", [view["result"]["players"][seat]["total"] for seat in SEATS]
    outcome = {match.seat: "won", 1 - match.seat: "lost", None: "drawn"}[view.get("winnerIndex")]
    points = f"{totals[match.seat]} to {totals[1 - match.seat]}"
    assert match.lines == [
        f"Game {match.id}: playing “{view['name']}” as player {match.seat}. {ORIGIN}{address}",
        f"Game {match.id}: {outcome} ({view['result']['reason']}), {points}. {ORIGIN}{address}",
    ]
    assert resolve(address).view_name == "jaipur:watch"


def test_no_lost_answer_plays_a_move_twice(match):
    mishaps = [
        httpx.ReadError("reset"),
        httpx.Response(503, headers={"Retry-After": "7"}, json={"error": "BUSY", "description": "Busy."}),
        httpx.ReadTimeout("dead"),
        httpx.Response(404, text="<h1>No backend</h1>"),
        httpx.Response(307, headers={"Location": "http://localhost:9/"}),
    ]
    tries = []

    def lose_every_first_answer(request):
        answer = match.forward(request)
        tries.append((request.method, request.url, request.headers.get("Idempotency-Key"), request.content))
        if len(tries) % 2 == 0:
            assert tries[-1] == tries[-2]
            return answer
        do_due_work()  # By the next try it is the program's turn again.
        if isinstance(mishap := mishaps[len(tries) // 2 % len(mishaps)], Exception):
            raise mishap
        return mishap

    match.play(network=lose_every_first_answer)
    match.assert_played_as_in_the_arena()
    assert 7 in match.server.stopping.seconds
    assert {request.url.port for request in match.requests} == {ORIGIN.port}
    assert match.lines[:2] == ["No answer from the server: reset. Trying again.", "The server is back."]


def test_time_given_back_does_not_ask_the_program_twice(match):
    def give_time_back(request):
        step = "move" if request.method == "POST" else request.url.path.rpartition("/")[2]
        if step in steps:
            steps.remove(step)
            game = Game.objects.get(pk=match.id)
            game.deadline += timedelta(seconds=1)
            game.save_changes("deadline")
        answer = match.forward(request)
        statuses.add(answer.status_code)
        return answer

    statuses, steps = set(), {"history", "moves", "move"}
    match.play(network=give_time_back)
    match.assert_played_as_in_the_arena()
    assert 412 in statuses


def test_a_move_is_not_played_in_a_later_position(match):
    def play_elsewhere_first(request):
        if request.method == "POST" and not others:
            others.append(match.api.call(200, "GET", f"{match.path}/moves")[0])
            match.api.call(200, "POST", f"{match.path}/{others[0]['action']}", others[0])
            do_due_work()
        return match.forward(request)

    others = []
    match.play("""tee lines | while read -r line; do echo '{"action": " Resign "}'; done""", play_elsewhere_first)
    first, second = match.list_questions()
    assert len(second["history"]) == len(first["history"]) + 2


def test_seconds_follow_the_servers_clock_and_not_this_machines(match):
    def run_ahead(request):
        answer = match.forward(request)
        answer.headers["Date"] = formatdate(time.time() + 400, usegmt=True)
        return answer

    match.play("head -n 1 > lines", run_ahead)
    assert 100 < match.list_questions()[0]["seconds"] < 200


def test_the_clock_narrows_its_guess_and_follows_a_jump():
    clock, deadline = ServerClock(), "2030-01-01T00:00:10.000Z"
    clock.note_date("nonsense", 0, 0)
    assert clock.count_seconds_until(deadline, 0) is None
    for second, moment, left in [("00", 100, 9), ("00", 100.75, 9), ("01", 101, 8.75), ("07", 101.5, 2)]:
        clock.note_date(f"Tue, 01 Jan 2030 00:00:{second} GMT", moment, moment)
        assert clock.count_seconds_until(deadline, moment) == left


@pytest.mark.parametrize(
    ("script", "report"),
    [
        ("exit 3", "(crash): sh bot.sh exited with code 3"),
        ("sleep 600", "(timeout): sh bot.sh gave no answer"),
        ("""echo '{"action": "sell", "good": "gold", "count": 1}'; cat >/dev/null""", "(illegal)"),
        ("""echo '{"action": "../../../api/tournaments"}'; cat >/dev/null""", "(malformed)"),
    ],
)
def test_a_fault_is_shown_and_resigns_the_game(match, monkeypatch, script, report):
    monkeypatch.setattr("club.connect.seats._START_SECONDS", 0)
    Path("bot.sh").write_text(f"echo 'my last words' >&2; touch started; {script}")

    def forward_once_started(request):
        wait_for(Path("started").exists)
        return match.forward(request)

    view = match.play("sh bot.sh", forward_once_started, move_seconds=0.1 if "sleep" in script else 60)
    assert (view["result"]["reason"], view["winnerIndex"]) == ("resigned", 1 - match.seat)
    assert report in match.lines[1]
    assert match.lines[1].endswith("\n  | my last words")
    assert "lost (resigned)" in match.lines[2]


def test_it_pauses_when_the_server_does_not_hold_a_read():
    def answer(request):
        assert (request.headers["If-None-Match"], request.headers["Prefer"]) == ('"a"', "wait=25")
        return answers.pop(0)

    answers = [httpx.Response(304), *(httpx.Response(200, headers={"ETag": tag}, json=[]) for tag in ('W/"a"', '"b"'))]
    server = connect(answer)
    assert server.wait_for_change("/api/me/tables", '"a"').etag == '"b"'
    assert server.stopping.seconds == [POLL_SECONDS] * 2
    server.stopping.set()
    with pytest.raises(Cancelled):
        server.get("/api/me")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (httpx.Response(200, text="<h1>Welcome</h1>"), "not as Ludotheque does"),
        (httpx.Response(200, json={"health": "ok"}), "not Ludotheque's"),
        (httpx.Response(404, json={"error": "NOT_FOUND", "description": "No such\x1b route."}), "404"),
        (httpx.Response(301, headers={"Location": "https://localhost:9/"}), "redirects to https://localhost:9/"),
        (httpx.Response(502, text="Bad gateway"), "Cannot reach"),
    ],
)
def test_another_server_is_named_and_never_sees_the_token(answer, cause):
    requests = []
    with pytest.raises(Refusal, match=cause) as refused:
        connect(lambda request: requests.append(request) or answer).check_address()
    assert str(refused.value).isprintable()
    assert ["Authorization" in request.headers for request in requests] == [False]


def test_addresses_and_tokens_are_read_as_they_are_pasted():
    for typed in ("8080", " localhost:8080/ ", "HTTP://Localhost:8080/tournaments/3/?a=b", "http://a:b@localhost:8080"):
        assert credentials.read_origin(typed) == ORIGIN
    assert credentials.read_origin("games.example.org") == "https://games.example.org"
    for typed in ("", "ftp://localhost", "localhost:99999", "two words", "a..b", TOKEN):
        with pytest.raises(Refusal, match="must be a server's address"):
            credentials.read_origin(typed)
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        for text in (f"{TOKEN}\r\n", f"Authorization: Token {TOKEN}", f"zoé\tpassword\t{TOKEN}\n", f'"{TOKEN}"'):
            Path("token").write_text(text, encoding)
            assert credentials.read_token_file(Path("token")) == TOKEN
    for text in ("", "é", f"{TOKEN}\n{TOKEN[::-1]}"):
        with pytest.raises(Refusal, match="not one token"):
            credentials.read_token(text)


@pytest.fixture(scope="module")
def tokens(server):
    lines = server.manage("add_users", "ada", "grace", "alan").stdout.splitlines()
    return {line.split("\t")[0]: line.split("\t")[2] for line in lines}


def call_as(server, token):
    return lambda *request: server.call(*request, headers={"Authorization": f"Token {token}"})


@contextmanager
def run_command(folder, *arguments, **variables):
    """The command has a data folder that it must not make, and the address of a database that is not one."""
    client = servers.Server(folder, DATABASE_URL="mysql://nowhere", **variables)
    with client.spawn("connect", *arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        try:
            yield process
        finally:
            process.terminate()
    assert not client.data.exists()


def test_what_is_wrong_at_the_start_takes_one_line(server, monkeypatch):
    monkeypatch.delenv("LUDOTHEQUE_TOKEN", raising=False)
    for arguments, cause in [
        ([server.url, "bot.py"], "Give the account's token"),
        ([server.url, "bot.py", "--token-file", TOKEN], "cannot be read: No such file"),
        ([server.url, "bot.py", "--token", TOKEN], "does not know this token"),
        ([server.url, TOKEN, "--token", TOKEN], "cannot start"),
        ([f"127.0.0.1:{free_port()}", "bot.py", "--token", TOKEN], "Cannot reach .*refused"),
    ]:
        with pytest.raises(CommandError, match=cause) as error:
            call_command("connect", *arguments)
        assert "\n" not in str(error.value)
        assert TOKEN not in str(error.value)


def test_it_accepts_only_what_it_is_asked_to(server, tokens, capsys):
    grace, quits = call_as(server, tokens["grace"]), """echo '{"action": "resign"}'; cat >/dev/null"""
    bodies = [{}, {"opponent": "alan"}, {"opponent": "alan"}]
    made = [grace("POST", "/api/challenges", {"game": "jaipur", **body})["id"] for body in bodies]

    def play(*options):
        call_command("connect", server.url, quits, "--token", tokens["alan"], *options)
        lines = [line.split(":")[1].split()[0] for line in capsys.readouterr().out.splitlines()[1:]]
        statuses = {each["id"]: each["status"] for each in grace("GET", "/api/challenges")["fromMe"]}
        return [line == "playing" for line in lines], [statuses[key] for key in made]

    # Grace resigns too, so a game ends whoever begins.
    with run_command(Path.cwd(), server.url, quits, "--accept=none", LUDOTHEQUE_TOKEN=tokens["grace"]):
        assert play("--games=1", "--jobs=3") == ([True, False], ["waiting", "accepted", "waiting"])
        assert play("--games=2", "--jobs=1", "--accept=ALL")[1] == ["accepted"] * 3


def test_the_manuals_bot_plays_a_challenge_and_a_tournament_through_restarts(server, tokens, tmp_path):
    ada, grace = call_as(server, tokens["ada"]), call_as(server, tokens["grace"])
    Path("bot.sh").write_text("env >> environments; sleep 600 & echo $$ $! >> pids; exec python3 bot.py")
    Path("token").write_text(tokens["ada"])
    options = {"name": "Friday", "game": "jaipur", "gamesPerPair": 1, "moveSeconds": 600, "bots": ["easy"]}
    tournament = f"/api/tournaments/{grace('POST', '/api/tournaments', options)['id']}"
    grace("POST", "/api/challenges", {"game": "jaipur", "opponent": "ada", "moveSeconds": 600})

    def play_as_grace(path, turns):
        for _ in range(turns):
            moves = [move for move in wait_for(lambda: grace("GET", f"{path}/moves")) if move["action"] != "exchange"]
            grace("POST", f"{path}/{moves[0]['action']}", moves[0])

    def list_survivors():
        files = [Path("/proc", pid, "cmdline") for pid in Path("pids").read_text().split()]
        return [file for file in files if file.exists() and file.read_bytes()]

    with run_command(tmp_path, server.url, "sh bot.sh", LUDOTHEQUE_TOKEN=tokens["ada"], COPY=tokens["ada"]) as first:
        (table,) = wait_for(lambda: grace("GET", "/api/me/tables"))
        play_as_grace(table["path"], 2)
        assert len(list_survivors()) == 2
        first.send_signal(signal.SIGTERM)
        printed = first.communicate(timeout=60)[0]
    assert first.returncode == 143, printed
    wait_for(lambda: not list_survivors())

    arguments = ["--token-file=token", f"--tournament={tournament.rpartition('/')[2]}"]
    with run_command(tmp_path, server.url, "sh bot.sh", *arguments) as second:
        play_as_grace(table["path"], 2)
        grace("POST", f"{tournament}/start")
        server.kill()
        server.start()
        play_as_grace(table["path"], 3)
        grace("POST", f"{table['path']}/resign")
        printed += second.communicate(timeout=120)[0]
    assert second.returncode == 0, printed
    whole_game = ada("GET", tournament)["games"][0]["id"]
    assert ada("GET", f"/games/{whole_game}")["result"]["reason"] in ("tokens", "deck")
    for game_id in (table["id"], whole_game):
        assert len(re.findall(rf"^Game {game_id}: (?:won|lost|drawn) .* {server.url}/jaipur/", printed, re.M)) == 1
    assert "The server is back." in printed
    assert re.search(r"The tournament is over: rank [12] of 2, with [\d.]+ out of 1\.\n$", printed)
    assert len(Path("pids").read_text().splitlines()) == 3
    assert tokens["ada"] not in printed + Path("environments").read_text()
    wait_for(lambda: not list_survivors())


def test_a_rate_limit_is_named_and_waited_out_but_a_quota_is_a_refusal():
    def refuse(code):
        return httpx.Response(429, json={"error": code, "description": "Only 5."}, headers={"Retry-After": "17"})

    answers, keys, lines = [refuse("RATE_LIMITED"), httpx.Response(200, json={}), refuse("QUOTA_EXCEEDED")], [], []
    server = connect(lambda request: keys.append(request.headers["Idempotency-Key"]) or answers.pop(0), lines=lines)
    assert server.post("/api/challenges/1/accept").data == {}
    assert (server.stopping.seconds, keys[0]) == ([17], keys[1])
    assert "Only 5." in lines[0]
    with pytest.raises(Refused, match="Only 5"):
        server.post("/api/challenges/1/accept")

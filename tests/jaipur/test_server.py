"""On the real server: bots in their own processes, crashes, backups, and the manual's bot."""

import os
import re
import subprocess
import sys

import requests

from tests.servers import ROOT, Server, new_server, wait_for

# What a crash leaves behind: a person's move is saved, and no process knows that the bot is due.
MOVE_WITHOUT_ANSWER = (
    "from jaipur import models, rules; from jaipur.services.turns import take_turn;"
    "take_turn(models.Game.objects.get(name='unanswered'), 0, rules.TakeCamels())"
)


class Player:
    """Holds a browser's cookies, which do not depend on a server's port."""

    def __init__(self):
        self.cookies = requests.cookies.RequestsCookieJar()

    def get(self, site, path):
        answer = site.request("GET", path, cookies=self.cookies)
        self.cookies.update(answer.cookies)
        return answer

    def post(self, site, path, body=None):
        self.get(site, "/jaipur/join/")
        answer = site.request(
            "POST", path, body, cookies=self.cookies, headers={"X-CSRFToken": self.cookies["csrftoken"]}
        )
        assert answer.ok, answer.text
        self.cookies.update(answer.cookies)
        return answer

    def invite(self, site):
        table = self.post(site, "/jaipur/start/").headers["HX-Redirect"]
        return table, re.search(r'id="invitation" readonly value="[^#]+(#[^"]+)', self.get(site, table).text)[1]


def test_the_manuals_bot_plays_a_whole_game(server):
    program = re.search(r"```python\n(.*?)```", (ROOT / "docs/jaipur.md").read_text(), re.DOTALL)[1]
    command = [sys.executable, "-I", "-c", program, server.url, "easy"]
    printed = subprocess.check_output(command, env=os.environ | {"no_proxy": "*"}, text=True, timeout=300)
    mine, theirs, replay, game = re.fullmatch(
        r"(\d+) to (\d+)\. Replay: http://[^/]+(/jaipur(/games/\d+)/replay/)\n", printed
    ).groups()
    assert [player["total"] for player in server.call("GET", game)["result"]["players"]] == [int(mine), int(theirs)]
    assert server.request("GET", replay).ok


def test_more_bots_than_thinkers_all_move_once_with_nobody_polling_their_games(server):
    games = [server.call("POST", "/games", {"name": "x", "opponent": "hard", "botSeat": 0})["id"] for _ in range(6)]
    wait_for(lambda: server.request("GET", "/jaipur/").text.count("Hard bot · 1 move played") == 6)
    assert [len(server.call("GET", f"/games/{game}/history")) for game in games] == [1] * 6


def test_after_a_crash_each_bot_moves_once():
    with new_server(workers=2) as site:
        games = [
            f"/games/{site.call('POST', '/games', {'name': name, 'opponent': 'hard'})['id']}"
            for name in ("unanswered", "thinking")
        ]
        site.call("POST", f"{games[1]}/players/0/take-camels")
        site.kill()
        site.manage("shell", "-c", MOVE_WITHOUT_ANSWER)
        site.start()
        for game in games:
            wait_for(lambda game=game: site.call("GET", f"{game}/players/0")["currentPlayerIndex"] == 0)
            assert [move["playerIndex"] for move in site.call("GET", f"{game}/history")] == [0, 1]
        assert "Traceback" not in site.log


def test_seats_and_invitations_work_on_a_second_server_and_after_a_restore_under_another_key(server, tmp_path):
    host, friend, latecomer = Player(), Player(), Player()
    (table, invitation), (_, unanswered) = host.invite(server), host.invite(server)
    shared = {
        name: value for name, value in server.environment.items() if name in ("DATABASE_URL", "LUDOTHEQUE_DATA_DIR")
    }
    twin = Server(tmp_path, LUDOTHEQUE_SECRET_KEY="t" * 50, **shared)
    try:
        twin.start()
        seat = friend.post(twin, "/jaipur/join/", {"fragment": invitation, "accept": True}).json()["table"]
        host.post(twin, f"{table}play/?market=camel")
        assert friend.get(server, f"{seat}state/").json()["myTurn"]
    finally:
        twin.kill()

    server.manage("backup", tmp_path / "backup.zip")
    with new_server(start=False, LUDOTHEQUE_SECRET_KEY="r" * 50) as restored:
        restored.manage("restore", tmp_path / "backup.zip")
        restored.start()
        friend.post(restored, f"{seat}resign/")
        assert host.get(restored, f"{table}state/").json()["status"] == "You won"
        assert latecomer.get(
            restored,
            latecomer.post(restored, "/jaipur/join/", {"fragment": unanswered, "accept": True}).json()["table"],
        ).ok
        assert latecomer.get(restored, table).status_code == 403
        logs = server.log + twin.log + restored.log
    tokens = [cookie.value for player in (host, friend) for cookie in player.cookies] + [invitation.partition(".")[2]]
    assert [token for token in tokens if token in logs] == []

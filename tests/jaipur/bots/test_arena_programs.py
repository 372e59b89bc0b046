"""Programs in the arena: what they are told, how they lose, and what they leave."""

import json
import os
import re
import signal
import subprocess
from pathlib import Path
from random import Random
from threading import Event

import pytest
from django.core.management import CommandError, call_command

from club.arena.commands import read_command
from club.arena.programs import Program
from club.arena.referee import Contest, Pairing, Player, play_game
from jaipur import rules
from jaipur.arena import Jaipur, Table
from jaipur.services.turns import make_deal_generator
from tests.jaipur.rules.tables import play_random_round
from tests.servers import ROOT, Server, wait_for

STARTER = re.search(r"^```python\n(.*?)^```", (ROOT / "docs/arena.md").read_text(), re.M | re.S)[1]
PATIENT = ["--move-seconds", "60"]
# Its children are one that stays in its group, and one that leaves it.
LEAVES_CHILDREN = """
sleep 600 & first=$!
setsid sleep 600 &
echo $$ $first $! >> pids
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bot.py").write_text(STARTER)


@pytest.fixture
def run(capsys):
    def run(*arguments):
        call_command(*arguments)
        return capsys.readouterr()

    return run


def play_script(script, **options):
    Path("bot.sh").write_text(script)
    contest = Contest(Jaipur(), [Player("bot", read_command("sh bot.sh")), Player("easy")], 1, **options)
    return play_game(contest, Pairing(0, (0, 1)), Event())


def list_pids():
    return Path("pids").read_text().split() if Path("pids").exists() else []


def list_survivors():
    return [pid for pid in list_pids() if Path("/proc", pid).exists()]


def test_the_manuals_bot_beats_random_play_whatever_the_parallelism(run):
    alone, together = (
        json.loads(run("jaipur_arena", "bot.py", "random", "--games=4", "--json", "--jobs", jobs, *PATIENT).out)
        for jobs in "13"
    )
    assert alone == together
    assert [(row["name"], row["wins"], row["faults"]) for row in alone["standings"]] == [
        ("bot.py", 4, 0),
        ("random", 0, 0),
    ]


def test_a_program_is_told_exactly_what_the_api_tells(api):
    game = api.call(201, "POST", "/games", {"name": "Arena", "seed": 5})["id"]
    table, generator = Table(rules.deal(make_deal_generator(5, 1)), limits_exchanges=True), Random(0)
    while table.get_result() is None:
        seat, told = f"/games/{game}/players/{table.get_turn()}", json.loads(json.dumps(table.describe()))
        assert told == {
            "view": api.call(200, "GET", seat) | {"id": 1},
            "history": api.call(200, "GET", f"/games/{game}/history"),
            "moves": api.call(200, "GET", f"{seat}/moves"),
        }
        move = table.choose_move("easy", generator)
        table.play(move)
        api.call(200, "POST", f"{seat}/{move['action']}", move)
    assert {played["action"] for played in table.history} == {"take-good", "take-camels", "exchange", "sell"}
    assert any("bonusPile" in played for played in table.history)


def test_the_seed_reaches_no_program():
    play_script('env > told; echo "$0 $@" >> told; head -n 1 > line', seed=918273645, move_seconds=60)
    assert "918273645" not in Path("told").read_text() + Path("line").read_text()
    assert list(json.loads(Path("line").read_text())) == ["view", "history", "moves", "seconds"]


@pytest.mark.parametrize(
    ("answer", "cause", "words"),
    [
        ('{"action": "sell", "good": "leather", "count": 9}', "illegal", "NOT_IN_HAND"),
        ('{"action": "sell"}', "malformed", "needs “good”"),
        ('{"move": 0}', "malformed", "is not a move"),
    ],
)
def test_a_refused_move_loses_and_says_why(answer, cause, words):
    record = play_script(f"echo oops >&2; echo '{answer}'", move_seconds=60)
    assert (record.loser, record.forfeit.cause, record.forfeit.stderr) == (0, cause, "oops")
    assert answer in record.forfeit.description
    assert words in record.forfeit.description


def test_answers_have_the_apis_tolerance_and_resigning_is_no_fault():
    script = """echo '{"action": " Take-Camels", "why": 1}'; echo '{"action": "resign"}'"""
    record = play_script(script, move_seconds=60)
    assert (record.loser, record.forfeit, record.replay["moves"][0]) == (0, None, {"action": "take-camels"})


def test_only_the_first_move_has_the_time_to_start():
    record = play_script(
        """sleep 0.2; echo '{"action": "take-camels"}'; sleep 600""", move_seconds=0.05, start_seconds=60
    )
    assert (record.forfeit.description, len(record.replay["moves"])) == ("gave no answer within 0.05 s.", 3)


def test_a_seventh_exchange_is_neither_offered_nor_accepted(monkeypatch):
    def exchange(program, turn, seconds):
        offered.append([move for move in turn["moves"] if move["action"] == "exchange"])
        return offered[-1][0] if offered[-1] else rules.write_move(list_exchanges(table.position)[0])

    def list_exchanges(position):
        moves = rules.legal_moves(rules.build_knowledge(position, position.turn))
        return [move for move in moves if isinstance(move, rules.Exchange)]

    def can_go_on(position):
        for _ in range(13):
            if not (moves := list_exchanges(position)):
                return False
            position, _ = rules.apply(position, position.turn, moves[0])
        return True

    start = next(position for position, *_ in play_random_round(0) if can_go_on(position))
    offered, table = [], Table(start, limits_exchanges=True)
    monkeypatch.setattr(Program, "ask", exchange)
    monkeypatch.setattr(Jaipur, "deal", lambda *_, has_program: table if has_program else None)
    player = Player("bot", read_command("true"))
    record = play_game(Contest(Jaipur(), [player, player], 1), Pairing(0, (0, 1)), Event())
    assert [bool(moves) for moves in offered] == [True] * 12 + [False]
    assert "TOO_MANY_EXCHANGES" in record.forfeit.description


@pytest.mark.parametrize("bot", Jaipur.bots)
def test_the_built_in_bots_keep_that_limit_too(bot, monkeypatch):
    def list_actions():
        tables = [Table(position, limits_exchanges=True, iterations=0) for position in positions]
        return {table.choose_move(bot, Random(0))["action"] for table in tables}

    positions = [
        position._replace(exchanges_in_a_row=0) for position, *_ in play_random_round(0) if not position.ending
    ]
    positions = positions[:30]
    assert "exchange" in list_actions()
    monkeypatch.setattr(rules, "may_exchange", lambda actions: False)
    assert "exchange" not in list_actions()


def test_a_fault_is_reported_leaves_no_process_and_can_be_replayed(run, api, client):
    Path("my bots").mkdir()
    Path("my bots/bot.sh").write_text(
        LEAVES_CHILDREN + """echo '{"action": "take-camels"}'; echo oops >&2; echo "<b>" """
    )
    printed = run("jaipur_arena", "sh my bots/bot.sh", "easy", "--games=2", *PATIENT)
    assert (len(set(list_pids())), list_survivors()) == (6, [])
    assert "Game 1: sh my bots/bot.sh wrote “<b>”" in printed.err
    assert "Its stderr ended with:\n    oops" in printed.err
    assert "sh my bots/bot.sh lost 2 by fault" in printed.out

    address, name = run(*printed.out.splitlines()[-1].split()[1:]).out.strip().split("\t")
    assert name == "sh my bots\N{DIVISION SLASH}bot.sh against easy (malformed)"
    assert name in client.get(address.removeprefix("http://127.0.0.1:8080")).text
    steps = api.call(200, "GET", f"/games/{address.split('/')[-3]}/replay")
    assert steps[0]["deck"] == list(rules.deal(Random("arena deal 0 0")).deck)
    assert [(step["move"]["playerIndex"], step["move"]["action"]) for step in steps[1::2]] == [
        (0, "take-camels"),
        (0, "resign"),
    ]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda saved: saved.update(game="chess"), "not a game that jaipur_arena saved"),
        (lambda saved: saved.pop("deal"), "damaged"),
        (lambda saved: saved.update(moves=[3]), "damaged"),
        (lambda saved: saved["deal"].update(deck="ddd"), "deal is not one of Jaipur"),
        (lambda saved: saved["deal"].update(turn=0.0), "deal is not one of Jaipur"),
        (lambda saved: saved.update(moves=[]), "stop before the end"),
        (lambda saved: saved.update(moves=saved["moves"] * 2), "game is over"),
    ],
)
def test_a_damaged_file_is_named_and_nothing_is_stored(api, damage, cause):
    table = Jaipur().deal(Random(0), has_program=True)
    table.forfeit()
    saved = {"game": "jaipur", **table.dump()}
    Path("a.json").write_text(json.dumps(saved))
    damage(saved)
    Path("b.json").write_text(json.dumps(saved))
    with pytest.raises(CommandError, match=rf"b\.json: .*{cause}"):
        call_command("jaipur_replay", ".")
    assert api.call(200, "GET", "/games?status=all") == []


@pytest.mark.parametrize(("stop", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_no_process_outlives_a_stopped_arena(tmp_path, stop, code):
    (tmp_path / "bot.sh").write_text(f"cd '{tmp_path}'{LEAVES_CHILDREN}wait")
    site = Server(tmp_path)
    arguments = ["jaipur_arena", f"sh '{tmp_path}/bot.sh'", "easy", "--jobs=2", "--move-seconds=600"]
    # Tests that a shell runs in the background would pass on that they ignore SIGINT.
    options = {"start_new_session": True, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with site.spawn(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options) as arena:
        try:
            wait_for(lambda: len(list_pids()) == 6)
        finally:
            os.killpg(arena.pid, stop)
        # The workers share its stderr, so this waits for them too.
        _, errors = arena.communicate(timeout=60)
    assert (arena.returncode, list_survivors()) == (code, [])
    assert "Traceback" not in str(errors)

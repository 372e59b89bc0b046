import json
import signal
from itertools import islice
from threading import Event

import pytest
from django.core.management import CommandError, call_command

from club.arena import workers
from club.arena.games import Result
from club.arena.referee import Record, play_game
from jaipur.bots import arena
from tests.servers import Server


@pytest.fixture
def run(capsys, monkeypatch):
    """The games are played in the test's process. `test_arena_programs.py` has the real workers."""
    monkeypatch.setattr(
        workers,
        "play_contest",
        lambda contest, jobs: (play_game(contest, pairing, Event()) for pairing in workers.list_pairings(contest)),
    )

    def run(*arguments):
        call_command("jaipur_arena", *arguments)
        return capsys.readouterr()

    return run


def test_it_prints_the_first_bots_win_rate_with_its_interval(run, monkeypatch):
    games = [arena.Game(1, 12), arena.Game(1, 3), arena.Game(1, 8), arena.Game(0, -9)]
    games += [arena.Game(0, -1), arena.Game(1, 5), arena.Game(0, -4), arena.Game(0, -2)]

    def play_contest(contest, jobs):
        for pairing, game in zip(workers.list_pairings(contest), games * 25, strict=True):
            seat = pairing.seats.index(0)
            points = (0, game.margin) if seat else (game.margin, 0)
            yield Record(pairing, Result(seat if game.share else 1 - seat, points), None, {})

    monkeypatch.setattr(workers, "play_contest", play_contest)
    assert run("easy", "greedy", "--games", "200").out.splitlines() == [
        "easy against greedy, 200 games: 100 won, 0 drawn, 100 lost",
        "Win rate: 50.0% (95% interval: 43.1% to 56.9%)",
        "Average margin: +1.5 points",
    ]


def test_progress_goes_beside_the_result_and_can_be_silenced(run):
    assert "4/4" in run("greedy", "random", "--games", "4").err
    assert not run("greedy", "random", "--games", "4", "--verbosity", "0").err.strip()


def test_names_take_any_case_and_an_odd_number_of_games_is_rounded_up(run):
    assert run("Random", "GREEDY", "--games", "3").out.startswith("random against greedy, 4 games: 0 won, 0 drawn, 4")


def test_the_seed_and_the_iterations_fix_the_result(run):
    first, again, other_deals, searching = (
        run("hard", "easy", "--games", "2", "--seed", seed, "--iterations", iterations).out
        for seed, iterations in ("10", "10", "20", "11")
    )
    assert first == again
    assert first not in (other_deals, searching)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["easy"], "required: B"),
        (["easy", "expert"], "invalid choice: 'expert'.*random.*greedy.*easy.*medium.*hard"),
        (["easy", "hard", "--games", "0"], "“0” is not a whole number from 1"),
        (["easy", "hard", "--games", "many"], "“many” is not a whole number"),
        (["easy", "hard", "--iterations", "-1"], "“-1” is not a whole number of at least 0"),
        (["easy", "hard", "bot.py"], "“bot.py” cannot start: there is no file or command"),
        (["easy", "hard", "--move-seconds", "nan"], "“nan” is not a number of seconds"),
    ],
)
def test_a_bad_argument_is_named(run, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        run(*arguments)


@pytest.mark.parametrize(("finished", "counted"), [(0, 0), (1, 0), (4, 4), (5, 4)])
def test_ctrl_c_reports_the_whole_pairs_played_so_far(run, capsys, monkeypatch, finished, counted):
    expected = run("easy", "greedy", "--games", str(counted)).out if counted else ""
    play_contest = workers.play_contest

    def interrupted(*arguments):
        yield from islice(play_contest(*arguments), finished)
        raise KeyboardInterrupt

    monkeypatch.setattr(workers, "play_contest", interrupted)
    with pytest.raises(CommandError, match=f"Stopped after {counted} of 100 games") as raised:
        run("easy", "greedy")
    assert raised.value.returncode == 128 + signal.SIGINT
    assert capsys.readouterr().out == expected


def test_it_runs_without_making_a_database(tmp_path):
    unstarted = Server(tmp_path)
    assert "Win rate: 100.0%" in unstarted.manage("jaipur_arena", "greedy", "random", "--games", 2).stdout
    assert not list(unstarted.data.glob("*.sqlite3"))


def test_two_bots_play_the_games_that_they_play_as_functions(run):
    expected = arena.compute_standing(
        list(arena.play_paired_games(*map(arena.get_contender, ["greedy", "easy"]), 3, 7))
    )
    report = json.loads(run("greedy", "easy", "--games", "6", "--seed", "7", "--json").out)
    assert report["pairs"][0] == {"player": 0, "opponent": 1} | expected._asdict()


def test_a_round_robin_ranks_the_players_and_crosses_their_duels(run):
    arguments = ["random", "greedy", "easy", "--games", "6"]
    report = json.loads(run(*arguments, "--json").out)
    duel = json.loads(run(*arguments[1:], "--json").out)["pairs"][0]
    assert duel | {"player": 1, "opponent": 2} in report["pairs"]
    assert [row["wins"] + row["draws"] + row["losses"] for row in report["standings"]] == [12] * 3

    title, header, *rows = (line.split() for line in run(*arguments).out.splitlines())
    assert (title, header[-3:]) == (["3", "players,", "18", "games"], ["1", "2", "3"])
    assert [row[1] for row in rows] == [row["name"] for row in report["standings"]]
    assert (rows[2][:5], rows[2][-3:]) == (["3", "random", "0", "0", "12"], ["0%", "0%", "-"])
    greedy, easy = (next(row for row in rows if row[1] == name) for name in ("greedy", "easy"))
    assert greedy[-4 + int(easy[0])] == f"{duel['rate']:.0%}"


def test_the_losses_of_bots_are_saved_on_request_and_no_run_overwrites_another(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("random", "greedy", "--games", "2")
    assert not list(tmp_path.iterdir())
    monkeypatch.setattr("club.arena.saving.LOSSES_KEPT", 3)
    for _ in range(2):
        run("random", "greedy", "--games", "4", "--save", "kept")
    assert sorted(path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.json")) == [
        f"kept/{folder}/00{number}-random.json" for folder in (1, 2) for number in (1, 2, 3)
    ]


def test_a_folder_that_cannot_be_written_costs_no_result(run, tmp_path):
    (tmp_path / "file").touch()
    printed = run("random", "greedy", "--games", "4", "--save", str(tmp_path / "file"))
    assert printed.err.count("Lost games cannot be saved") == 1
    assert "4 games: 0 won" in printed.out

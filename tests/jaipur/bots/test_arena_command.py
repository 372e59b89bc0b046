import signal
from itertools import islice

import pytest
from django.core.management import CommandError, call_command

from jaipur.bots import arena
from tests.servers import Server


@pytest.fixture
def run(capsys):
    def run(*arguments):
        call_command("jaipur_arena", *arguments)
        return capsys.readouterr()

    return run


def test_it_prints_the_first_bots_win_rate_with_its_interval(run, monkeypatch):
    games = [arena.Game(1, 12), arena.Game(1, 3), arena.Game(1, 8), arena.Game(0, -9)]
    games += [arena.Game(0, -1), arena.Game(1, 5), arena.Game(0, -4), arena.Game(0, -2)]
    monkeypatch.setattr(arena, "play_paired_games", lambda *_: games * 25)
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
    ],
)
def test_a_bad_argument_is_named(run, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        run(*arguments)


@pytest.mark.parametrize(("finished", "counted"), [(0, 0), (1, 0), (4, 4), (5, 4)])
def test_ctrl_c_reports_the_whole_pairs_played_so_far(run, capsys, monkeypatch, finished, counted):
    expected = run("easy", "greedy", "--games", str(counted)).out if counted else ""
    play_paired_games = arena.play_paired_games

    def interrupted(*arguments):
        yield from islice(play_paired_games(*arguments), finished)
        raise KeyboardInterrupt

    monkeypatch.setattr(arena, "play_paired_games", interrupted)
    with pytest.raises(CommandError, match=f"Stopped after {counted} of 100 games") as raised:
        run("easy", "greedy")
    assert raised.value.returncode == 128 + signal.SIGINT
    assert capsys.readouterr().out == expected


def test_it_runs_without_making_a_database(tmp_path):
    unstarted = Server(tmp_path)
    assert "Win rate: 100.0%" in unstarted.manage("jaipur_arena", "greedy", "random", "--games", 2).stdout
    assert not list(unstarted.data.glob("*.sqlite3"))

import json
import pickle
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from core.plain.errors import Refusal
from mapeditor.samples import SAMPLES
from skirmish.playtests import dump_tally, load_tally, play_games, write_report
from skirmish.playtests.playing import arrange_starts
from skirmish.playtests.tallies import WIN_PARTS
from skirmish.rules import END
from tests.skirmish.drawing import draw_map

MILL, KEEP, CLOISTER = SAMPLES
FIELD = ".......... " * 3
MIRRORED = draw_map(f"{FIELD} 1..w..w..2 ...#ii#... .s.D..D.s. ...#..#... {FIELD}")
ARMOURY = draw_map(f"1sh....... {FIELD * 2} .......... .......... .........2")
FLAG_AT_HOME = draw_map(f"1.F......s {FIELD * 2} .......... .......... s........2")


def tally_wins(game_map, wins, games):
    empty = play_games(game_map, 0, range(0))
    return replace(empty, start_wins=tuple(WIN_PARTS * count for count in wins), lengths=(games,))


def test_a_mirrored_map_is_even():
    report = write_report(play_games(MIRRORED, 0, range(100)))
    assert report["even"]
    assert all(start["low"] < 0.5 < start["high"] for start in report["starts"])


@pytest.mark.parametrize("game_map", [ARMOURY, FLAG_AT_HOME])
def test_a_lopsided_map_is_not_and_its_starts_keep_their_order(game_map):
    report = write_report(play_games(replace(game_map, starts=game_map.starts[::-1]), 0, range(100)))
    assert not report["even"]
    assert report["starts"][0]["high"] < 0.5 < report["starts"][1]["low"]


def test_slices_add_up_to_the_whole_in_any_order_and_through_storage():
    first, second = play_games(KEEP, 5, range(3)), play_games(KEEP, 5, range(3, 8))
    stored = load_tally(json.loads(json.dumps(dump_tally(first))))
    assert pickle.loads(pickle.dumps(second)) + stored == play_games(KEEP, 5, range(8)) != play_games(KEEP, 6, range(8))
    with pytest.raises(ValueError, match="different maps"):
        first + play_games(MILL, 5, range(0))


def test_a_report_counts_every_game_and_a_teams_win_for_both_its_starts():
    report = write_report(play_games(KEEP, 0, range(8)))
    assert (report["games"], sum(length["games"] for length in report["lengths"]), report["fairShare"]) == (8, 8, 0.5)
    assert [sum(rate["winRate"] for rate in report[key]) for key in ("starts", "places")] == [2, 2]
    assert report["lengths"][0]["rounds"] <= report["medianRounds"] <= report["lengths"][-1]["rounds"]
    for key in ("walks", "fights"):
        marks = {KEEP.grid.rows[row][col] for row in range(15) for col in range(15) if report[key][row][col]}
        assert "." in marks
        assert "#" not in marks


def test_players_who_never_meet_share_the_win_at_the_limit(monkeypatch):
    monkeypatch.setattr("skirmish.playtests.playing.choose_easy_move", lambda *_: END)
    report = write_report(play_games(MILL, 0, range(2)))
    assert (report["limitShare"], [start["winRate"] for start in report["starts"]]) == (1, [0.5, 0.5])


def test_every_start_has_every_place_and_every_partner_equally_often():
    games = [arrange_starts(4, 0, number) for number in range(24)]
    assert len(set(games)) == 24
    assert all(sorted(places) == [0, 1, 2, 3] for places in zip(*games[:4], strict=True))


def test_six_intervals_seldom_call_an_even_map_uneven():
    generator, verdicts = Random(0), []
    for _ in range(300):
        wins = Counter(generator.choices(range(6), k=200))
        verdicts.append(write_report(tally_wins(CLOISTER, [wins[start] for start in range(6)], 200))["even"])
    assert verdicts.count(False) <= 0.07 * len(verdicts)


def test_two_starts_have_wilsons_interval():
    assert write_report(tally_wins(MILL, [81, 182], 263))["starts"][0] == {
        "winRate": 0.308,
        "low": 0.2553,
        "high": 0.3662,
    }


def test_no_games_show_nothing_and_an_invalid_map_is_refused():
    report = write_report(play_games(MILL, 0, range(0)))
    assert (report["games"], report["starts"][0], report["lengths"]) == (0, {"winRate": 0, "low": 0, "high": 1}, [])
    with pytest.raises(Refusal, match="needs at least 2 items"):
        play_games(replace(MILL, objects=()), 0, range(1))

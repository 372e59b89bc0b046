import json
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from mapeditor.rules import write_map
from skirmish.playtests import play_games, write_report
from tests.mapeditor.files.documents import export_files
from tests.servers import Server
from tests.skirmish.playtests.test_playtests import FLAG_AT_HOME, MILL


@pytest.fixture
def write(tmp_path):
    def write(body):
        path = tmp_path / "map.json"
        path.write_text(json.dumps(body))
        return path

    return write


def run(*arguments, output=None):
    output = output or StringIO()
    call_command("playtest_map", *arguments, stdout=output, stderr=StringIO())
    return output.getvalue()


def test_it_prints_the_report_with_neither_a_database_nor_a_data_folder(tmp_path, write):
    machine = Server(tmp_path)
    result = machine.manage("playtest_map", write(write_map(MILL)), "--games", "5", "--seed", "7", "--json")
    assert json.loads(result.stdout) == write_report(play_games(MILL, 7, range(5)))
    assert (result.stderr, machine.data.exists()) == ("", False)


@pytest.mark.parametrize("kind", ["tmx", "tmj"])
def test_a_tiled_map_plays_as_its_json_does(tmp_path, write, kind):
    for name, content in export_files(MILL, kind).items():
        (tmp_path / name).write_bytes(content)
    assert run(tmp_path / f"map.{kind}", "--games", "4") == run(write(write_map(MILL)), "--games", "4")


def test_an_uneven_map_fails_only_when_that_is_asked_for(write):
    path, output = write(write_map(replace(FLAG_AT_HOME, name=""))), StringIO()
    with pytest.raises(CommandError, match="the map is uneven") as failure:
        run(path, "--games", "20", "--require-even", output=output)
    assert (failure.value.returncode, output.getvalue()) == (3, run(path, "--games", "20"))
    assert output.getvalue().splitlines()[2:5] == [
        "    1    0       0    100.0% 83.9% to 100.0%  too strong",
        "    2    9       9      0.0%   0.0% to 16.1%  too weak",
        "Uneven: the fair share of 50.0% is outside an interval.",
    ]
    assert "Even, as far as" in run(write(write_map(MILL)), "--games", "4", "--require-even")


@pytest.mark.parametrize(
    ("body", "options", "cause"),
    [
        (write_map(replace(MILL, objects=(), starts=())), [], "(?s)START_POINTS.*NOT_ENOUGH_ITEMS"),
        ([write_map(MILL)] * 2, [], "there are 2 maps in it"),
        ({"grid": 3}, [], "MALFORMED"),
        (write_map(MILL), ["--games", "0"], "from 1 to 100000"),
        (write_map(MILL), ["--seed", "x"], "“x” is not a whole number"),
    ],
)
def test_a_refusal_names_its_cause(write, body, options, cause):
    with pytest.raises(CommandError, match=cause):
        run(write(body), *options)


def test_ctrl_c_prints_the_games_so_far(write, monkeypatch):
    def play_until_stopped(game_map, seed, numbers):
        if numbers.start == 4:
            raise KeyboardInterrupt
        return play_games(game_map, seed, numbers)

    monkeypatch.setattr("skirmish.management.commands.playtest_map.play_games", play_until_stopped)
    output = StringIO()
    with pytest.raises(CommandError, match="Stopped after 4 of 200 games"):
        run(write(write_map(MILL)), "--json", output=output)
    assert json.loads(output.getvalue())["games"] == 4

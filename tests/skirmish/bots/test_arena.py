import json
import re
from dataclasses import replace
from io import StringIO
from pathlib import Path
from random import Random

import pytest
from django.core.management import CommandError, call_command

from core.plain.errors import Refusal
from mapeditor.rules import Item, write_map
from mapeditor.samples import SAMPLES
from skirmish.arena import Skirmish, Table, load_table
from skirmish.models import Game
from skirmish.services.replays import import_game

MILL, KEEP, _ = SAMPLES
DOCS = Path(__file__).parents[3] / "docs"


def read_example(page):
    return re.findall(r"^```python\n(.*?)^```", (DOCS / page).read_text(), re.M | re.S)[-1]


def run(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output, stderr=StringIO())
    return output.getvalue()


def play(table, moves=10_000):
    generator = Random(0)
    while table.get_result() is None and len(table.moves) < moves:
        table.play(table.choose_move("easy", generator))
    return table


@pytest.mark.django_db
def test_a_program_reads_what_the_api_gives(client):
    table = play(Table(KEEP, 3), moves=24)
    address = f"/api/skirmishes/{import_game(name='Arena', game_map=KEEP, seed=3, moves=table.moves).pk}"
    assert any("dice" in move for move in table.history)
    assert json.loads(json.dumps(table.describe())) == {
        "view": client.get(address).json() | {"id": 1},
        "history": client.get(f"{address}/history").json(),
        "moves": client.get(f"{address}/players/{table.get_turn()}/moves").json(),
    }


@pytest.mark.django_db
def test_a_program_plays_on_a_map_file_and_its_lost_games_can_be_replayed(tmp_path, client):
    program, map_file, lost = tmp_path / "bot.py", tmp_path / "keep.json", tmp_path / "lost"
    program.write_text(read_example("arena.md"))
    map_file.write_text(json.dumps(write_map(KEEP)))
    options = ["--map", map_file, "--games", "2", "--jobs", "1", "--save", lost, "--move-seconds", "60", "--json"]
    report = json.loads(run("skirmish_arena", str(program), "hard", *options))
    assert [(game["winnerIndex"], game["fault"]) for game in report["games"]] == [(1, None), (0, None)]
    lines = run("skirmish_replay", lost, "--url", "/").splitlines()
    assert [client.get(line.split("\t")[0]).status_code for line in lines] == [200, 200]
    games = Game.objects.order_by("pk")
    assert [(game.map_name, game.position.winners) for game in games] == [(KEEP.name, (1,)), (KEEP.name, (0,))]


def test_the_manuals_game_between_two_bots_has_a_winner():
    names = {}
    exec(read_example("skirmish-bots.md"), names)
    assert len(names["position"].winners) == 1


def test_a_sample_is_named_in_any_case_and_a_missing_file_is_refused():
    assert "2 games: 2 won" in run("skirmish_arena", "easy", "random", "--map", "winter keep", "--games=2", "--jobs=1")
    with pytest.raises(CommandError, match="UNREADABLE"):
        run("skirmish_arena", "easy", "random", "--map", "Summer Keep")


def test_a_forfeit_loses_and_a_saved_game_leaves_out_the_items_pictures():
    objects = [Item.from_fields(item.cell, item.fields | {"image": "x" * 10**6}) for item in MILL.objects]
    table = Skirmish(replace(MILL, objects=tuple(objects))).deal(Random(0), has_program=True)
    seat = table.get_turn()
    table.forfeit()
    saved = json.dumps(table.dump())
    assert (table.get_result().winner, len(saved) < 50_000) == (1 - seat, True)
    assert load_table(json.loads(saved)).position == table.position


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"rules": 0}, "today's rules"),
        ({"seed": "3"}, "seed or its map"),
        ({"seed": 2**70}, "seed or its map"),
        ({"map": None}, "seed or its map"),
        ({"map": write_map(replace(MILL, objects=()))}, "cannot be played"),
        ({"moves": [3]}, "moves are damaged"),
        ({"moves": [{"action": "walk", "row": 0, "col": 3}]}, "A wall"),
        ({"moves": []}, "stop before the end"),
    ],
)
def test_a_damaged_game_is_refused(damage, cause):
    with pytest.raises(Refusal, match=cause):
        load_table(Table(MILL, 3).dump() | damage)

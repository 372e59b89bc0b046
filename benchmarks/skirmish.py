"""Skirmish: how its games go, its bots, and its playtests. It takes about twenty minutes of one core.

`python -m benchmarks.skirmish PART...` runs some of the parts. No clock bounds a bot, so only `speed` depends on load.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import correlation, fmean, median

from benchmarks.report import Figure
from club.arena.standings import compute_interval
from mapeditor.rules import GameMap, Grid, Mode, measure_fairness, write_map
from mapeditor.samples import SAMPLES
from skirmish.bots import Level, plan_moves
from skirmish.playtests import play_games, write_report
from skirmish.rules import Effect, Ending, Item, Position, apply, draw_position, list_legal_moves
from tests.skirmish.drawing import generate_map

MILL, KEEP, CLOISTER = SAMPLES
# Each table has its map, its seats, and its games with easy bots and with hard ones.
TABLES = [
    (MILL, 2, 600, 300),
    (KEEP, 4, 400, 150),
    (KEEP, 2, 300, 100),
    (CLOISTER, 6, 360, 360),
    (CLOISTER, 3, 100, 150),
]


def play(position: Position, bots: Sequence[str], generator: Random, turns: list[float] | None = None) -> Position:
    """Play to the end, and add to `turns` the processor time of each turn."""
    while not position.ending:
        seat, started = position.turn, time.process_time()
        while position.turn == seat and not position.ending:
            if bots[seat] == "random":
                moves = [generator.choice(list_legal_moves(position))]
            else:
                moves = plan_moves(Level(bots[seat]), position, generator)
            for move in moves:
                position, _ = apply(position, seat, move, generator)
        if turns is not None:
            turns.append(time.process_time() - started)
    return position


def deal(game_map: GameMap, seats: int, games: int) -> Iterator[tuple[Position, Random]]:
    for number in range(games):
        generator = Random(f"benchmark {number}")
        yield draw_position(game_map, seats, generator), generator


def get_share(position: Position, seat: int) -> float:
    return (seat in position.winners) / len({position.players[winner].team for winner in position.winners})


def report_wins(work: str, ends: Sequence[Position], **target: float) -> Figure:
    rate = fmean(get_share(end, 0) for end in ends)
    low, high = compute_interval(rate, len(ends))
    return Figure(work, 100 * rate, "% won", detail=f"{len(ends)} games, {low:.1%} to {high:.1%}", **target)


def measure_tables() -> Iterator[Figure]:
    for game_map, seats, *counts in TABLES:
        for level, games in zip(Level, counts, strict=True):
            ends = [play(position, [level] * seats, dice) for position, dice in deal(game_map, seats, games)]
            work, sides = f"{game_map.name}, {seats} {level}", 2 if game_map.played_as is Mode.CTF else seats
            places = [sides * fmean(get_share(end, end.order[place]) for end in ends) for place in range(seats)]
            shown = " ".join(f"{place:.2f}" for place in places)
            yield Figure(f"{work}: median", median(end.round for end in ends), "rounds", 10, 30, f"{games} games")
            yield Figure(f"{work}: limit", 100 * fmean(end.ending is Ending.LIMIT for end in ends), "%", at_most=5)
            yield Figure(f"{work}: best place", max(places), "× fair", at_most=1.25, detail=shown)


def measure_items() -> Iterator[Figure]:
    """Give one of two players an item, on a map that has no other."""
    for game_map, level, games in [(MILL, Level.EASY, 300), (MILL, Level.HARD, 80), (KEEP, Level.EASY, 200)]:
        for effect in Effect:
            ends = []
            for position, dice in deal(game_map, 2, games):
                holder = position.players[0]._replace(items=(Item(effect),))
                ends.append(play(position.with_player(0, holder)._replace(items={}), [level] * 2, dice))
            yield report_wins(f"{game_map.name}, {level}, with the {effect}", ends, at_most=75)


def measure_duels() -> Iterator[Figure]:
    for bots, target in [(("easy", "random"), 95), (("hard", "easy"), 70)]:
        for game_map in SAMPLES:
            ends = [play(position, bots, dice) for position, dice in deal(game_map, 2, 100)]
            yield report_wins(f"{game_map.name}: {bots[0]} against {bots[1]}", ends, at_least=target)
        generator = Random("duels")
        maps = [generate_map(generator, 10, mode) for mode in Mode for _ in range(100)]
        ends = [play(draw_position(game_map, 2, generator), bots, generator) for game_map in maps]
        yield report_wins(f"Generated maps: {bots[0]} against {bots[1]}", ends, at_least=target)


def measure_speed() -> Iterator[Figure]:
    rink = replace(CLOISTER, name="A rink", grid=Grid(("i" * 20,) * 20))
    rooms = replace(CLOISTER, name="Rooms of ice", grid=Grid(tuple(map(_freeze, CLOISTER.grid.rows))))
    for game_map in (CLOISTER, rink, rooms):
        turns: list[float] = []
        for position, dice in deal(game_map, 6, 2):
            play(position, [Level.HARD] * 6, dice, turns)
        detail = f"{len(turns)} turns, mean {1000 * fmean(turns):.0f} ms"
        yield Figure(f"{game_map.name}: hard's slowest turn", 1000 * max(turns), "ms", at_most=500, detail=detail)
    with tempfile.TemporaryDirectory() as folder:
        for game_map in SAMPLES:
            path = Path(folder, "map.json")
            path.write_text(json.dumps(write_map(game_map)))
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            command = [sys.executable, "manage.py", "playtest_map", path, "--json"]
            rounds = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["medianRounds"]
            spent = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
            target = 5 if game_map is MILL else None
            yield Figure(f"playtest_map of {game_map.name}", spent, "s", at_most=target, detail=f"{rounds} rounds")


def _freeze(row: str) -> str:
    return row.replace(".", "i").replace("w", "i")


def measure_balance() -> Iterator[Figure]:
    """Compare the editor's `balance` with a playtest of 100 games, on generated 10×10 maps."""
    for mode in Mode:
        generator, results = Random(f"balance {mode}"), []
        for _ in range(40):
            game_map = generate_map(generator, 10, mode)
            report = write_report(play_games(game_map, 0, range(100)))
            stronger = max(start["winRate"] for start in report["starts"])
            results.append((measure_fairness(game_map).balance, stronger, report["even"]))
        balances, rates, _ = zip(*results, strict=True)
        yield Figure(f"{mode}: balance against the stronger start's win rate", correlation(balances, rates), "r")
        for name, low, high in [("under 60%", 0, 0.6), ("60% to 80%", 0.6, 0.8), ("from 80%", 0.8, 2)]:
            if band := [result for result in results if low <= result[0] < high]:
                detail = f"{sum(not even for _, _, even in band)} of {len(band)} maps uneven"
                rate = 100 * fmean(rate for _, rate, _ in band)
                yield Figure(f"{mode}, balance {name}: the stronger start", rate, "% won", detail=detail)


PARTS = {
    "tables": measure_tables,
    "items": measure_items,
    "duels": measure_duels,
    "speed": measure_speed,
    "balance": measure_balance,
}


def measure(parts: Sequence[str] = tuple(PARTS)) -> Iterator[Figure]:
    for part in parts:
        yield from PARTS[part]()


if __name__ == "__main__":
    for figure in measure(sys.argv[1:] or tuple(PARTS)):
        print(f"{figure.work}: {figure.value:.3g} {figure.unit}", figure.detail, "" if figure.met else "MISSED")

from collections.abc import Mapping
from typing import Any

from club.management.replays import ReplayCommand
from skirmish.arena import Skirmish, Table, load_table
from skirmish.services.replays import import_game


class Command(ReplayCommand[Table]):
    help = "Store games that skirmish_arena saved as finished open games, and print the address of each one's replay."
    label = Skirmish.label

    def load_table(self, saved: Mapping[str, Any]) -> Table:
        return load_table(saved)

    def store(self, name: str, table: Table) -> int:
        return import_game(name=name, game_map=table.game_map, seed=table.seed, moves=table.moves).pk

from collections.abc import Mapping
from typing import Any

from club.management.replays import ReplayCommand
from jaipur.arena import Jaipur, Table, load_table
from jaipur.services.replays import import_game


class Command(ReplayCommand[Table]):
    help = "Store games that jaipur_arena saved as finished open games, and print the address of each one's replay."
    label = Jaipur.label

    def load_table(self, saved: Mapping[str, Any]) -> Table:
        return load_table(saved)

    def store(self, name: str, table: Table) -> int:
        return import_game(name=name, deal=table.deal, moves=table.moves).pk

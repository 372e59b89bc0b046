"""Lost games, kept as files that the game's own command turns into replays."""

import json
import re
from collections import Counter
from itertools import count
from pathlib import Path
from typing import Any

from club.arena.referee import Contest, Record
from core.plain.errors import Refusal
from core.plain.jsontext import read_json
from core.plain.values import NAME_LENGTH, quote_value, read_name

LOSSES_KEPT = 20
_FILE_BYTES = 1_000_000


class LostGames:
    """The losses of one run: for each player, the first `LOSSES_KEPT` by fault and as many others.

    Those of programs are kept or, if only built-in bots play, those of the first one.
    """

    def __init__(self, contest: Contest, parent: Path) -> None:
        self.contest, self.parent = contest, parent
        self.players = {index for index, player in enumerate(contest.players) if player.command} or {0}
        self.folder: Path | None = None
        self.counts: Counter[tuple[int, bool]] = Counter()

    def save(self, number: int, record: Record) -> Path | None:
        """Write the game's file if it is one to keep, and return its path."""
        loser = record.loser
        if loser is None or loser not in self.players or self.counts[loser, bool(record.forfeit)] >= LOSSES_KEPT:
            return None
        self.counts[loser, bool(record.forfeit)] += 1
        self.folder = self.folder or _make_new_folder(self.parent)
        names = [self.contest.players[index].name for index in record.pairing.seats]
        title = " against ".join(quote_value(name, 35) for name in names)
        saved = {
            "game": self.contest.game.label,
            "name": f"{title} ({record.forfeit.cause})" if record.forfeit else title,
            "players": names,
            "fault": record.forfeit and record.forfeit._asdict(),
            **record.replay,
        }
        word = re.sub(r"\W+", "-", self.contest.players[loser].name, flags=re.ASCII)[-40:].strip("-")
        path = self.folder / f"{number:03}-{word or 'program'}.json"
        path.write_text(json.dumps(saved) + "\n")
        return path


def read_saved_game(path: Path, label: str) -> dict[str, Any]:
    """Return a file's JSON, whose `name` is fit for a game. The rest is for the game to check."""
    with path.open("rb") as file:
        data = file.read(_FILE_BYTES)
    try:
        saved = read_json(data)
    except Refusal as refusal:
        raise Refusal("INVALID_FILE", f"{path}: {refusal}") from None
    if not isinstance(saved, dict) or saved.get("game") != label:
        raise Refusal("INVALID_FILE", f"{path}: this is not a game that {label}_arena saved.")
    name = quote_value(saved.get("name", ""), NAME_LENGTH).replace("/", "\N{DIVISION SLASH}")
    return saved | {"name": read_name(name) or "Arena"}


def _make_new_folder(parent: Path) -> Path:
    """Give each run a folder of its own, so that none overwrites the games of another."""
    parent.mkdir(parents=True, exist_ok=True)
    numbers = count(1 + max((int(each.name) for each in parent.iterdir() if each.name.isdecimal()), default=0))
    while True:
        folder = parent / str(next(numbers))
        try:
            folder.mkdir()
        except FileExistsError:
            continue
        return folder

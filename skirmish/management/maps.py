"""The one map that a command is given to play on."""

from collections.abc import Callable
from pathlib import Path

from django.core.management import CommandError

from mapeditor.management import sources
from mapeditor.rules import GameMap, Problem
from skirmish.rules.setting_up import list_problems

HELP = "one map, as our JSON, TMX, TMJ or a zip"


def read_playable_map(path: Path, warn: Callable[[str], None]) -> GameMap:
    """Return the map in a file, or refuse it with all its problems."""
    found = sources.read_sources([path], warn)
    if len(found) > 1:
        raise CommandError(f"{path}: there are {len(found):,} maps in it. Give a file with one.")
    ((label, source),) = found.items()
    if isinstance(source, Problem):
        raise CommandError("\n".join(sources.format_problems(label, [source])))
    if problems := list_problems(source.game_map):
        raise CommandError("\n".join(["This map cannot be played.", *sources.format_problems(label, problems)]))
    return source.game_map

"""The maps in the files and folders that a command is given, and how their problems are printed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from core.plain.phrases import Phrase
from mapeditor import files
from mapeditor.rules import Malformed, Problem, verify
from mapeditor.submissions import Submission, read_submission

HELP = "our JSON (one map or a list), TMX, TMJ, a zip of one, or a folder of those"

_SUFFIXES = {".json", ".tmx", ".tmj", ".zip"}

Found = tuple[str, Submission | Problem]


def read_sources(paths: Iterable[Path], warn: Callable[[str], None]) -> dict[str, Submission | Problem]:
    """Each map, or why it cannot be read, under a label that says where it is. `warn` prints what is lost."""
    found: dict[str, Submission | Problem] = {}
    for path in paths:
        maps = list(_in_folder(path, warn) if path.is_dir() else _in_file(path, warn, named=True))
        found.update(maps or [(str(path), Problem("NO_MAP", Phrase("There is no map in it.")))])
    return found


def problems_of(found: Submission | Problem) -> list[Problem]:
    """All that can be told without the database."""
    return [found] if isinstance(found, Problem) else verify(found.game_map)


def problem_lines(label: str, problems: Sequence[Problem]) -> Iterator[str]:
    for code, message, cells in problems:
        yield f"{label}: {code}: {message}"
        if cells:
            yield "  cells (row, column): " + " ".join(f"({row}, {col})" for row, col in cells)


def _in_folder(folder: Path, warn: Callable[[str], None]) -> Iterator[Found]:
    for path in sorted(folder.rglob("*")):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.suffix.lower() in _SUFFIXES and not hidden and not path.is_dir():
            yield from _in_file(path, warn, named=False)


def _in_file(path: Path, warn: Callable[[str], None], *, named: bool) -> Iterator[Found]:
    try:
        documents = files.import_path(path)
    except OSError as error:
        yield str(path), Problem("UNREADABLE", Phrase("The file cannot be read: {cause}.", cause=error.strerror))
        return
    except Malformed as refusal:
        if named or not isinstance(refusal, files.NoMap):
            yield str(path), Problem.from_refusal(refusal)
        return
    for number, (document, warnings) in enumerate(documents, 1):
        label = f"{path}, map {number}" if len(documents) > 1 else str(path)
        for warning in warnings:
            warn(f"{label}: {warning.code}: {warning.message}")
        try:
            yield label, read_submission(document)
        except Malformed as refusal:
            yield label, Problem.from_refusal(refusal)

"""The maps in the files and folders that a command is given, and how their problems are printed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from core.plain.phrases import Phrase
from mapeditor import files
from mapeditor.rules import Malformed, Problem, verify
from mapeditor.submissions import Submission, read_submission

HELP = "our JSON (one map or a list), TMX, TMJ, a zip of one, or a folder of those"

_SUFFIXES = {".json", ".tmx", ".tmj", ".zip"}

LabelledSource = tuple[str, Submission | Problem]


def read_sources(paths: Iterable[Path], warn: Callable[[str], None]) -> dict[str, Submission | Problem]:
    """Return each map, or why it cannot be read, under a label that says where it is. `warn` prints what is lost."""
    sources: dict[str, Submission | Problem] = {}
    for path in paths:
        maps = list(_read_folder(path, warn) if path.is_dir() else _read_file(path, warn, required=True))
        sources.update(maps or [(str(path), Problem("NO_MAP", Phrase("There is no map in it.")))])
    return sources


def find_problems(source: Submission | Problem) -> list[Problem]:
    """Return the problems that can be found without the database."""
    return [source] if isinstance(source, Problem) else verify(source.game_map)


def format_problems(label: str, problems: Sequence[Problem]) -> Iterator[str]:
    for code, message, cells in problems:
        yield f"{label}: {code}: {message}"
        if cells:
            yield "  cells (row, column): " + " ".join(f"({row}, {col})" for row, col in cells)


def _read_folder(folder: Path, warn: Callable[[str], None]) -> Iterator[LabelledSource]:
    for path in sorted(folder.rglob("*")):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.suffix.lower() in _SUFFIXES and not hidden and not path.is_dir():
            yield from _read_file(path, warn, required=False)


def _read_file(path: Path, warn: Callable[[str], None], *, required: bool) -> Iterator[LabelledSource]:
    try:
        documents = files.import_path(path)
    except OSError as error:
        yield str(path), Problem("UNREADABLE", Phrase("The file cannot be read: {cause}.", cause=error.strerror))
        return
    except Malformed as refusal:
        if required or not isinstance(refusal, files.NoMap):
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

"""This module reads the students of a roster."""

from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

import httpx
from django.utils.text import slugify

from core.i18n import translate
from core.plain import limits
from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from core.plain.rosters import FIRST_NAME_TITLES, MAX_STUDENTS, NAME_TITLES, join_name
from core.plain.spreadsheets import Row, read_rows
from core.plain.values import NAME_LENGTH
from grader.engine import read_url
from grader.engine.text import make_printable

COLUMNS = {
    "name": (*NAME_TITLES, "team", "équipe"),
    "first name": FIRST_NAME_TITLES,
    "url": ("url", "server url", "url du serveur", "server", "serveur", "address", "adresse", "link", "lien", "port"),
    "command": ("command", "commande"),
    "folder": ("folder", "dossier", "directory", "répertoire"),
}
# The index has the first of these names, and Windows keeps the others for devices.
RESERVED_STEMS = {"index", "con", "prn", "aux", "nul", *(f"{kind}{n}" for kind in ("com", "lpt") for n in range(10))}


@dataclass(frozen=True)
class Student:
    name: str
    url: str
    report: str  # This file name is safe on every system, and no other student has it.
    command: str
    folder: Path

    @property
    def address(self) -> tuple[str, int]:
        url = httpx.URL(self.url)
        return url.raw_host.decode(), url.port or (443 if url.scheme == "https" else 80)


def read_roster(path: Path) -> list[Student]:
    """Return every student, or raise one refusal that lists every bad row."""
    try:
        rows = _read_file(path)
    except Refusal as refusal:
        raise _build_refusal(Phrase("{file}: {reason}", file=path, reason=refusal.description)) from None
    students, faults, stems = [], [], set(RESERVED_STEMS)
    for row in rows:
        try:
            students.append(_read_student(row, path.parent, stems))
        except Refusal as refusal:
            fault = Phrase("Line {line}: {reason}", line=row.line, reason=refusal.description)
            faults.append(make_printable(translate(fault)))
    if faults:
        heading = translate(Phrase("Nothing was graded. Correct these rows of {file}:", file=path))
        raise _build_refusal("\n  ".join([heading, *faults]))
    return students


def _read_file(path: Path) -> list[Row]:
    with path.open("rb") as file:
        content = file.read(limits.BODY_BYTES + 1)
    if len(content) > limits.BODY_BYTES:
        raise _build_refusal(Phrase("A roster has at most {limit} bytes.", limit=limits.BODY_BYTES))
    rows = read_rows(content, COLUMNS, required=("name", "url"))
    if not 0 < len(rows) <= MAX_STUDENTS:
        raise _build_refusal(Phrase("A roster has from 1 to {limit} students.", limit=MAX_STUDENTS))
    return rows


def _read_student(row: Row, parent: Path, stems: set[str]) -> Student:
    if row.fault:
        raise _build_refusal(row.fault)
    name = join_name(row.cells["first name"], row.cells["name"])
    if not 0 < len(name) <= NAME_LENGTH:
        raise _build_refusal(Phrase("A student needs a name of 1 to {limit} characters.", limit=NAME_LENGTH))
    if not row.cells["url"]:
        raise _build_refusal(Phrase("“{name}” has no address.", name=name))
    try:
        folder = parent / Path(row.cells["folder"]).expanduser()
    except RuntimeError:  # The tilde names no account, so it is part of the folder's own name.
        folder = parent / row.cells["folder"]
    return Student(
        make_printable(name), read_url(row.cells["url"]), _claim_file_name(name, stems), row.cells["command"], folder
    )


def _claim_file_name(name: str, stems: set[str]) -> str:
    slug = slugify(name)[:60] or "student"
    stem = next(stem for stem in chain([slug], (f"{slug}-{n}" for n in count(2))) if stem not in stems)
    stems.add(stem)
    return f"{stem}.html"


def _build_refusal(why: Phrase | str) -> Refusal:
    return Refusal("INVALID_ROSTER", why)

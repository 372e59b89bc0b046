"""Reading a roster: a list of names, or a CSV with names and teams."""

from contextlib import suppress
from dataclasses import dataclass

from club.rules.names import identify, identify_person
from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from core.plain.rosters import FIRST_NAME_TITLES, MAX_STUDENTS, NAME_TITLES, join_name
from core.plain.spreadsheets import DELIMITERS, NoHeader, Row, read_column, read_rows
from core.plain.values import find_name_fault, quote_value

ROSTER_BYTES = 1024 * 1024
_NAME_TITLES = (*NAME_TITLES, "names", "noms", "nom prénom", "prénom nom", "nom et prénom", "login", "username")
_TEAM_TITLES = ("team", "équipe", "teams", "équipes", "team name", "nom de l’équipe", "nom d’équipe", "group", "groupe")


@dataclass(frozen=True)
class Student:
    line: int
    name: str
    team: str  # This is empty for someone who has none.


class BadRows(Refusal):
    def __init__(self, faults: list[Phrase]) -> None:
        super().__init__("INVALID_ROSTER", Phrase("No account was created. Correct these rows:"))
        self.faults = faults

    def __str__(self) -> str:
        return "\n  ".join(map(str, [self.description, *self.faults]))


def read_roster(content: bytes) -> list[Student]:
    """Return each student once, or raise one refusal that lists every bad row."""
    students: dict[str, Student] = {}
    faults = []
    for row in _read_rows(content):
        try:
            student = _read_student(row)
            _require_one_team(students.setdefault(identify_person(student.name), student), student)
        except Refusal as refusal:
            faults.append(Phrase("Line {line}: {reason}", line=row.line, reason=refusal.description))
    if faults:
        raise BadRows(faults)
    return list(students.values())


def _read_rows(content: bytes) -> list[Row]:
    if len(content) > ROSTER_BYTES:
        raise _refuse(Phrase("A roster has at most {limit} bytes.", limit=ROSTER_BYTES))
    rows = _read_under_header(content)
    if not 0 < len(rows) <= MAX_STUDENTS:
        raise _refuse(Phrase("A roster has from 1 to {limit} students.", limit=MAX_STUDENTS))
    return rows


def _read_under_header(content: bytes) -> list[Row]:
    for names in ({"name": _NAME_TITLES, "first name": FIRST_NAME_TITLES}, {"name": FIRST_NAME_TITLES}):
        with suppress(NoHeader):
            return read_rows(content, {**names, "team": _TEAM_TITLES}, required=["name"])
    # Exports begin with comments, or with Excel's line that names the separator.
    rows = [row for row in read_column(content, "name") if not row.cells["name"].startswith(("#", "sep="))]
    if rows and identify(rows[0].cells["name"]) in map(identify, _TEAM_TITLES):
        raise _refuse(Phrase("No line is a header with these columns: {columns}.", columns=["name"]))
    return rows


def _read_student(row: Row) -> Student:
    if row.fault:
        raise _refuse(row.fault)
    # A spreadsheet pads a lone column with separators, which the header then gives no way to recognise.
    cell = row.cells["name"].rstrip(DELIMITERS)
    if not row.cells.get("team") and any(separator in cell for separator in ";\t|"):
        raise _refuse(Phrase("It has several cells, so the list needs a header that names its columns."))
    name, team = join_name(row.cells.get("first name", ""), cell), join_name(row.cells.get("team", ""))
    _require_name(name)
    if not any(char.isalnum() for char in name):
        raise _refuse(Phrase("“{name}” has no letter or digit to make a login name from.", name=quote_value(name)))
    if team:
        _require_name(team)
    return Student(row.line, name, team)


def _require_name(name: str) -> None:
    if not name:
        raise _refuse(Phrase("The name is missing."))
    if fault := find_name_fault(name, slash=True):
        raise _refuse(Phrase("“{field}” is not a valid name: {fault}.", field=quote_value(name), fault=fault))


def _require_one_team(first: Student, again: Student) -> None:
    if identify(first.team) != identify(again.team):
        why = Phrase(
            "“{name}” is also on line {line}, with another team. If they are two people, add an initial to one.",
            name=again.name,
            line=first.line,
        )
        raise _refuse(why)


def _refuse(why: Phrase) -> Refusal:
    return Refusal("INVALID_ROSTER", why)

import csv
import io

import pytest

from core.plain.errors import Refusal
from core.plain.spreadsheets import read_rows, write_rows

COLUMNS = {"name": ("name", "nom"), "team": ("team", "équipe")}
CLEAN = 'name,team\nZoé O’Neil,A\n"Bœuf, Loïc",\n'


def read(content):
    return [tuple(row.cells.values()) for row in read_rows(content, COLUMNS, ["name", "team"])]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "  \r\n").replace(",A", ", A"),
        "sep=;\r\nNom;Equipe\r\nZoé O’Neil;A\r\n;\r\n\r\nBœuf, Loïc",
        'Groupe "2", hiver\n\nN°\tÉQUIPE :\t Nom\n1\tA\tZoé O’Neil\xa0\nN°\tÉQUIPE :\t Nom\n2\t\tBœuf, Loïc\t\t\n',
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(text, encoding):
    assert read(text.encode(encoding)) == [("Zoé O’Neil", "A"), ("Bœuf, Loïc", "")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "No line is a header with these columns: name, team"),
        (b"Ada,A\n", "No line is a header"),
        (b"PK\x03\x04\x14\x00\x00\x00", "not a CSV file"),
        (b"name,team,Name\nAda,A,B", "Two columns are called “name”"),
        (b'title\nname,team\nAda,"A\nGrace,B\n', "Line 3: a cell that starts with a quotation mark"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(content, cause):
    with pytest.raises(Refusal, match=cause):
        read(content)


def test_utf_8_is_never_taken_for_windows_1252():
    assert read("name;team\nŞule ÉÉÉ;http://localhost:3000\n".encode()) == [("Şule ÉÉÉ", "http://localhost:3000")]


def test_a_row_knows_its_line_and_its_extra_cells():
    rows = read_rows(b'\nname,team\n"A\nB",1\n\nLovelace, Ada,2\n', COLUMNS, ["name"])
    assert [(row.line, bool(row.fault)) for row in rows] == [(3, False), (6, True)]


def test_no_text_is_written_as_a_formula():
    text = write_rows([["=1+1", " @SUM(A1)", "-2", "+a", "a;=1", -2, None]])
    assert list(csv.reader(io.StringIO(text[1:]))) == [["'=1+1", "' @SUM(A1)", "'-2", "'+a", "a;=1", "-2", ""]]
    assert '"a;=1"' in text

"""CSV files as spreadsheets save them, and as they can safely open them."""

import csv
import io
import math
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from charset_normalizer import from_bytes

from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from core.plain.values import quote_value, trim

DELIMITERS = ",;\t|"
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


class NoHeader(Refusal):
    pass


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]  # Every column that was asked for is here, trimmed, and empty where the file has none.
    fault: Phrase | None = None


def read_rows(content: bytes, columns: Mapping[str, Sequence[str]], required: Collection[str]) -> list[Row]:
    """Return the rows under the header, which is the first line that has the required columns.

    `columns` gives the titles that each column may have, the likeliest first. Their case, accents and punctuation do
    not matter. Other columns, blank rows and repeats of the header are passed over.
    """
    text = decode_text(content)
    for delimiter in DELIMITERS:
        records = _split_records(text, delimiter, strict=False)
        for line, header in records:
            places = _find_columns(header, columns)
            if set(required) <= set(places):
                _check_repeats(header, places.values())
                return [
                    _build_row(number, cells, len(header), {name: places.get(name) for name in columns})
                    for number, cells in _split_records(text, delimiter, strict=True, start=line)
                    if any(cells) and cells != header
                ]
    raise NoHeader("INVALID_CSV", Phrase("No line is a header with these columns: {columns}.", columns=list(required)))


def read_column(content: bytes, column: str) -> list[Row]:
    """Return the rows of a list that has no header. One that has a second cell has a fault."""
    records = _split_records(decode_text(content), ",", strict=True)
    fault = Phrase("It has several cells, so the list needs a header that names its columns.")
    return [Row(line, {column: cells[0]}, fault if any(cells[1:]) else None) for line, cells in records if any(cells)]


def decode_text(content: bytes) -> str:
    readings = from_bytes(content, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    # The first encoding that fits wins, since a few names are too little text to judge which reading looks best.
    text = str(min(readings, key=lambda reading: ENCODINGS.index(reading.encoding), default=""))
    if "\x00" in text or (content and not text):
        raise _refuse(Phrase("This is not a CSV file. In the spreadsheet, save it as “CSV UTF-8”."))
    return text


def write_rows(rows: Iterable[Iterable[str | float | None]]) -> str:
    """Return a CSV in which no text is a formula. Its byte-order mark tells Excel that it is UTF-8."""
    output = io.StringIO()
    # Text is always quoted, or a spreadsheet that splits on semicolons could find a formula in the middle of a cell.
    writer = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_disarm(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return "\ufeff" + output.getvalue()


def _disarm(text: str) -> str:
    return f"'{text}" if trim(text).startswith(_FORMULA_STARTS) else text


def _split_records(text: str, delimiter: str, *, strict: bool, start: int = 1) -> Iterator[tuple[int, list[str]]]:
    """Yield each record with the number of its first line. Strictness keeps an open quote from swallowing the rest."""
    lines = io.StringIO(text, newline="").readlines()[start - 1 :]
    reader = csv.reader(map(_trim_line_end, lines), delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = start
    try:
        for cells in reader:
            yield line, [trim(cell) for cell in cells]
            line = start + reader.line_num
    except csv.Error:
        if strict:
            why = Phrase("Line {line}: a cell that starts with a quotation mark must end with one.", line=line)
            raise _refuse(why) from None


def _trim_line_end(line: str) -> str:
    return line.rstrip() + "\n"


def _fold(title: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", title.casefold())))


def _find_columns(header: list[str], columns: Mapping[str, Sequence[str]]) -> dict[str, int]:
    folded = [_fold(title) for title in header]
    return {
        name: folded.index(title)
        for name, titles in columns.items()
        if (title := next((title for title in map(_fold, titles) if title in folded), None))
    }


def _check_repeats(header: list[str], places: Iterable[int]) -> None:
    for place in places:
        if sum(_fold(title) == _fold(header[place]) for title in header) > 1:
            raise _refuse(Phrase("Two columns are called “{title}”.", title=quote_value(header[place])))


def _build_row(line: int, cells: list[str], width: int, places: dict[str, int | None]) -> Row:
    fault = None
    if any(cells[width:]):
        fault = Phrase("It has more cells than the header. Put quotation marks around a cell that holds the separator.")
    by_place: dict[int | None, str] = dict(enumerate(cells))
    return Row(line, {name: by_place.get(place, "") for name, place in places.items()}, fault)


def _refuse(why: Phrase) -> Refusal:
    return Refusal("INVALID_CSV", why)

"""“You hold the code”: the solver guesses and the player gives the pins.

Nothing is stored. The address holds the variant and the rows (`guess1`, `black1`, `white1`, `guess2`, …), and `edit`
names a row whose pins are being corrected.
"""

from itertools import count, takewhile
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from core.http.lanes import thinks
from core.i18n import translate
from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from core.plain.values import read_whole
from mastermind import coaching, rules
from mastermind.pages.serializers import VariantFormSerializer
from mastermind.pages.variants import build_variant_context
from mastermind.rules import Row, Variant
from mastermind.solver import InconsistentFeedback

MIN_BOARD_ROWS = 8


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    variant = Variant(**VariantFormSerializer.read(request.GET))
    rows = _read_rows(request.GET, variant)
    edit = read_whole(request.GET.get("edit"))
    if edit and 1 <= edit <= len(rows):
        return _render_board(request, variant, rows, {"number": edit, "picker_row": rows[edit - 1]})
    return _render_advice(request, variant, rows)


@thinks
def _render_advice(request: HttpRequest, variant: Variant, rows: tuple[Row, ...]) -> HttpResponse:
    return _render_board(request, variant, rows, _build_picker_context(variant, rows))


def _render_board(
    request: HttpRequest, variant: Variant, rows: tuple[Row, ...], picker: dict[str, Any]
) -> HttpResponse:
    context = {"rows": rows, "pin_counts": range(variant.pegs + 1)} | build_variant_context(variant) | picker
    filled_rows = len(rows) + ("advice" in context)
    context["open_rows"] = range(filled_rows + 1, MIN_BOARD_ROWS + 1)
    return render(request, "mastermind/codemaker.html", context)


def _read_rows(query: QueryDict, variant: Variant) -> tuple[Row, ...]:
    """Read the rows up to the winning one. A correction can make an earlier row win, and later rows are dropped."""
    numbers = list(takewhile(lambda number: f"guess{number}" in query, count(1)))
    if len(numbers) > rules.HISTORY_LIMIT:
        raise Refusal("INVALID_OPTION", Phrase("A board has at most {limit} rows.", limit=rules.HISTORY_LIMIT))
    rows = tuple(_read_row(query, number, variant) for number in numbers)
    return rows[: next((number for number, row in enumerate(rows, start=1) if row.pins == (variant.pegs, 0)), None)]


def _read_row(query: QueryDict, number: int, variant: Variant) -> Row:
    """Read one row. If only one kind of pin is given, there is none of the other."""
    try:
        guess = rules.read_guess(query.get(f"guess{number}", "").split(), variant)
    except Refusal as refusal:
        raise Refusal(refusal.code, Phrase("Row {row}: {fault}", row=number, fault=refusal.description)) from None
    fields = f"black{number}", f"white{number}"
    black, white = (read_whole(query.get(field, 0)) for field in fields)
    if black is None or white is None or min(black, white) < 0 or not any(field in query for field in fields):
        raise Refusal("INVALID_OPTION", Phrase("Choose how many black and white pins guess {row} earns.", row=number))
    return Row(guess, rules.Pins(black, white))


def _build_picker_context(variant: Variant, rows: tuple[Row, ...]) -> dict[str, Any]:
    """Return the row whose pins are asked for (one to correct, or the next guess), or the code once it is found."""
    try:
        advice = coaching.advise(variant, rows)
    except InconsistentFeedback as refusal:
        return {"number": refusal.row, "picker_row": rows[refusal.row - 1], "refusal": translate(refusal.description)}
    if rows and rows[-1].pins.black == variant.pegs:
        return {"solution": advice.guess}
    # A new row has no pins chosen, so that a second press of Enter cannot answer it.
    return {"number": len(rows) + 1, "picker_row": {"guess": advice.guess}, "advice": advice}

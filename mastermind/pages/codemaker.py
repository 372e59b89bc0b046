"""“You hold the code”: the solver guesses and the player gives the pins.

Nothing is stored. The address holds the variant and the rows (`guess1`, `black1`, `white1`, `guess2`, …), and `edit`
names a row whose pins are being corrected.
"""

from itertools import count, takewhile
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from core.i18n import translate
from core.plain.values import read_whole
from mastermind import coaching, rules
from mastermind.api.serializers import MastermindVariantSerializer
from mastermind.pages.variants import build_variant_context
from mastermind.rules import Row, Variant
from mastermind.solver import InconsistentFeedback

MIN_BOARD_ROWS = 8


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    variant = Variant(**MastermindVariantSerializer.read(request.GET))
    rows = _read_rows(request.GET, variant)
    context = {"rows": rows, "pin_counts": range(variant.pegs + 1)} | build_variant_context(variant)
    context |= _build_picker_context(variant, rows, read_whole(request.GET.get("edit")))
    filled_rows = len(rows) + ("advice" in context)
    context["open_rows"] = range(filled_rows + 1, MIN_BOARD_ROWS + 1)
    return render(request, "mastermind/codemaker.html", context)


def _read_rows(query: QueryDict, variant: Variant) -> tuple[Row, ...]:
    """Read the rows up to the winning one. A correction can make an earlier row win, and later rows are dropped."""
    raw_rows = [
        {
            "guess": query.get(f"guess{number}", "").split(),
            "blackPins": query.get(f"black{number}"),
            "whitePins": query.get(f"white{number}"),
        }
        for number in takewhile(lambda number: f"guess{number}" in query, count(1))
    ]
    rows = rules.read_history(raw_rows, variant)
    return rows[: next((number for number, row in enumerate(rows, start=1) if row.pins == (variant.pegs, 0)), None)]


def _build_picker_context(variant: Variant, rows: tuple[Row, ...], edit: int | None) -> dict[str, Any]:
    """Return the row whose pins are asked for (one to correct, or the next guess), or the code once it is found."""
    if edit and 1 <= edit <= len(rows):
        return {"number": edit, "picker_row": rows[edit - 1]}
    try:
        advice = coaching.advise(variant, rows)
    except InconsistentFeedback as refusal:
        return {"number": refusal.row, "picker_row": rows[refusal.row - 1], "refusal": translate(refusal.description)}
    if rows and rows[-1].pins.black == variant.pegs:
        return {"solution": advice.guess}
    return {"number": len(rows) + 1, "picker_row": Row(advice.guess, rules.Pins(0, 0)), "advice": advice}

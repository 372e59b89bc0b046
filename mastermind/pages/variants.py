from typing import Any

from mastermind import rules
from mastermind.rules import Variant


def variant_choices(chosen: Variant) -> dict[str, Any]:
    """What `variant_fields.html` needs."""
    return {"variant": chosen, "peg_counts": rules.PEGS, "color_counts": rules.COLOR_COUNTS}

from typing import Any

from mastermind import rules
from mastermind.rules import Variant


def build_variant_context(variant: Variant) -> dict[str, Any]:
    """Return the context that `variant_fields.html` needs."""
    return {"variant": variant, "peg_counts": rules.PEGS, "color_counts": rules.COLOR_COUNTS}

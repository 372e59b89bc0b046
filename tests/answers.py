"""Comparing an answer with one that was written down, which may show only some of its fields."""

ANYTHING = "..."


def narrowed(answer, *, like):
    """The answer without the fields that `like` lacks, and with "..." wherever `like` has it."""
    if like == ANYTHING:
        return ANYTHING
    if isinstance(answer, dict) and isinstance(like, dict):
        return {key: narrowed(answer[key], like=part) for key, part in like.items() if key in answer}
    if isinstance(answer, list) and isinstance(like, list):
        shown = [narrowed(item, like=part) for item, part in zip(answer, like, strict=False)]
        return shown if like[-1:] == [ANYTHING] else shown + answer[len(like) :]
    return answer

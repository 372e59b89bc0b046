"""What a server refuses before any view runs, such as a body. It notes the refusal, and the gate answers with it."""

from core.plain import limits
from core.plain.errors import Refusal, TooLarge
from core.plain.phrases import Phrase

# This is the note's key in the WSGI environment.
SERVER_REFUSAL = "ludotheque.refusal"


def build_too_large_refusal() -> Refusal:
    return TooLarge("BODY_TOO_LARGE", Phrase("The body is over {limit} MB.", limit=limits.BODY_BYTES // 2**20))


def build_cut_short_refusal() -> Refusal:
    return Refusal("INCOMPLETE_BODY", Phrase("The body was cut short on its way, so nothing was done."))

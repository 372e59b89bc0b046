"""Where a sentence built by the rules meets the reader's language."""

from django.utils import translation

from core.plain.phrases import Phrase


def translate(text: Phrase | str) -> str:
    """A phrase in the active language. A plain string is fixed by a specification, and stays as it is."""
    return text if isinstance(text, str) else text.render(translation)

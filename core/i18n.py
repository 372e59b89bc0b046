"""Translating the sentences that the rules build."""

from django.utils import translation

from core.plain.phrases import Phrase


def translate(text: Phrase | str) -> str:
    """Return a phrase in the active language. A plain string, such as a specification's text, stays as it is."""
    return text if isinstance(text, str) else text.render(translation)

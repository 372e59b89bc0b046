"""The translated labels of the game's enumerations."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from core.deprecation import keep_old_names
from rongeurs.rules.actions import ActionCode
from rongeurs.rules.characters import CharacterType
from rongeurs.rules.movies import MovieType, Stage
from rongeurs.rules.worlds import Ruleset

Labels = Mapping[str, StrOrPromise]

RULESET_LABELS: Labels = {Ruleset.CLASSIC: _("classic"), Ruleset.CAREER: _("career")}
TYPE_LABELS: Labels = {
    CharacterType.HAMSTER: _("hamster"),
    CharacterType.CHINCHILLA: _("chinchilla"),
    CharacterType.RAT: _("rat"),
}
MOVIE_TYPE_LABELS: Labels = {each: each.value for each in MovieType}
STAGE_LABELS: Labels = {
    Stage.NEW: pgettext_lazy("movie", "new"),
    Stage.AUDITIONS: pgettext_lazy("movie", "auditions"),
    Stage.FILMING: pgettext_lazy("movie", "filming"),
    Stage.SHOWING: pgettext_lazy("movie", "showing"),
    Stage.COUNTED: pgettext_lazy("movie", "counted"),
    Stage.DONE: pgettext_lazy("movie", "done"),
}
ACTION_LABELS: Labels = {
    ActionCode.REALITY_SHOW: _("reality show"),
    ActionCode.PROMOTION: _("promotion"),
    ActionCode.FALSE_RUMOUR: _("false rumour"),
    ActionCode.SCANDAL: _("scandal"),
    ActionCode.COMPLAINT: _("harassment complaint"),
}


def build_choices(labels: Labels) -> list[tuple[str, Any]]:
    """Return a field's choices as plain strings, so that a migration does not import the rules."""
    return [(str(value), label) for value, label in labels.items()]


keep_old_names(__name__, choices="build_choices")

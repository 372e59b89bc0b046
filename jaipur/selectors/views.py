"""What a seat and a spectator see of a stored game, as the API's JSON."""

from typing import NotRequired

from club.selectors.clocks import TermsView, format_terms
from core.deprecation import keep_old_names
from jaipur.models import Game
from jaipur.rules import forms
from jaipur.rules.forms import Holdings as Holdings
from jaipur.rules.forms import Result as Result
from jaipur.rules.forms import RoundResult as RoundResult
from jaipur.rules.forms import Summary as Summary
from jaipur.rules.forms import Tally as Tally
from jaipur.rules.forms import format_goods_tokens as format_goods_tokens


class CreatedGame(Summary):
    """`seats` holds the tokens of a private game, null for a bot's. They are shown only this once.

    `watchToken` opens the spectator's view, the history and the replay, and nothing else.
    """

    seats: NotRequired[list[str | None]]
    watchToken: NotRequired[str]


class SeatView(forms.SeatView, TermsView):
    """A game as one player sees it. `result` comes at the end, and `deadline` while a clock runs.

    The fields on rounds are only in a best of three.
    """


class SpectatorView(forms.SpectatorView, TermsView):
    """A game with no hand and no score."""


def build_seat_view(game: Game, seat: int) -> SeatView:
    return {**forms.format_seat_view(Summary(id=game.pk, name=game.name), game.match, seat), **format_terms(game)}


def build_spectator_view(game: Game) -> SpectatorView:
    return {**forms.format_spectator_view(Summary(id=game.pk, name=game.name), game.match), **format_terms(game)}


keep_old_names(
    __name__, seat_view="build_seat_view", spectator_view="build_spectator_view", goods_tokens="format_goods_tokens"
)

"""What a game's own table says of a rated game: who plays it, and in which tournament."""

from typing import NamedTuple

from club.models import Refereed, Tournament
from club.pages.competition import name_player
from club.selectors import matches


class Billing(NamedTuple):
    names: tuple[str, ...] = ()
    tournament: Tournament | None = None


def get_billing(slug: str, game: Refereed) -> Billing:
    """Only a rated game is public, so no other gives its players' login names to whoever holds a watch link."""
    if not game.rated:
        return Billing()
    names = tuple(map(name_player, matches.list_players(slug, game.pk)))
    return Billing(names, matches.find_tournament(slug, game.pk))

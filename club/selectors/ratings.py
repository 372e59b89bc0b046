"""Ladders, and a player's record."""

from collections import Counter, defaultdict
from datetime import datetime
from typing import NamedTuple, TypedDict

from django.contrib.auth.models import User
from django.db.models import QuerySet

from club.games import get_table_game
from club.models import Player, Result, Score
from core.accounts.users import find_namesakes
from core.live.changes import get_topic
from core.plain.errors import NotFound
from core.plain.phrases import Phrase
from core.plain.values import quote_value, trim


class Rung(TypedDict):
    """`bot` tells a built-in bot from an account of the same name. `uncertainty` is one standard deviation."""

    id: int
    name: str
    bot: bool
    rating: int
    uncertainty: int
    games: int


class RecordLine(NamedTuple):
    game_id: int
    seat: int
    result: str
    change: float
    ended: datetime | None
    opponents: list[Player]
    has_replay: bool
    """A game that has been pruned keeps its line, but not its replay."""


class Record(NamedTuple):
    player: Player
    won: int
    drawn: int
    lost: int
    lines: list[RecordLine]


def get_ladder_topic(game: str) -> str:
    return get_topic(Player, game)


def list_ladder(game: str) -> QuerySet[Player]:
    """Return those who have finished a rated game, best first."""
    players = Player.objects.filter(game=get_table_game(game).slug, games__gt=0)
    return players.select_related("account").order_by("-rating", "pk")


def format_rung(player: Player) -> Rung:
    return Rung(
        id=player.pk,
        name=player.name,
        bot=bool(player.bot),
        rating=round(player.rating),
        uncertainty=round(player.uncertainty),
        games=player.games,
    )


def get_player(game: str, player_id: int) -> Player:
    if player := Player.objects.filter(game=get_table_game(game).slug, pk=player_id).select_related("account").first():
        return player
    raise NotFound("PLAYER_NOT_FOUND", Phrase("There is no player {id} on this ladder.", id=quote_value(player_id)))


def get_account_by_name(name: str) -> User:
    """Prefer the exact spelling, since names that differ only by case may date from before they were refused."""
    accounts, typed = User.objects.filter(is_active=True).order_by("pk"), User.normalize_username(trim(name))
    exact = accounts.filter(username=typed).first()
    if account := exact or accounts.filter(username__in=find_namesakes([typed])).first():
        return account
    raise build_account_not_found(name)


def build_account_not_found(name: str) -> NotFound:
    return NotFound("ACCOUNT_NOT_FOUND", Phrase("There is no account named “{name}”.", name=quote_value(name)))


def build_record(player: Player, *, limit: int = 50, offset: int = 0) -> Record:
    """Return a player's totals, and a page of their finished rated games, newest first."""
    finished = player.scores.exclude(result="")
    totals = Counter(finished.values_list("result", flat=True))
    scores = list(finished.order_by("-ended", "-pk")[offset : offset + limit])
    others = Score.objects.filter(game=player.game, game_id__in=[each.game_id for each in scores])
    opponents = defaultdict(list)
    for other in others.exclude(player=player).select_related("player__account").order_by("seat"):
        opponents[other.game_id].append(other.player)
    lines = [
        RecordLine(
            each.game_id, each.seat, each.result, each.change, each.ended, opponents[each.game_id], bool(each.table_id)
        )
        for each in scores
    ]
    return Record(player, totals[Result.WON], totals[Result.DRAWN], totals[Result.LOST], lines)

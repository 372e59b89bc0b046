"""The reads that lead from one page of a competition to another."""

from django.db.models import Q, QuerySet

from club.models import Challenge, ChallengeStatus, Pairing, Player, Score, Seat, Tournament
from club.selectors.challenges import list_current
from club.selectors.ratings import list_ladder
from club.selectors.tables import list_seats_in_play


def list_players(game: str, game_id: int) -> list[Player]:
    """Return the players of a rated game, by seat."""
    scores = Score.objects.filter(game=game, game_id=game_id).select_related("player__account").order_by("seat")
    return [score.player for score in scores]


def find_tournament(game: str, game_id: int) -> Tournament | None:
    return Tournament.objects.filter(pairings__table__game=game, pairings__table__game_id=game_id).first()


def find_tournament_seat(tournament_id: int, account_id: int | None) -> Seat | None:
    if account_id is None:
        return None
    tables = Pairing.objects.filter(tournament_id=tournament_id, first_result="").values("table")
    return list_seats_in_play(account_id).filter(table__in=tables).first()


def find_rank(player: Player) -> int | None:
    ahead = Q(rating__gt=player.rating) | Q(rating=player.rating, pk__lt=player.pk)
    return list_ladder(player.game).filter(ahead).count() + 1 if player.games else None


def list_challenges_to(account_id: int, game: str) -> QuerySet[Challenge]:
    waiting = list_current().filter(game=game, opponent_id=account_id, status=ChallengeStatus.WAITING)
    return waiting.select_related("challenger")

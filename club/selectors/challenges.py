"""The challenges that concern an account."""

from datetime import datetime, timedelta
from typing import Literal, NamedTuple, NotRequired, TypedDict, cast

from django.db.models import Q, QuerySet
from django.utils import timezone

from club.games import get_table_game
from club.models import Challenge, ChallengeStatus
from club.models.maps import MapChoice
from club.selectors.clocks import format_time
from core.live.changes import get_topic
from core.live.tags import ETag, build_etag

LIFETIME = timedelta(days=1)
_ANSWERED_SHOWN = 20


class ChallengeView(MapChoice):
    """`opponent` is null while anyone may accept. Once accepted, `seat` and `path` are those of the reader."""

    id: int
    game: str
    challenger: str
    opponent: str | None
    bot: bool
    moveSeconds: int
    rated: bool
    status: Literal["waiting", "accepted", "declined"]
    expires: str
    gameId: NotRequired[int]
    seat: NotRequired[int]
    path: NotRequired[str]


class ChallengeLists(TypedDict):
    """Each list is oldest first. Only `fromMe` also has the latest challenges that were answered."""

    toMe: list[ChallengeView]
    fromMe: list[ChallengeView]
    open: list[ChallengeView]


class Challenges(NamedTuple):
    to_me: list[Challenge]
    from_me: list[Challenge]
    open: list[Challenge]
    etag: ETag


def get_challenges_topic(account_id: int | None) -> str:
    """Return the topic of an account's challenges or, with None, of those that anyone may accept."""
    return get_topic(Challenge, account_id)


def get_expiry() -> datetime:
    return timezone.now() - LIFETIME


def list_current() -> QuerySet[Challenge]:
    return Challenge.objects.filter(created__gt=get_expiry())


def list_challenges(account_id: int | None) -> Challenges:
    concerns = Q(status=ChallengeStatus.WAITING, opponent=None)
    if account_id is not None:
        answered = list_current().filter(challenger_id=account_id).exclude(status=ChallengeStatus.WAITING)
        concerns |= Q(status=ChallengeStatus.WAITING) & (Q(opponent_id=account_id) | Q(challenger_id=account_id))
        concerns |= Q(pk__in=answered.order_by("-pk")[:_ANSWERED_SHOWN])
    found = list(list_current().filter(concerns).select_related("challenger", "opponent").order_by("pk"))
    others = [each for each in found if each.challenger_id != account_id]
    topics = {get_challenges_topic(None), get_challenges_topic(account_id)}
    return Challenges(
        to_me=[each for each in others if each.opponent_id is not None],
        from_me=[each for each in found if each.challenger_id == account_id],
        open=[each for each in others if each.opponent_id is None],
        etag=build_etag(account_id, [(each.pk, each.status) for each in found], topics=topics),
    )


def get_seat(challenge: Challenge, account_id: int | None) -> int | None:
    """Return the seat that one of its two sides has in the game of an accepted challenge."""
    seat = challenge.challenger_seat
    return seat if seat is None or account_id == challenge.challenger_id else 1 - seat


def format_challenge(challenge: Challenge, account_id: int | None) -> ChallengeView:
    view = ChallengeView(
        id=challenge.pk,
        game=challenge.game,
        challenger=challenge.challenger.get_username(),
        opponent=challenge.opponent.get_username() if challenge.opponent else challenge.bot or None,
        bot=bool(challenge.bot),
        moveSeconds=challenge.move_seconds,
        rated=challenge.rated,
        status=cast(Literal["waiting", "accepted", "declined"], challenge.status),
        expires=format_time(challenge.created + LIFETIME),
    )
    if named := challenge.named_map:
        view["map"] = named
    if challenge.game_id is not None and (seat := get_seat(challenge, account_id)) is not None:
        view["gameId"], view["seat"] = challenge.game_id, seat
        view["path"] = f"{get_table_game(challenge.game).api_path}/{challenge.game_id}/players/{seat}"
    return view


def format_challenges(challenges: Challenges, account_id: int | None) -> ChallengeLists:
    to_me, from_me, anyones = ([format_challenge(each, account_id) for each in part] for part in challenges[:3])
    return ChallengeLists(toMe=to_me, fromMe=from_me, open=anyones)

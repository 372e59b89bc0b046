"""An account's games in progress, and the token of a private seat as the API receives it."""

from functools import partial
from typing import Any, ClassVar, TypedDict

from django.http import HttpRequest, HttpResponseBase
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from club.games import get_table_game
from club.selectors import tables
from club.selectors.challenges import list_challenges
from core.api.lists import respond_with_list
from core.api.schema import IF_NONE_MATCH, describe_header, operation
from core.api.serializers import FlagField, InputSerializer
from core.api.views import ApiViewSet
from core.live.tags import build_etag
from core.work.waking import resume_work

SEAT_TOKEN = describe_header(
    "X-Seat-Token",
    "In a private game: this seat's token, unless your account holds the seat. "
    "Where no seat is named, any seat's token or, to read, the watch token.",
)


def get_seat_token(request: HttpRequest | Request) -> str:
    return str(request.META.get("HTTP_X_SEAT_TOKEN", ""))


class HasTableToken(BasePermission):
    """A guest needs no account for the private game whose token they send. A game's subclass sets its slug."""

    game: ClassVar[str]

    def has_permission(self, request: Request, view: Any) -> bool:
        token, arguments = get_seat_token(request), view.kwargs
        return (
            bool(token)
            and "id" in arguments
            and tables.opens_table(self.game, arguments["id"], arguments.get("player"), [token])
        )


class MyTable(TypedDict):
    game: str
    id: int
    seat: int
    path: str
    yourTurn: bool


class MyTablesQuerySerializer(InputSerializer):
    challenges = FlagField(
        required=False,
        help_text="Whether the ETag also changes with `/api/challenges`, whose tag then comes in `Challenges-ETag`.",
    )


class MyTablesViewSet(ApiViewSet):
    @operation(
        "List my games in progress",
        query=MyTablesQuerySerializer,
        parameters=[IF_NONE_MATCH],
        answers={200: list[MyTable]},
        example=[MyTable(game="jaipur", id=7, seat=0, path="/games/7/players/0", yourTurn=True)],
    )
    def index(self, request: Request) -> HttpResponseBase:
        """These are the seats that the account holds, oldest first. The ETag changes with every move at one of them."""
        account_id = self.caller.account_id
        seats = [] if account_id is None else tables.read_seats_in_play(account_id)
        etag = build_etag(
            seats,
            topics=[] if account_id is None else [tables.get_account_topic(account_id)],
        )
        other = None
        if request.query_params and MyTablesQuerySerializer.read(request.query_params).get("challenges"):
            other = list_challenges(account_id).etag
            etag = build_etag(etag, other, topics=etag.topics | other.topics)
        resume_work()  # A program that waits here reads none of its games, and their bots and clocks must go on.
        response = respond_with_list(request, seats, partial(map, _format_seat), etag=etag)
        if other:
            response["Challenges-ETag"] = other
        return response


def _format_seat(seat: tables.SeatInPlay) -> MyTable:
    path = f"{get_table_game(seat.game).api_path}/{seat.game_id}/players/{seat.number}"
    return MyTable(game=seat.game, id=seat.game_id, seat=seat.number, path=path, yourTurn=seat.turn == seat.number)

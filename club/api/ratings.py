from functools import partial
from typing import TypedDict

from django.http import HttpResponseBase
from rest_framework.request import Request
from rest_framework.response import Response

from club.games import get_table_game
from club.models import Result
from club.selectors import ratings
from club.selectors.clocks import format_time
from core.api.lists import respond_with_list
from core.api.schema import IF_NONE_MATCH, operation
from core.api.serializers import InputSerializer, ListQuerySerializer, WholeField, slice_list
from core.api.views import ApiViewSet
from core.db.transactions import read_snapshot


class RatedGame(TypedDict):
    """`replay` is null once the game has been pruned."""

    id: int
    seat: int
    opponents: list[str]
    result: Result
    change: int
    ended: str | None
    replay: str | None


class PlayerRecord(ratings.Rung):
    won: int
    drawn: int
    lost: int
    results: list[RatedGame]


class RecordQuerySerializer(InputSerializer):
    limit = WholeField(0, 500, default=50, help_text="The most results to return.")
    offset = WholeField(0, 10**9, default=0, help_text="How many results to skip.")


class RatingViewSet(ApiViewSet):
    @operation(
        "Read a game's ladder",
        query=ListQuerySerializer,
        parameters=[IF_NONE_MATCH],
        answers={200: list[ratings.Rung]},
        errors={404: ["GAME_NOT_FOUND"]},
        example=[ratings.Rung(id=1, name="ada", bot=False, rating=1658, uncertainty=484, games=1)],
    )
    def index(self, request: Request, game: str) -> HttpResponseBase:
        """It lists whoever has finished a rated game, built-in bots included, best first."""
        players = slice_list(ratings.list_ladder(game), **ListQuerySerializer.read(request.query_params))
        build = partial(map, ratings.format_rung)
        return respond_with_list(request, players, build, topics=[ratings.get_ladder_topic(game)])

    @operation(
        "Read a player's record",
        query=RecordQuerySerializer,
        answers={200: PlayerRecord},
        errors={404: ["GAME_NOT_FOUND", "PLAYER_NOT_FOUND"]},
    )
    def retrieve(self, request: Request, game: str, id: int) -> Response:
        """`id` is the player's on the ladder. Results come newest first."""
        query = RecordQuerySerializer.read(request.query_params)
        with read_snapshot():
            player, won, drawn, lost, lines = ratings.build_record(ratings.get_player(game, id), **query)
        results = [
            RatedGame(
                id=line.game_id,
                seat=line.seat,
                opponents=[each.name for each in line.opponents],
                result=Result(line.result),
                change=round(line.change),
                ended=format_time(line.ended) if line.ended else None,
                replay=f"{get_table_game(game).api_path}/{line.game_id}/replay" if line.has_replay else None,
            )
            for line in lines
        ]
        return Response(PlayerRecord(**ratings.format_rung(player), won=won, drawn=drawn, lost=lost, results=results))

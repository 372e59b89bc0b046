from rest_framework.request import Request
from rest_framework.response import Response

from core.api.idempotency import idempotent
from core.api.schema import IDEMPOTENCY_KEY, IF_MATCH, IF_NONE_MATCH, operation
from core.api.serializers import slice_list
from core.api.views import ApiViewSet, read_if_match, respond_if_changed, respond_with_etag
from mastermind import selectors, services
from mastermind.api.serializers import GamesQuerySerializer, MastermindGuessSerializer, MastermindNewGameSerializer
from mastermind.selectors import GameView

NOT_FOUND_ERRORS = {404: ["GAME_NOT_FOUND"]}
GAME_EXAMPLE = {
    "guesses": [{"guess": ["red", "green", "yellow", "blue"], "blackPins": 2, "whitePins": 2}],
    "status": "playing",
    "id": "g1",
    "pegs": 4,
    "colors": ["red", "green", "blue", "yellow", "purple", "orange"],
    "duplicates": True,
    "maxGuesses": 10,
    "hints": 0,
}


class GameViewSet(ApiViewSet):
    @operation(
        "List the ids of the games", query=GamesQuerySerializer, answers={200: list[str]}, example=["test", "g1"]
    )
    def list(self, request: Request) -> Response:
        """The oldest game comes first, and finished games are included."""
        query = GamesQuerySerializer.read(request.query_params)
        names = selectors.list_game_names(status=query.pop("status", None))
        return Response(list(slice_list(names, **query)))

    @operation(
        "Start a game",
        body=MastermindNewGameSerializer,
        parameters=[IDEMPOTENCY_KEY],
        answers={201: GameView},
        errors={400: ["INVALID_NAME", "INVALID_CODE"], 409: ["GAME_EXISTS"]},
        body_example={"id": "g1", "code": ["red", "green", "blue", "yellow"]},
        example=GAME_EXAMPLE | {"guesses": []},
    )
    @idempotent
    def create(self, request: Request) -> Response:
        game = services.create(caller=self.caller, **MastermindNewGameSerializer.read(request.data))
        return respond_with_etag(selectors.build_game_view(game), game.etag, 201)

    @operation(
        "Read a game",
        parameters=[IF_NONE_MATCH],
        answers={200: GameView},
        errors=NOT_FOUND_ERRORS,
        example=GAME_EXAMPLE,
    )
    def retrieve(self, request: Request, id: str) -> Response:
        game = selectors.get_game(id)
        return respond_if_changed(request, game.etag, lambda: selectors.build_game_view(game))

    @operation("Delete a game", answers={204: None}, errors=NOT_FOUND_ERRORS | {403: ["NOT_OWNER"]})
    def destroy(self, request: Request, id: str) -> Response:
        services.delete(caller=self.caller, name=id)
        return Response(status=204)

    @operation(
        "Make a guess",
        body=MastermindGuessSerializer,
        parameters=[IF_MATCH, IDEMPOTENCY_KEY],
        answers={201: GameView},
        errors=NOT_FOUND_ERRORS | {400: ["INVALID_GUESS", "GAME_OVER"]},
        body_example={"guess": ["red", "green", "yellow", "blue"]},
        example=GAME_EXAMPLE,
    )
    @idempotent
    def guess(self, request: Request, id: str) -> Response:
        game = services.play_guess(
            name=id, expected=read_if_match(request), **MastermindGuessSerializer.read(request.data)
        )
        return respond_with_etag(selectors.build_game_view(game), game.etag, 201)

    @operation(
        "Resign",
        parameters=[IF_MATCH],
        answers={200: GameView},
        errors=NOT_FOUND_ERRORS | {400: ["GAME_OVER"]},
        example=GAME_EXAMPLE | {"status": "lost", "solution": ["red", "green", "blue", "yellow"]},
    )
    def resign(self, request: Request, id: str) -> Response:
        """The game is lost, and shows its solution."""
        game = services.resign(name=id, expected=read_if_match(request))
        return respond_with_etag(selectors.build_game_view(game), game.etag)

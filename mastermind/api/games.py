from contextlib import suppress

from django.http import HttpResponseBase
from rest_framework.request import Request
from rest_framework.response import Response

from club.api.sharing import SHARING_ERRORS, SharingSerializer, pop_new_sharing, pop_sharing
from core.api.idempotency import idempotent, run_idempotently
from core.api.lists import respond_with_list
from core.api.schema import IDEMPOTENCY_KEY, IF_MATCH, IF_NONE_MATCH, operation
from core.api.serializers import slice_list
from core.api.views import ApiViewSet, read_if_match, respond_if_changed, respond_with_etag
from core.http.stored_answers import read_key
from core.plain.errors import NotFound
from mastermind import selectors, services
from mastermind.api.serializers import GamesQuerySerializer, MastermindGuessSerializer, MastermindNewGameSerializer
from mastermind.selectors import GameView

NOT_FOUND_ERRORS = {403: ["NOT_OWNER"], 404: ["GAME_NOT_FOUND"]}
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
    def list(self, request: Request) -> HttpResponseBase:
        """The oldest game comes first, and finished games are included."""
        query = GamesQuerySerializer.read(request.query_params)
        names = selectors.list_game_names(status=query.pop("status", None), caller=self.caller)
        return respond_with_list(request, slice_list(names, **query))

    @operation(
        "Start a game",
        body=MastermindNewGameSerializer,
        parameters=[IDEMPOTENCY_KEY],
        answers={201: GameView},
        errors=SHARING_ERRORS | {400: ["INVALID_NAME", "INVALID_CODE", "UNKNOWN_TEAM"], 409: ["GAME_EXISTS"]},
        body_example={"id": "g1", "code": ["red", "green", "blue", "yellow"]},
        example=GAME_EXAMPLE | {"guesses": []},
    )
    @idempotent
    def create(self, request: Request) -> Response:
        options = MastermindNewGameSerializer.read(request.data)
        sharing = pop_sharing(self.caller, options)
        game = services.create(caller=self.caller, sharing=sharing, **options)
        return respond_with_etag(selectors.build_game_view(game), game.etag, 201)

    @operation(
        "Read a game",
        parameters=[IF_NONE_MATCH],
        answers={200: GameView},
        errors=NOT_FOUND_ERRORS,
        example=GAME_EXAMPLE,
    )
    def retrieve(self, request: Request, id: str) -> Response:
        game = selectors.get_game(id, self.caller)
        return respond_if_changed(request, game.etag, lambda: selectors.build_game_view(game))

    @operation(
        "Change who shares a game",
        body=SharingSerializer,
        parameters=[IF_MATCH],
        answers={200: GameView},
        errors=NOT_FOUND_ERRORS | SHARING_ERRORS,
        body_example={"private": False},
        example=GAME_EXAMPLE,
    )
    def partial_update(self, request: Request, id: str) -> Response:
        game = selectors.get_game(id, self.caller)
        game.require_version(expected := read_if_match(request))
        if sharing := pop_new_sharing(self.caller, SharingSerializer.read(request.data)):
            game = services.share(caller=self.caller, name=id, sharing=sharing, expected=expected)
        return respond_with_etag(selectors.build_game_view(game), game.etag)

    @operation("Delete a game", parameters=[IF_MATCH], answers={204: None}, errors=NOT_FOUND_ERRORS)
    def destroy(self, request: Request, id: str) -> Response:
        services.delete(caller=self.caller, name=id, expected=read_if_match(request))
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
    def guess(self, request: Request, id: str) -> Response:
        def play() -> Response:
            guess = MastermindGuessSerializer.read(request.data)
            game = services.play_guess(name=id, expected=read_if_match(request), caller=self.caller, **guess)
            return respond_with_etag(selectors.build_game_view(game), game.etag, 201)

        # A stored answer shows the board without reaching the service, which checks access.
        if read_key(request) and not self.caller.reaches_everything:
            with suppress(NotFound):
                selectors.get_game(id, self.caller)
        return run_idempotently(request, play)

    @operation(
        "Resign",
        parameters=[IF_MATCH],
        answers={200: GameView},
        errors=NOT_FOUND_ERRORS | {400: ["GAME_OVER"]},
        example=GAME_EXAMPLE | {"status": "lost", "solution": ["red", "green", "blue", "yellow"]},
    )
    def resign(self, request: Request, id: str) -> Response:
        """The game is lost, and shows its solution."""
        game = services.resign(name=id, expected=read_if_match(request), caller=self.caller)
        return respond_with_etag(selectors.build_game_view(game), game.etag)

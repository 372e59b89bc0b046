from rest_framework.request import Request
from rest_framework.response import Response

from core.api.schema import operation
from core.api.views import ApiViewSet
from mastermind import coaching, rules, selectors, services
from mastermind.api.games import EXAMPLE, NO_GAME
from mastermind.api.serializers import MastermindPositionSerializer
from mastermind.selectors import AdviceView, ReviewView

ADVICE = {"guess": ["red", "red", "green", "blue"], "candidates": 6, "expectedGuesses": 14 / 6, "exact": True}
REVIEWED_GUESS = {
    "guess": ["red", "green", "yellow", "blue"],
    "candidatesBefore": 1296,
    "candidatesAfter": 6,
    "expectedGuesses": 5673 / 1296,
    "bestGuess": ["red", "red", "green", "blue"],
    "bestExpectedGuesses": 5625 / 1296,
}


class CoachViewSet(ApiViewSet):
    @operation(
        "Find the best next guess",
        body=MastermindPositionSerializer,
        answers={200: AdviceView},
        errors={400: ["INVALID_GUESS", "INCONSISTENT_FEEDBACK"]},
        body_example={"history": EXAMPLE["guesses"]},
        example=ADVICE,
    )
    def advise(self, request: Request) -> Response:
        """For a game played elsewhere; nothing is stored. A refusal names the first row after which no code fits."""
        options = MastermindPositionSerializer.read(request.data)
        rows = options.pop("history")
        variant = rules.Variant(**options)
        return Response(selectors.advice_view(coaching.advise(variant, rules.read_history(rows, variant))))

    @operation("Take a hint", answers={200: AdviceView}, errors=NO_GAME | {400: ["GAME_OVER"]}, example=ADVICE)
    def hint(self, request: Request, id: str) -> Response:
        """The game counts it in `hints`. The solver sees the guesses and their pins, never the code."""
        _, advice = services.hint(name=id)
        return Response(selectors.advice_view(advice))

    @operation(
        "Review a finished game",
        answers={200: ReviewView},
        errors=NO_GAME | {409: ["GAME_NOT_OVER"]},
        example={"exact": True, "guesses": [REVIEWED_GUESS]},
    )
    def review(self, request: Request, id: str) -> Response:
        """Each guess against best play from the same position."""
        return Response(selectors.review_view(selectors.review(selectors.game(id))))

from rest_framework.request import Request
from rest_framework.response import Response

from core.api.schema import operation
from core.api.views import ApiViewSet
from core.http.lanes import thinks
from mastermind import coaching, rules, selectors, services
from mastermind.api.games import GAME_EXAMPLE, NOT_FOUND_ERRORS
from mastermind.api.serializers import MastermindPositionSerializer
from mastermind.selectors import AdviceView, ReviewView

ADVICE_EXAMPLE = {"guess": ["red", "red", "green", "blue"], "candidates": 6, "expectedGuesses": 14 / 6, "exact": True}
GUESS_REVIEW_EXAMPLE = {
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
        body_example={"history": GAME_EXAMPLE["guesses"]},
        example=ADVICE_EXAMPLE,
    )
    @thinks
    def advise(self, request: Request) -> Response:
        """Advise on a game played elsewhere, and store nothing. A refusal names the first row that no code fits."""
        options = MastermindPositionSerializer.read(request.data)
        rows, max_guesses = options.pop("history"), options.pop("max_guesses", None)
        variant = rules.Variant(**options)
        advice = coaching.advise(variant, rules.read_history(rows, variant), max_guesses)
        return Response(selectors.build_advice_view(advice))

    @operation(
        "Take a hint", answers={200: AdviceView}, errors=NOT_FOUND_ERRORS | {400: ["GAME_OVER"]}, example=ADVICE_EXAMPLE
    )
    @thinks
    def hint(self, request: Request, id: str) -> Response:
        """The game counts each call in `hints`. The solver sees the guesses, pins and limit, never the code."""
        _, advice = services.take_hint(name=id, caller=self.caller)
        return Response(selectors.build_advice_view(advice))

    @operation(
        "Review a finished game",
        answers={200: ReviewView},
        errors=NOT_FOUND_ERRORS | {409: ["GAME_NOT_OVER"]},
        example={"exact": True, "guesses": [GUESS_REVIEW_EXAMPLE]},
    )
    @thinks
    def review(self, request: Request, id: str) -> Response:
        """Compare each guess with best play from the same position."""
        return Response(selectors.build_review_view(selectors.review_game(selectors.get_game(id, self.caller))))

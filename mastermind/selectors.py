"""Read games, and build what a player may see of them."""

from typing import NotRequired, TypedDict

from django.db.models import QuerySet

from club.selectors.sharing import SharingView, build_sharing_view, filter_open_to
from core.accounts.callers import OPERATOR, Caller
from core.deprecation import keep_old_names
from core.plain.errors import Conflict
from core.plain.phrases import Phrase
from mastermind import coaching, samples, solver
from mastermind.models import Game
from mastermind.rules import Color, Status


class RowView(TypedDict):
    guess: list[Color]
    blackPins: int
    whitePins: int


class GameView(SharingView):
    """A game as its player sees it. `solution` appears once it is over, and `title`, `private` or `team` if set."""

    guesses: list[RowView]
    status: Status
    id: str
    pegs: int
    colors: list[Color]
    duplicates: bool
    maxGuesses: int
    hints: int
    title: NotRequired[str]
    solution: NotRequired[list[Color]]


class AdviceView(TypedDict):
    """The best next guess, the codes that still fit, and the mean number of guesses needed, this one included."""

    guess: list[Color]
    candidates: int
    expectedGuesses: float
    exact: bool


class GuessReviewView(TypedDict):
    """Each expected figure counts the guess itself, and best play after it."""

    guess: list[Color]
    candidatesBefore: int
    candidatesAfter: int
    expectedGuesses: float
    bestGuess: list[Color]
    bestExpectedGuesses: float


class ReviewView(TypedDict):
    """`exact` says whether the figures are the proven optimum or estimates."""

    exact: bool
    guesses: list[GuessReviewView]


def get_game(name: str, caller: Caller = OPERATOR) -> Game:
    game = Game.objects.get_by_name(name)
    game.require_access(caller)
    return game


def list_game_names(*, status: Status | None = None, caller: Caller = OPERATOR) -> QuerySet[Game, str]:
    games = Game.objects.filter(status=status) if status else Game.objects.all()
    return filter_open_to(games, caller).order_by("id").values_list("name", flat=True)


def list_latest_games(*, finished: bool, caller: Caller = OPERATOR) -> QuerySet[Game]:
    """Return the finished games, or those in progress, newest first."""
    statuses = [Status.WON, Status.LOST] if finished else [Status.PLAYING]
    return (
        filter_open_to(Game.objects.filter(status__in=statuses), caller).select_related("owner", "team").order_by("-id")
    )


def has_test_game(caller: Caller = OPERATOR) -> bool:
    return filter_open_to(Game.objects.filter(name=samples.TEST_NAME), caller).exists()


def holds_data() -> bool:
    """Return whether anything is stored besides the game `test` as a new database has it."""
    return any(
        (game.name, game.board, game.hints, game.owner_id) != (samples.TEST_NAME, samples.TEST_BOARD, 0, None)
        for game in Game.objects.all()[:2]
    )


def build_game_view(game: Game) -> GameView:
    """Return what a player may see. The allowed fields are listed one by one, so that the code cannot leak."""
    view = GameView(
        guesses=[RowView(guess=guess, blackPins=black, whitePins=white) for guess, black, white in game.rows],
        status=Status(game.status),
        id=game.name,
        pegs=game.pegs,
        colors=list(game.variant.palette),
        duplicates=game.duplicates,
        maxGuesses=game.max_guesses,
        hints=game.hints,
    )
    if game.status != Status.PLAYING:
        view["solution"] = game.code
    if game.title:
        view["title"] = game.title
    return {**view, **build_sharing_view(game)}


def build_advice_view(advice: solver.Advice) -> AdviceView:
    return AdviceView(
        guess=list(advice.guess),
        candidates=advice.candidates,
        expectedGuesses=advice.expected_guesses,
        exact=advice.exact,
    )


def review_game(game: Game, *, within_limit: bool = False) -> solver.Review:
    """Compare each guess with the quickest one or, `within_limit`, with the one that a hint gives."""
    if game.status == Status.PLAYING:
        raise Conflict("GAME_NOT_OVER", Phrase("A game is reviewed once it is over."))
    return coaching.review(game.variant, game.history, game.max_guesses if within_limit else None)


def build_review_view(review: solver.Review) -> ReviewView:
    guesses = [
        GuessReviewView(
            guess=list(step.guess),
            candidatesBefore=step.candidates_before,
            candidatesAfter=step.candidates_after,
            expectedGuesses=step.expected_guesses,
            bestGuess=list(step.best_guess),
            bestExpectedGuesses=step.best_expected_guesses,
        )
        for step in review.guesses
    ]
    return ReviewView(exact=review.exact, guesses=guesses)


keep_old_names(
    __name__,
    game="get_game",
    names="list_game_names",
    latest="list_latest_games",
    view="build_game_view",
    advice_view="build_advice_view",
    review="review_game",
    review_view="build_review_view",
)

"""The game `test` as the specification describes it, and the games that `demo` adds."""

from dataclasses import replace
from functools import reduce

from mastermind import rules
from mastermind.rules import Board, Variant


def _build_board(variant: Variant, code: str, *guesses: str) -> Board:
    start = Board(variant, rules.read_code(code.split(), variant))
    return reduce(rules.play, (guess.split() for guess in guesses), start)


TEST_NAME = "test"
TEST_BOARD = _build_board(
    Variant(),
    "red green blue yellow",
    *["red blue purple purple"] * 7,
    "red green yellow blue",
    "red green blue purple",
)


def is_test_board(board: Board) -> bool:
    """Return whether this is the specification's game, as it was or played to its end."""
    return replace(board, rows=board.rows[: len(TEST_BOARD.rows)], resigned=False) == TEST_BOARD


DEMO_BOARDS = {
    "demo, five pegs": _build_board(
        Variant(pegs=5, colors=8),
        "cyan red pink blue cyan",
        "red red green blue yellow",
        "purple orange cyan cyan pink",
    ),
    "demo, won": _build_board(
        Variant(),
        "orange blue blue green",
        "red green blue yellow",
        "red red purple purple",
        "green green orange yellow",
        "blue orange blue green",
        "orange blue blue green",
    ),
    "demo, resigned": rules.resign(
        _build_board(
            Variant(), "purple yellow red purple", "red red red red", "green green blue blue", "red green red blue"
        )
    ),
}

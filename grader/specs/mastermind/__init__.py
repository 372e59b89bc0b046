"""The Mastermind exam's four backend tasks keep their points, and every other story is worth one."""

from collections.abc import Iterator
from functools import partial
from random import Random

from core.plain.phrases import Phrase
from grader.engine import Scenario, Spec, Story
from grader.specs.mastermind import scenarios
from grader.specs.mastermind.game import VARIANT, parse_code, parse_codes
from mastermind import rules
from mastermind.rules import Code

CODE = parse_code("rgby")
# None of these wins against CODE, and no two are the same. The first ones come as near as a guess can.
MISSES = parse_codes("rgbp pgby gbyr rgyb ybgr rpby rgoy opgr yorp bpoy")
# Each code has the guesses that tell the usual mistakes apart: repeats in the code, in the guess and in both.
PIN_CASES = {
    "rgby": "rgyb gbyr popo rpoo prop ooro opoy rrrr rrgg ggrr yyyb rgby",
    "rrrr": "rggg gggr rrrg",
    "rrgg": "ggrr ggrg rgrg brbb bbrb grrr",
    "pgpp": "yrrp gpgg ppgp",
    "bobg": "obgo bbbb gbob",
    "oypo": "oooy poyo oypo",
}
# These share no colour with `scenarios.SECRET`, so they cannot be mistaken for it.
SECRET_MISSES = parse_codes("bbbb yyyy bbby bbyb bybb ybbb bbyy byby byyb")
INVALID_GUESSES: list[object] = [
    ["red", "green", "blue"],
    ["red", "green", "blue", "purple", "orange"],
    ["red", "green", "blue", "banana"],
    ["banana", "green", "blue", "purple"],
    [*scenarios.ANY_CODE[:3]],
    [],
    None,
]


def _draw_misses(generator: Random, code: Code, count: int) -> list[Code]:
    """Draw different wrong guesses. Half of them reuse the code's colours, where the pins are hardest to count."""
    misses: dict[Code, None] = {}
    while len(misses) < count:
        guess = rules.draw_code(VARIANT, generator)
        if generator.random() < 0.5:
            guess = tuple(generator.choice([*code, color]) for color in guess)
        if guess != code:
            misses[guess] = None
    return list(misses)


def _draw_plain_code(generator: Random) -> Code:
    return rules.draw_code(rules.Variant(duplicates=False), generator)


def _generate_pins(generator: Random) -> Iterator[Scenario[Code]]:
    for _ in range(25):
        code = rules.draw_code(VARIANT, generator)
        yield Scenario(partial(scenarios.check_pins, code), _draw_misses(generator, code, 6))


def _generate_histories(generator: Random) -> Iterator[Scenario[Code]]:
    code = _draw_plain_code(generator)
    yield Scenario(partial(scenarios.check_history, code), _draw_misses(generator, code, 5))


def _generate_wins(generator: Random) -> Iterator[Scenario[Code]]:
    for _ in range(3):
        code = _draw_plain_code(generator)
        misses = _draw_misses(generator, code, generator.randint(1, 7))
        yield Scenario(partial(scenarios.check_status, code), [*misses, code])


def _generate_losses(generator: Random) -> Iterator[Scenario[Code]]:
    code = _draw_plain_code(generator)
    yield Scenario(partial(scenarios.check_status, code), _draw_misses(generator, code, 10))


SPEC = Spec(
    "mastermind",
    (
        Story(
            "create",
            Phrase("A new game is in progress and has no guess"),
            Phrase("The exam's route tests: POST /api/games answers 201 with the game."),
            [Scenario(scenarios.check_creation, [CODE, None])],
        ),
        Story(
            "read",
            Phrase("A game can be read by its id"),
            Phrase("The exam's client and route tests: GET /api/games/:id answers the game, or 404."),
            [Scenario(partial(scenarios.check_reading, CODE), MISSES[-2:]), Scenario(scenarios.check_reading_unknown)],
        ),
        Story(
            "guess",
            Phrase("Each guess is added to its own game, in order"),
            Phrase(
                "“Votre mission”, task 1, and the route tests: POST /api/games/:id/guess answers 201 with the game."
            ),
            [
                Scenario(partial(scenarios.check_history, CODE), [*MISSES[-3:], parse_code("rbpp")]),
                Scenario(scenarios.check_separate_games),
                Scenario(scenarios.check_guessing_unknown),
            ],
            _generate_histories,
        ),
        Story(
            "pins",
            Phrase("A guess gets a black pin for each colour in its place, and a white pin for each one out of place"),
            Phrase("“Les règles du jeu”, point 4, and “Votre mission”, task 1."),
            [
                Scenario(partial(scenarios.check_pins, parse_code(code)), parse_codes(guesses))
                for code, guesses in PIN_CASES.items()
            ],
            _generate_pins,
            points=8,
        ),
        Story(
            "code",
            Phrase("The computer chooses a code of four pegs among the six colours"),
            Phrase("“Les règles du jeu”, point 2."),
            [Scenario(scenarios.check_drawn_code)] * 8,
            needs=("pins",),
        ),
        Story(
            "win",
            Phrase("Finding the code wins the game, up to the tenth guess"),
            Phrase("“Les règles du jeu”, point 5."),
            [
                Scenario(partial(scenarios.check_status, CODE), [CODE]),
                Scenario(partial(scenarios.check_status, CODE), [*MISSES[:7], CODE]),
                Scenario(partial(scenarios.check_last_chance, CODE), [*MISSES[:9], CODE]),
            ],
            _generate_wins,
        ),
        Story(
            "lose",
            Phrase("The tenth wrong guess loses the game"),
            Phrase("“Les règles du jeu”, point 5."),
            [Scenario(partial(scenarios.check_status, parse_code("poyb")), MISSES)],
            _generate_losses,
        ),
        Story(
            "game-over",
            Phrase("A finished game takes no more guesses"),
            Phrase("“Les règles du jeu”, point 5."),
            [
                Scenario(partial(scenarios.check_game_over, CODE), [CODE]),
                Scenario(partial(scenarios.check_game_over, parse_code("poyb")), MISSES),
            ],
        ),
        Story(
            "list",
            Phrase("The games in progress are listed"),
            Phrase("“Votre mission”, task 3, and the route tests: GET /api/games answers the ids."),
            [Scenario(scenarios.check_list, [0, 1, 0])],
            points=2,
        ),
        Story(
            "delete",
            Phrase("A game in progress can be deleted"),
            Phrase("“Votre mission”, task 4, and the route tests: DELETE /api/games/:id answers 204."),
            [Scenario(scenarios.check_deletion, ["before", "after"]), Scenario(scenarios.check_deleting_unknown)],
            points=2,
        ),
        # These two stories come last, since bad input is what most often brings a server down.
        Story(
            "secret",
            Phrase("No answer shows the code of a game in progress"),
            Phrase("“Votre mission”, task 2."),
            [
                Scenario(scenarios.check_secret, SECRET_MISSES),
                Scenario(scenarios.check_drawn_secret),
                Scenario(scenarios.check_secret_in_refusal),
            ],
            points=2,
        ),
        Story(
            "invalid-guess",
            Phrase("A malformed guess does not win, and a refused one changes nothing"),
            Phrase("“Les règles du jeu”, point 5."),
            [Scenario(scenarios.check_invalid_guesses, INVALID_GUESSES), Scenario(scenarios.note_invalid_games)],
        ),
    ),
)

"""The Jaipur project. Its stories keep the specification's points. Creation has none there, and is worth 1."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

from core.plain.phrases import Phrase
from grader.engine import Scenario, Spec, Story
from grader.specs.jaipur import cases, ending, lobby
from grader.specs.jaipur.choices import Case, Strategy
from grader.specs.jaipur.play import check_addresses, play_if_possible, try_cases
from grader.specs.jaipur.seats import check_seats
from grader.specs.jaipur.steering import Finish

LAST_SALE_WINS = Finish(0, -1, larger_herd=0, by_last_sale=True)
FINISHES = [
    # The lowest bonus of each pile makes a tie, which the bonus token must win although the other seat has more goods
    # tokens. With equal herds, a camel token would make that other seat win.
    Finish(0, 0, larger_herd=None, more_tokens=1, bonus=3, bonus_seat=0),
    Finish(1, 0, larger_herd=None, more_tokens=0, bonus=4, bonus_seat=1),
    Finish(0, 0, larger_herd=0, more_tokens=1, bonus=5, bonus_seat=0),
    # The highest bonus for three cards, or for four, falls one point short.
    Finish(0, 1, larger_herd=0, bonus=3, bonus_seat=1),
    Finish(1, 1, larger_herd=1, bonus=4, bonus_seat=0),
    # These ties go to the seat with more goods tokens, unless the camel token is worth more than 5, or less.
    Finish(0, 0, larger_herd=1, more_tokens=0),
    Finish(1, 0, larger_herd=1, more_tokens=1, by_last_camels=True),
]


def _try(story: str, wanted: Sequence[Case], strategy: Strategy = (), moves: int = 150) -> Scenario[None]:
    return Scenario(partial(try_cases, story, wanted, strategy, moves=moves))


def _if_possible(story: str, scenario: Scenario[None]) -> Scenario[None]:
    return Scenario(partial(play_if_possible, scenario.play, story))


def _as_generated(*scenarios: Scenario[None]) -> Callable[[Random], Sequence[Scenario[None]]]:
    """Offer the scenarios as generated ones, so that another story's bug in them does not block their own story."""
    return lambda _generator: scenarios


def _generate_endings(generator: Random) -> Iterator[Scenario[None]]:
    for finish in FINISHES:
        yield Scenario(partial(ending.check_finish, finish, generator.random()))


SPEC = Spec(
    "jaipur",
    (
        Story(
            "create",
            Phrase("A player can create a game, which is dealt as the rules say"),
            Phrase("The story “créer une partie” (POST /games), and the rulebook's set-up."),
            [Scenario(lobby.check_creation, lobby.NAMES), Scenario(lobby.check_nameless)],
            _as_generated(
                Scenario(lobby.check_deals),
                Scenario(lobby.check_deal_after_sale),
                Scenario(lobby.check_deal_after_bonus),
            ),
        ),
        Story(
            "list",
            Phrase("A player can list the games in progress"),
            Phrase("The story “lister les parties en cours” (GET /games)."),
            [Scenario(lobby.check_list, lobby.NAMES)],
            _as_generated(Scenario(lobby.check_list_through_game)),
        ),
        Story(
            "read",
            Phrase("A player sees a game with their own hand, and none of its secrets"),
            Phrase("The story “récupérer les informations d’une partie”, and the view that the course's client reads."),
            [
                Scenario(lobby.check_reading, lobby.NAMES[:1]),
                Scenario(lobby.check_reading, lobby.NAMES),
                Scenario(check_seats),
                Scenario(lobby.check_reading_unknown),
            ],
            _as_generated(*[Scenario(partial(lobby.check_secrets, moves)) for moves in (0, 0, 0, 6)]),
        ),
        Story(
            "take-good",
            Phrase("A player can take one good, on their turn and up to seven cards in hand"),
            Phrase("The story “prendre 1 seule marchandise”, and that move in the rulebook."),
            [
                _try("take-good", cases.TAKE_GOOD_OPENING),
                _try("take-good", cases.TAKE_GOOD_LATER, cases.TAKE_ONLY),
                Scenario(partial(check_addresses, "take-good", cases.ANY_TAKE)),
            ],
            points=2,
        ),
        Story(
            "exchange",
            Phrase("A player can exchange two cards or more, on their turn"),
            Phrase("The story “échanger des marchandises”, and that move in the rulebook."),
            [
                _try("exchange", cases.EXCHANGE_OPENING),
                Scenario(partial(check_addresses, "exchange", cases.ANY_EXCHANGE)),
            ],
            _as_generated(
                _if_possible("exchange", _try("exchange", cases.EXCHANGE_FULL_HAND, cases.TAKE_ONLY, 8)),
                _if_possible("exchange", _try("exchange", cases.EXCHANGE_LATER, cases.TAKE_ANYTHING, 300)),
            ),
            points=2,
        ),
        Story(
            "take-camels",
            Phrase("A player can take all the camels, on their turn"),
            Phrase("The story “prendre les chameaux”, and that move in the rulebook."),
            [
                _try("take-camels", cases.CAMELS_OPENING),
                _try("take-camels", cases.CAMELS_AGAIN, cases.CAMELS_ONLY),
                Scenario(partial(check_addresses, "take-camels", cases.ANY_CAMELS)),
            ],
            _as_generated(_if_possible("take-camels", _try("take-camels", cases.CAMELS_LATER, cases.TAKE_ONLY))),
            points=2,
        ),
        Story(
            "sell",
            Phrase("A player can sell cards for tokens and bonuses, on their turn"),
            Phrase("The story “vendre des cartes”, and “Restriction lors d’une vente” in the rulebook."),
            [_try("sell", cases.SELL_OPENING), Scenario(partial(check_addresses, "sell", cases.ANY_SALE))],
            _as_generated(
                _try("sell", cases.SELL_LATER, cases.SELL_SETS, 300),
                *(_try("sell", sale, cases.HOARD_LEATHER, 300) for sale in cases.SELL_LARGE),
                _try("sell", cases.SELL_LAST_TOKENS, cases.EMPTY_PILES, 400),
                _try("sell", cases.SELL_NO_TOKEN, cases.EMPTY_CHEAP_PILES, 400),
            ),
        ),
        Story(
            "end",
            Phrase("A game ends when the rules say, has the right winner, and takes no more moves"),
            Phrase("The story “terminer une partie”, and “Fin d’une manche” and “Décompte” in the rulebook."),
            [Scenario(partial(ending.check_finish, LAST_SALE_WINS, 0))],
            _generate_endings,
        ),
        # This story comes last, since a wrong deletion can spoil the server's other games.
        Story(
            "delete",
            Phrase("A player can delete a game"),
            Phrase("The story “supprimer une partie” (DELETE /games/:gameId)."),
            [Scenario(lobby.check_deletion, ["before", "after"]), Scenario(lobby.check_deleting_unknown)],
        ),
    ),
)

"""The end of a game. A view shows only the winner, so play is steered to finishes where one rule decides who it is."""

from collections.abc import Sequence
from random import Random

from core.plain.phrases import Phrase
from grader.engine import Session, Skipped
from grader.specs.jaipur import cases
from grader.specs.jaipur.choices import Strategy, choose_request, define_names
from grader.specs.jaipur.game import END_RULE, Game
from grader.specs.jaipur.play import MAX_MOVES, explain_failure, leave_game, send_case, start_game
from grader.specs.jaipur.steering import Finish, Pilot, count_bounds, is_hopeless, is_reached
from grader.specs.jaipur.views import get_winner, read_seat
from jaipur import rules
from jaipur.rules import Ending

MAX_GAMES = 5
COUNT_RULE = Phrase(
    "The winner has the most points: goods tokens, bonus tokens, and 5 for a strictly larger herd. A tie goes to more "
    "bonus tokens, then to more goods tokens."
)


def check_finish(finish: Finish, seed: float, session: Session, _: Sequence[None]) -> None:
    pilot = Pilot(finish, Random(seed))
    for _game in range(MAX_GAMES):
        game = start_game(session, "end")
        while not game.position.ending and not is_hopeless(finish, game.position):
            if game.moves > MAX_MOVES or not (move := pilot.choose_move(game.position)):
                break
            body = rules.write_move(move)
            with explain_failure(game, game.position.turn):
                if not game.send(game.position.turn, body.pop("action"), body or None):
                    pilot.short_sales = False
        if game.position.ending:
            is_done = is_reached(finish, game.before, game.position)
            _check_finished(game, both_seats=finish.by_last_sale)
            if is_done:
                return
    raise Skipped


def _get_strategy(ending: Ending | None) -> Strategy:
    return cases.EMPTY_PILES if ending is Ending.TOKENS else cases.EMPTY_DECK


def _check_finished(game: Game, *, both_seats: bool) -> None:
    """Check the winner, and that moves are refused: those of the seat whose turn it would be, or of both seats."""
    seats = [read_seat(game.session, game.id, seat) for seat in rules.SEATS]
    worst, best = count_bounds(game.position, 0)
    # The bonus tokens' values are hidden, so the winner is known only if every possible value gives the same one.
    are_bonuses_known = game.began_with_all_bonuses or not any(player.bonuses for player in game.position.players)
    is_winner_known = are_bonuses_known and worst.winner == best.winner and worst.winner is not None
    for _view, answer in seats:
        if (winner := get_winner(answer)) == worst.winner or not is_winner_known:
            continue
        got = {"winnerIndex": answer.data["winnerIndex"]} if "winnerIndex" in answer.data else Phrase("no winner yet")
        leave_game(game, _describe_count(game))
        answer.fail(END_RULE if winner is None else COUNT_RULE, {"winnerIndex": worst.winner}, got)
    for case in cases.AFTER_THE_END[: None if both_seats else len(cases.ANY_MOVES)]:
        for seat, (view, _answer) in enumerate(seats):
            if request := choose_request((case,), define_names(view, seat) | {"over": True}):
                send_case(game, case, seat, request, _get_strategy(game.position.ending))


def _describe_count(game: Game) -> Phrase:
    tallies = []
    for seat, player in enumerate(game.position.players):
        worst, best = (result.players[seat] for result in count_bounds(game.position, seat))
        tallies.append(
            Phrase(
                "Player {seat} has {goods} points in {tokens} goods tokens, {bonus} points in {bonuses} bonus tokens, "
                "and {camel} points for a herd of {herd}.",
                seat=seat,
                goods=worst.goods,
                tokens=worst.goods_tokens,
                bonus=f"{worst.bonus}–{best.bonus}" if best.bonus else 0,
                bonuses=worst.bonus_tokens,
                camel=worst.camel,
                herd=player.herd,
            )
        )
    cause = Phrase("Three piles are empty.") if game.position.ending is Ending.TOKENS else Phrase("The deck ran out.")
    return Phrase("{cause} {first} {second}", cause=cause, first=tallies[0], second=tallies[1])

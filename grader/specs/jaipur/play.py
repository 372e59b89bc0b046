"""Plays games until each case has been tried, and gives a failure the lines that show it again."""

import json
import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from core.plain.phrases import Phrase
from grader.engine import Mismatch, Route, Session, Skipped
from grader.engine.requests import Call
from grader.specs.jaipur.choices import Case, Strategy, choose_request, define_names
from grader.specs.jaipur.game import Game
from grader.specs.jaipur.script import write_script
from grader.specs.jaipur.seats import check_seats
from grader.specs.jaipur.views import DELETE, MOVES, NO_SUCH_GAME, READ, UNKNOWN_ID, build_view, read_seat
from jaipur import rules

MAX_DEALS = 120
MAX_MOVES = 150


def start_game(session: Session, story: str) -> Game:
    """Start a game. A failure will show its requests alone, and not those of the games that came before."""
    session.calls.clear()
    return Game(session, story)


def get_names(game: Game, seat: int) -> dict[str, Any]:
    return define_names(build_view(game.position, seat), seat)


def try_cases(
    story: str, cases: Sequence[Case], strategy: Strategy, session: Session, _: Sequence[None], *, moves: int = 150
) -> None:
    """Try each case once, in the first position where it applies. `moves` bounds the play that looks for them."""
    pending = list(cases)
    verified: set[object] = set()
    for _deal in range(MAX_DEALS):
        if not pending or moves <= 0:
            break
        game = start_game(session, story)
        game.verified = verified
        while _take_turn(game, pending, strategy, is_first=len(pending) == len(cases)) and pending:
            if game.position.ending or game.moves > MAX_MOVES:
                break
        moves -= game.moves if strategy else 0
    if len(pending) == len(cases):
        raise Skipped


def _take_turn(game: Game, pending: list[Case], strategy: Strategy, *, is_first: bool) -> bool:
    """Try the cases that apply, then play one move. Return whether this game can go on."""
    names = [get_names(game, seat) for seat in rules.SEATS]
    legal = None
    for case in pending[:1] if is_first and not strategy else list(pending):
        for seat in rules.SEATS:
            if request := choose_request((case,), names[seat]):
                if is_legal(game, seat, *request):
                    legal = legal or (case, seat, request)
                else:
                    send_case(game, case, seat, request, strategy)
                    pending.remove(case)
                break
    if legal:
        pending.remove(legal[0])
        return send_case(game, *legal, strategy) and bool(strategy)
    return bool(pending) and play_strategy(game, strategy, names[game.position.turn])


def is_legal(game: Game, seat: int, action: str, body: Any) -> bool:
    try:
        rules.apply(game.position, seat, rules.read_move(action, body or {}))
    except (rules.IllegalMove, rules.MalformedMove):
        return False
    return True


def play_strategy(game: Game, strategy: Strategy, names: dict[str, Any] | None = None) -> bool:
    seat = game.position.turn
    if not (request := choose_request(strategy, names or get_names(game, seat))):
        return False
    with explain_failure(game, seat):
        return game.send(seat, *request)


def play_out(game: Game, strategy: Strategy) -> None:
    while not game.position.ending and game.moves < MAX_MOVES and play_strategy(game, strategy):
        pass


def send_case(game: Game, case: Case, seat: int, request: tuple[str, Any], strategy: Strategy) -> bool:
    strategy = strategy if game.moves else ()
    try:
        return game.send(seat, *request, verify=True)
    except Mismatch as mismatch:
        _rule_out_seats(game, mismatch)
        reader = mismatch.call.arguments[1] if mismatch.call.route == READ else None
        assert reader is None or isinstance(reader, int)
        game.session.script = partial(write_script, case, seat, strategy, seat, reader)
        game.session.caveat = Phrase(
            "{position} The server draws the cards, so these lines look for a like position in new games, print it, "
            "and send the same kind of request.",
            position=_describe_request(game, seat),
        )
        raise


@contextmanager
def explain_failure(game: Game, seat: int) -> Iterator[None]:
    """Explain a failure that no lines can bring about again, and leave its game on the server."""
    try:
        yield
    except Mismatch as mismatch:
        _rule_out_seats(game, mismatch)
        leave_game(game, _describe_request(game, seat))
        raise


def leave_game(game: Game, description: Phrase, route: Route = READ) -> None:
    session = game.session
    paths = dict.fromkeys(Call(route, (game.id, seat)).format_path() for seat in rules.SEATS)
    session.deletion_to_skip = Call(DELETE, (game.id,))
    session.script = lambda url: [rf"curl -sS -g -w '\n' {shlex.quote(url + path)}" for path in paths]
    session.caveat = Phrase(
        "{position} The server drew the cards, so this game cannot be played again. The grader left it on the server, "
        "and these lines read it.",
        position=description,
    )


def _describe_request(game: Game, seat: int) -> Phrase:
    call = next(call for call in reversed(game.session.calls) if call.route in MOVES.values())
    view, body = build_view(game.before, seat), call.format_body() or ""
    shown = {name: view[name] for name in ("currentPlayerIndex", "market", "hand", "camelsCount")}
    if call.route.story == "sell":
        shown["tokens"] = {good: pile for good, pile in view["tokens"].items() if good in body or not pile}
        shown["bonusTokens"] = view["bonusTokens"]
    return Phrase(
        "Player {seat} saw {view} and sent {request}.",
        seat=seat,
        view=json.dumps(shown),
        request=f"POST {call.format_path()} {body}".strip(),
    )


def _rule_out_seats(game: Game, mismatch: Mismatch) -> None:
    """Charge the failure to the story `read` if the views mix up the seats, which makes every move look wrong."""
    if not (mismatch.fault or mismatch.route_is_missing):
        calls = list(game.session.calls)
        with game.session.blame("read"):
            check_seats(game.session, ())
        game.session.calls[:] = calls


def check_addresses(story: str, case: Case, session: Session, _: Sequence[None]) -> None:
    """Send a legal move to games and players that do not exist, then to one game of two."""
    route = MOVES[story]
    for _deal in range(MAX_DEALS):
        game = start_game(session, story)
        seat = game.position.turn
        if request := choose_request((case,), get_names(game, seat)):
            break
    else:
        raise Skipped
    for player in (2, -1, "abc"):
        session.script = partial(write_script, case, seat, (), player, None)
        answer = session.send(route, game.id, player, body=request[1], shown=False)
        if not 400 <= answer.status < 500:
            answer.expect_status(400, 404, why=Phrase("The players are 0 and 1."))
    session.script, calls = None, list(session.calls)
    session.calls.clear()
    session.send(route, UNKNOWN_ID, seat, body=request[1], shown=False).expect_status(404, why=NO_SUCH_GAME)
    session.send(route, "abc", seat, body=request[1], shown=False).expect_status(400, 404, why=NO_SUCH_GAME)
    session.calls[:] = calls
    newer = Game(session, story)
    with explain_failure(game, seat):
        game.send(seat, *request)
        view, answer = read_seat(session, newer.id, seat)
        # Piles that all games share are for the story `create` to report.
        got, expected = ({name: each[name] for name in ("market", "hand")} for each in (view, newer.views[seat]))
        answer.expect(got, expected, Phrase("A move in one game must leave the other games as they were."))


def play_if_possible(
    scenario: Callable[[Session, Sequence[None]], None], story: str, session: Session, _: object
) -> None:
    """Play a scenario that needs the moves of later stories, which a student may not have written yet."""
    try:
        scenario(session, ())
    except Mismatch as mismatch:
        if (mismatch.story or story) == story and (not mismatch.route_is_missing or mismatch.call.route.story == story):
            raise
        raise Skipped from None

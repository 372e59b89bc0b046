"""The scenarios that create, list, read and delete games. Each checks only what its own story asks for."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from core.plain.phrases import Phrase
from grader.engine import Answer, Mismatch, Session, Skipped, Variable
from grader.specs.jaipur import cases
from grader.specs.jaipur.choices import choose_request
from grader.specs.jaipur.game import BOX_RULE, Game
from grader.specs.jaipur.leaks import check_hidden
from grader.specs.jaipur.play import get_names, leave_game, play_out, play_strategy, start_game
from grader.specs.jaipur.seats import DEALS, DEALT, check_seats
from grader.specs.jaipur.views import (
    CREATE,
    DELETE,
    LIST,
    NO_SUCH_GAME,
    READ,
    UNKNOWN_ID,
    create_game,
    expect_same,
    get_winner,
    read_seat,
)
from jaipur import rules
from jaipur.rules import Card, Position

NAMES = ("First game", "Deuxième partie")
DRAWN = Phrase("The server draws the cards, so it may take a few tries to see this again.")
BONUS_COUNTS = {str(size): len(pile) for size, pile in rules.BONUS_TOKENS.items()}


def check_creation(session: Session, names: Sequence[str]) -> None:
    ids: list[int] = []
    for name in names:
        answer = create_game(session, name)[1].expect_status(201)
        answer.expect(answer.field("name", str), name, Phrase("The answer holds the game's id and name."))
        if (game_id := answer.field("id", int)) in ids:
            answer.fail(Phrase("Each game has an id of its own."), Phrase("a new id"), game_id)
        ids.append(game_id)
        _check_summary(session, answer, answer.data, None)


def _check_summary(session: Session, answer: Answer, summary: dict[str, Any], position: Position | None) -> None:
    check_hidden(answer, summary, position, None)
    if set(summary) - {"id", "name"}:
        session.note(Phrase("The answer has more fields than the id and the name that the specification asks for."))


def check_nameless(session: Session, _: Sequence[None]) -> None:
    answer = session.send(CREATE, body={})
    if answer.ok and isinstance(answer.data, dict) and isinstance(answer.data.get("id"), int):
        session.delete_later(DELETE, answer.data["id"])
    answer.expect_status(400, why=Phrase("A game needs a name."))


def _try_start(session: Session, story: str) -> Game:
    """Start a game for a story that can do without reading one."""
    try:
        return start_game(session, story)
    except Mismatch as mismatch:
        if mismatch.story != story or mismatch.route_is_missing:
            raise Skipped from None
        session.caveat = DRAWN
        raise


def check_deals(session: Session, _: Sequence[None]) -> None:
    try:
        check_seats(session, ())
    except Mismatch:
        raise Skipped from None
    games = []
    for _deal in range(6):
        games.append(game := _try_start(session, "create"))
        _check_deal(game)
        _check_summary(session, game.created, game.created.data, game.position)
    if len({(game.position.market, game.position.players) for game in games}) == 1:
        game.answers[0].fail(Phrase("The deck must be shuffled."), Phrase("different deals"), game.views[0]["hand"])
    if any(game.position.turn for game in games):
        session.note(Phrase("Player 1 sometimes begins. In Ludotheque, player 0 always does."))


def _check_deal(game: Game) -> None:
    view, answer = game.views[0], game.answers[0]
    tokens = {good.value: list(pile) for good, pile in rules.GOODS_TOKENS.items()}
    expect_same(answer, view["tokens"], tokens, Phrase("A new game has all its tokens."))
    # Counts that are missing or have another shape are for the story `read` to report.
    if view["bonusTokens"]:
        answer.expect(view["bonusTokens"], BONUS_COUNTS, Phrase("A new game has all its tokens."))
    game.session.caveat = DRAWN
    if view["market"].count(Card.CAMEL) < 3:
        answer.fail(Phrase("The market starts with three camels."), Phrase("three camels or more"), view["market"])
    for view, answer in zip(game.views, game.answers, strict=True):
        why = Phrase("Each player is dealt five cards, whose camels go to the herd.")
        answer.expect(len(view["hand"]) + view["camelsCount"], DEALT, why)
    first, second = game.position.players
    if surplus := Counter(game.position.market + first.hand + second.hand) - Counter(rules.CARDS):
        answer.fail(BOX_RULE, Phrase("no more of this card"), list(surplus))
    game.session.caveat = None


def check_deal_after_sale(session: Session, _: Sequence[None]) -> None:
    """Check that games do not share their piles, as they do when a server copies a constant by reference."""
    for _deal in range(DEALS):
        game = _try_start(session, "create")
        seat = game.position.turn
        if request := choose_request((cases.ANY_SALE,), get_names(game, seat)):
            try:
                game.send(seat, *request)
            except Mismatch:
                raise Skipped from None
            session.caveat = DRAWN
            newer = Game(session, "create")
            why = Phrase("A new game has all its tokens, whatever was sold in other games.")
            expect_same(newer.answers[0], newer.views[0]["tokens"], game.views[0]["tokens"], why)
            return


def check_deal_after_bonus(session: Session, _: Sequence[None]) -> None:
    game = _try_start(session, "create")
    try:
        while not any(player.bonuses for player in game.position.players):
            if game.position.ending or not play_strategy(game, cases.SELL_SETS):
                raise Skipped
    except Mismatch:
        raise Skipped from None
    newer = _try_start(session, "create")
    if (got := newer.views[0]["bonusTokens"]) != (expected := game.views[0]["bonusTokens"]):
        leave_game(newer, Phrase("This game was created after a sale had won a bonus in another game."))
        why = Phrase("A new game has all its tokens, whatever was sold in other games.")
        newer.answers[0].fail(why, {"bonusTokens": expected}, {"bonusTokens": got})


def _find_entries(answer: Answer, game_id: Variable) -> list[dict[str, Any]]:
    entries = answer.data if isinstance(answer.data, list) else []
    return [entry for entry in entries if isinstance(entry, dict) and str(entry.get("id")) == str(game_id.value)]


def check_list(session: Session, names: Sequence[str]) -> None:
    games = [(create_game(session, name), name) for name in names]
    answer = session.send(LIST).expect_status(200)
    answer.json(list)
    for (game_id, created), name in games:
        entries = _find_entries(answer, game_id)
        # Two games under one id, or under a wrong name, are for the story `create` to report.
        twins = sum(other.value == game_id.value for (other, _created), _name in games)
        expected = {"id": game_id.value, "name": created.data.get("name", name)}
        if twins == 1 and [{field: entry.get(field) for field in expected} for entry in entries] != [expected]:
            answer.fail(
                Phrase("The list holds the id and the name of each game in progress, once."), [expected], entries
            )
        for entry in entries:
            _check_summary(session, answer, entry, None)


def check_list_through_game(session: Session, _: Sequence[None]) -> None:
    game = _try_start(session, "list")
    for is_finished in (False, True):
        try:
            if is_finished:
                play_out(game, cases.EMPTY_PILES)
            else:
                play_strategy(game, cases.TAKE_ANYTHING)
            has_winner = get_winner(read_seat(session, game.id, 0)[1]) is not None
        except Mismatch:
            raise Skipped from None
        answer = session.send(LIST).expect_status(200)
        entries = _find_entries(answer, game.id)
        if not is_finished:
            if not entries:
                why = Phrase("The list holds the id and the name of each game in progress, once.")
                answer.fail(why, [{"id": game.id.value}], entries)
            _check_summary(session, answer, entries[0], game.position)
        elif entries and has_winner and game.position.ending:
            leave_game(game, Phrase("This game is over."), LIST)
            answer.fail(Phrase("The list holds only the games in progress."), [], entries)


def check_reading(session: Session, names: Sequence[str]) -> None:
    for game_id, created in [create_game(session, name) for name in names]:
        for seat in rules.SEATS:
            view, answer = read_seat(session, game_id, seat)
            answer.field("currentPlayerIndex", int)
            for size in BONUS_COUNTS:
                answer.field(size, int, of=answer.field("bonusTokens", dict))
            expected = {"id": game_id.value, "name": created.data.get("name", answer.field("name", str))}
            got = {field: answer.data.get(field) for field in expected}
            if len(names) == 1 or got["id"] != expected["id"]:
                answer.expect(got, expected, Phrase("The view holds the id and the name of the game in its address."))
            why = Phrase("Reading a game must not change it.")
            again, answer = read_seat(session, game_id, seat)
            expect_same(answer, again, view, why)


def check_reading_unknown(session: Session, _: Sequence[None]) -> None:
    session.send(READ, UNKNOWN_ID, 0, shown=False).expect_status(404, why=NO_SUCH_GAME)
    session.send(READ, "abc", 0, shown=False).expect_status(400, 404, why=NO_SUCH_GAME)
    game_id = create_game(session)[0]
    for player in (2, -1, "abc"):
        answer = session.send(READ, game_id, player, shown=False)
        if not 400 <= answer.status < 500:
            answer.expect_status(400, 404, why=Phrase("The players are 0 and 1."))


def check_secrets(moves: int, session: Session, _: Sequence[None]) -> None:
    """Read both seats before each of the first moves."""
    game = _try_start(session, "read")
    for _move in range(moves + 1):
        for seat in rules.SEATS:
            answer = read_seat(session, game.id, seat)[1]
            if game.moves:
                leave_game(game, Phrase("This game is in progress."))
            check_hidden(answer, answer.data, game.position, seat)
        try:
            if game.moves == moves or not play_strategy(game, cases.SELL_SETS):
                return
        except Mismatch:
            return


def check_deletion(session: Session, others: Sequence[str]) -> None:
    """`others` says whether other games are made before the one to delete, and after it."""
    kept = [create_game(session, "Before")[0]] if "before" in others else []
    game_id = create_game(session)[0]
    kept += [create_game(session, "After")[0]] if "after" in others else []
    if len({each.value for each in (game_id, *kept)}) <= len(kept):
        raise Skipped  # The story `create` reports an id that is given twice.
    were_there = [_look_for(session, each) for each in (game_id, *kept)]
    if session.send(DELETE, game_id).expect_status().status != 200:
        session.note(Phrase("Deleting a game does not answer 200, as the course's description of the API does."))
    for route, answer in _look_for(session, game_id).items():
        if route in were_there[0]:
            session.delete_later(DELETE, game_id)
            answer.fail(Phrase("The game is still there after its deletion."), Phrase("no such game"))
    for other, before in zip(kept, were_there[1:], strict=True):
        for route in before.keys() - _look_for(session, other).keys():
            answer = session.send(LIST) if route == "list" else session.send(READ, other, 0)
            answer.fail(Phrase("Deleting one game must leave the others."), {"id": other.value})
    session.send(DELETE, game_id).expect_status(404, why=NO_SUCH_GAME)
    new_id, answer = create_game(session)
    if new_id.value in [other.value for other in kept]:
        answer.fail(Phrase("After a deletion, a new game must not get the id of another."), Phrase("a new id"))


def _look_for(session: Session, game_id: Variable) -> dict[str, Answer]:
    """Return the answers that show this game. A route that is missing or broken shows nothing."""
    answers = {}
    with suppress(Mismatch):
        answer = session.send(READ, game_id, 0, shown=False)
        view = answer.data if answer.ok and isinstance(answer.data, dict) else {}
        if "market" in view and str(view.get("id", game_id.value)) == str(game_id.value):
            answers["read"] = answer
    with suppress(Mismatch):
        if _find_entries(answer := session.send(LIST, shown=False), game_id):
            answers["list"] = answer
    return answers


def check_deleting_unknown(session: Session, _: Sequence[None]) -> None:
    game_id = create_game(session)[0]
    before = _look_for(session, game_id)
    session.send(DELETE, UNKNOWN_ID).expect_status(404, why=NO_SUCH_GAME)
    session.send(DELETE, "abc").expect_status(400, 404, why=NO_SUCH_GAME)
    for route in before.keys() - _look_for(session, game_id).keys():
        answer = session.send(LIST) if route == "list" else session.send(READ, game_id, 0)
        answer.fail(Phrase("Deleting one game must leave the others."), {"id": game_id.value})

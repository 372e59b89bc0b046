"""These functions play Mastermind's scenarios. Each checks what its story is about, and leaves the rest alone."""

import base64
import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from core.plain.phrases import Phrase
from grader.engine import Answer, Mismatch, Session
from grader.specs.mastermind.game import (
    CREATE,
    DELETE,
    GUESS,
    LIST,
    READ,
    VARIANT,
    WON_BY_THE_CODE,
    Game,
    create_game,
    find_row,
    is_game,
    is_refusal,
    parse_code,
    parse_codes,
    read_guesses,
    send_guess,
)
from mastermind.rules import Code, Status

ANY_CODE = parse_code("gbyo")
ANY_MISS = parse_code("prgb")
SECRET = parse_code("ogpr")  # No usual order of the palette holds this code.
COLOR_WORD = re.compile("|".join(VARIANT.palette))
# The code may also show as its initials, or as its places in the specification's palette or in the client's.
SECRET_DISGUISES = re.compile(r'"ogpr"|\[4,2,5,0\]|\[5,1,4,0\]')
BASE64_WORD = re.compile(r"[\w+/-]{20,}", re.ASCII)
WRONG_GUESSES = Phrase("A game shows every guess made in it, oldest first, and no other.")
UNKNOWN_ID = Phrase("No game has this id.")
IGNORED = Phrase("The server ignores a guess that it cannot take. Ludotheque answers 400.")
CODE_SHOWN = Phrase("The answer shows the secret code while the game is in progress.")


def check_creation(session: Session, codes: Sequence[Code | None]) -> None:
    for code in codes:
        answer = create_game(session, code)[1].expect_status(201)
        got = {"guesses": answer.field("guesses", list), "status": answer.field("status", str)}
        answer.expect(got, {"guesses": [], "status": Status.PLAYING}, Phrase("Nothing was played in this game yet."))


def check_reading(code: Code, session: Session, guesses: Sequence[Code]) -> None:
    """Reading is compared with the server's own latest answer, so that a wrong guess or pin is not counted here."""
    game = Game.start(session, code, pattern="{} 2")
    _check_same_game(game)
    for guess in guesses:
        # The story `guess` reports a guess that fails, and a new game was read all the same.
        with suppress(Mismatch):
            game.play(guess)
        _check_same_game(game)


def _check_same_game(game: Game) -> None:
    answer = game.session.send(READ, game.name, shown=False).expect_status(200)
    got = {"guesses": answer.field("guesses", list), "status": answer.field("status", str)}
    if is_game(game.answer) and "status" in game.answer.data:
        why = Phrase("Reading a game must show it as its latest answer did.")
        answer.expect(_summarize(got), _summarize(game.answer.data), why)


def _summarize(game: Mapping[str, object]) -> dict[str, object]:
    """Return a game without the fields that a server may add, which may differ from one answer to the next."""
    rows = game.get("guesses")
    if isinstance(rows, list):
        fields = ("guess", "blackPins", "whitePins")
        rows = [{name: row.get(name) for name in fields} if isinstance(row, dict) else row for row in rows]
    return {"guesses": rows, "status": game.get("status")}


def check_reading_unknown(session: Session, _: Sequence[None]) -> None:
    session.send(READ, session.find_free_name(READ)).expect_status(404, why=UNKNOWN_ID)


def check_history(code: Code, session: Session, guesses: Sequence[Code]) -> None:
    game = Game.start(session, code)
    for guess in guesses:
        if not game.is_over:
            answer = game.play(guess).expect_status(201)
            answer.expect(read_guesses(answer), game.guesses, WRONG_GUESSES)


def check_separate_games(session: Session, _: Sequence[None]) -> None:
    games = Game.start(session, ANY_CODE), Game.start(session, ANY_CODE)
    for game, guess in zip(games, parse_codes("prgb rpob"), strict=True):
        answer = game.play(guess)
        answer.expect(read_guesses(answer), game.guesses, WRONG_GUESSES)
    if is_refusal(session.send(GUESS, games[0].name, body={"guess": ANY_MISS})):
        session.note(Phrase("The server refuses a guess that was made before. Ludotheque accepts it."))


def check_guessing_unknown(session: Session, _: Sequence[None]) -> None:
    session.send(GUESS, session.find_free_name(READ), body={"guess": ANY_MISS}).expect_status(404, why=UNKNOWN_ID)


def check_pins(code: Code, session: Session, guesses: Sequence[Code]) -> None:
    game = None
    for guess in guesses:
        # A new game starts well before the tenth guess, so that a wrong limit costs no pins.
        if game is None or game.is_over or len(game.guesses) == 6:
            game = Game.start(session, code)
        game.check_pins(game.play(guess))


def check_drawn_code(session: Session, _: Sequence[None]) -> None:
    """A guess of one colour gets a black pin for each peg of that colour, so six of them count the whole code."""
    name, answer = create_game(session, None)
    session.caveat = Phrase("The server draws the code, so it may take a few tries to see this again.")
    black_total = 0
    for color in VARIANT.palette:
        answer = send_guess(session, name, guess := (color,) * VARIANT.pegs)
        with session.blame("pins"):
            black_total += (black := answer.field("blackPins", int, of=find_row(session, answer, guess)))
        if black == VARIANT.pegs or answer.data.get("status") in (Status.WON, Status.LOST):
            return
    answer.expect(
        black_total, VARIANT.pegs, Phrase("The black pins of these six guesses must add up to the code's four pegs.")
    )


def check_status(code: Code, session: Session, guesses: Sequence[Code]) -> None:
    _play_and_check_status(code, session, guesses)


def _play_and_check_status(code: Code, session: Session, guesses: Sequence[Code]) -> Game:
    game = Game.start(session, code)
    for guess in guesses:
        if not game.is_over:
            game.play(guess)
            game.check_status()
    return game


def check_last_chance(code: Code, session: Session, guesses: Sequence[Code]) -> None:
    """Check only the last guess, so that a game that the server ends too early is left to the story `lose`."""
    game = Game.start(session, code)
    for guess in guesses:
        if not game.is_over:
            game.play(guess)
    if game.board.status is Status.WON:
        game.check_status()


def check_game_over(code: Code, session: Session, guesses: Sequence[Code]) -> None:
    game = _play_and_check_status(code, session, guesses)
    if game.is_over:
        answer = _send_refusable_guess(game, code if game.board.status is Status.LOST else ANY_MISS)
        if _is_ignored(game, answer):
            session.note(IGNORED)
        elif not is_refusal(answer) or not answer.route_was_found:
            answer.expect_status(400, why=Phrase("The game is over, so this guess must be refused."))


def check_invalid_guesses(session: Session, guesses: Sequence[object]) -> None:
    """The specification does not say to refuse these guesses, but none of them finds the code."""
    for guess in guesses:
        game = Game.start(session, ANY_CODE)
        answer = _send_refusable_guess(game, guess)
        if not (is_game(answer) or session.has_passed("guess")):
            # A route that takes no guess at all is for the story `guess` to report.
            find_row(session, send_guess(session, game.name, ANY_MISS), ANY_MISS)
        if _is_ignored(game, answer):
            session.note(IGNORED)
        elif answer.ok:
            if is_game(answer) and answer.data.get("status") == Status.WON:
                with session.blame("invalid-guess" if session.has_passed("win") else "win"):
                    answer.fail(WON_BY_THE_CODE, {"status": Status.PLAYING}, {"status": Status.WON})
            session.note(Phrase("The server accepts a guess that is not four known colours. Ludotheque answers 400."))
        elif not is_refusal(answer):
            session.note(Phrase("The server breaks on a guess that is not four known colours. Ludotheque answers 400."))


def _send_refusable_guess(game: Game, guess: object) -> Answer:
    """Send a guess and, if the server refuses it, check that the game is as it was."""
    session = game.session
    before = session.send(READ, game.name, shown=False)
    answer = session.send(GUESS, game.name, body={} if guess is None else {"guess": guess})
    if is_refusal(answer) or _is_ignored(game, answer):
        after = session.send(READ, game.name, shown=False)
        if is_game(before) and is_game(after):
            why = Phrase("A refused guess must leave the game as it was.")
            after.expect(_summarize(after.data), _summarize(before.data), why)
    return answer


def _is_ignored(game: Game, answer: Answer) -> bool:
    return is_game(answer) and is_game(game.answer) and _summarize(answer.data) == _summarize(game.answer.data)


def note_invalid_games(session: Session, _: Sequence[None]) -> None:
    """The specification asks for neither refusal, so nothing here can fail."""
    with suppress(Mismatch):
        name = create_game(session, ANY_CODE)[0]
        if session.send(CREATE, body={"id": name, "code": ANY_CODE}).ok:
            session.note(Phrase("The server accepts a new game under an id that is taken. Ludotheque answers 409."))
        name = session.find_free_name(READ)
        if session.send(CREATE, body={"id": name, "code": ANY_CODE[:3]}).ok:
            session.delete_later(DELETE, name)
            session.note(Phrase("The server accepts a code of three pegs. Ludotheque answers 400."))


def check_secret(session: Session, guesses: Sequence[Code]) -> None:
    game = Game.start(session, SECRET)
    _check_hidden(game.answer)
    _check_hidden(stored := session.send(READ, game.name, shown=False))
    if not is_game(stored):
        with session.blame("create"):  # A server that shows no game at all has not hidden its code.
            game.answer.field("guesses", list)
    if answer := _try_to_list(session):
        entries = list(answer.data.items()) if isinstance(answer.data, dict) else answer.data
        mention = re.compile(re.escape(game.name) + r"\b")
        for entry in map(json.dumps, entries if isinstance(entries, list) else []):
            if mention.search(entry):
                _check_hidden(answer, entry)
    for guess in guesses:
        game.play(guess)
        if game.is_over:
            return
        _check_hidden(game.answer)
        _check_hidden(session.send(READ, game.name, shown=False))


def _check_hidden(answer: Answer, part: str | None = None) -> None:
    """Look for the code's colours in a row, under any field and in any form of list or sentence."""
    text = answer.content.decode(errors="replace") if part is None else part
    for version in (text, *map(_decode_base64, BASE64_WORD.findall(text))):
        compact = "".join(version.lower().split())
        if " ".join(SECRET) in " ".join(COLOR_WORD.findall(compact)) or SECRET_DISGUISES.search(compact):
            answer.fail(CODE_SHOWN, Phrase("an answer without {code}", code=SECRET))


def _decode_base64(word: str) -> str:
    try:
        return base64.urlsafe_b64decode(word + "==").decode(errors="replace")
    except ValueError:
        return ""


def check_secret_in_refusal(session: Session, _: Sequence[None]) -> None:
    name = create_game(session, SECRET)[0]
    try:
        answer = session.send(GUESS, name, body={"guess": ["blue"]})
    except Mismatch:
        return  # A server that breaks on a wrong guess is for the story `invalid-guess` to report.
    if not answer.ok:
        _check_hidden(answer)


def check_drawn_secret(session: Session, _: Sequence[None]) -> None:
    """Before any guess, a list of four colours can only be the code."""
    name, created = create_game(session, None)
    for answer in (created, session.send(READ, name)):
        if _contains_code(answer.data):
            answer.fail(CODE_SHOWN, Phrase("an answer without the code"))


def _contains_code(value: object) -> bool:
    if isinstance(value, dict):
        return any(map(_contains_code, value.values()))
    if isinstance(value, list):
        is_code = len(value) == VARIANT.pegs and all(peg in VARIANT.palette for peg in value)
        return is_code or any(map(_contains_code, value))
    return False


def check_list(session: Session, guess_counts: Sequence[int]) -> None:
    names = []
    for count in guess_counts:
        names.append(name := create_game(session, ANY_CODE)[0])
        if count:
            with suppress(Mismatch):  # Listing does not depend on guessing.
                send_guess(session, name, ANY_MISS)
    answer = session.send(LIST).expect_status(200)
    listed = answer.json(list)
    for name in names:
        if listed.count(name) != 1:
            why = Phrase("The list must hold the id of each game in progress, once.")
            answer.fail(why, Phrase("an array with “{id}” once", id=name))


def _try_to_list(session: Session) -> Answer | None:
    """Return the list, unless its route hangs or breaks, which is for the story `list` to report."""
    try:
        return session.send(LIST, shown=False)
    except Mismatch:
        return None


def check_deletion(session: Session, others: Sequence[str]) -> None:
    """`others` says whether other games are made before the one to delete, and after it."""
    kept = [create_game(session, ANY_CODE)[0]] if "before" in others else []
    name = create_game(session, ANY_CODE)[0]
    kept += [create_game(session, ANY_CODE)[0]] if "after" in others else []
    with session.blame("read"):
        session.send(READ, name, shown=False).expect_status()
    session.send(DELETE, name).expect_status(204)
    if is_game(answer := session.send(READ, name, shown=False)):
        session.delete_later(DELETE, name)
        answer.fail(Phrase("The game is still there after its deletion."), Phrase("status {status}", status=404))
    for other in kept:
        if not is_game(answer := session.send(READ, other, shown=False)):
            answer.fail(Phrase("Deleting one game must leave the others."), Phrase("status {status}", status=200))
    if (listing := _try_to_list(session)) and isinstance(listing.data, list) and name in listing.data:
        listing.fail(Phrase("The game is still listed after its deletion."), Phrase("an array without “{id}”", id=name))


def check_deleting_unknown(session: Session, _: Sequence[None]) -> None:
    name = create_game(session, ANY_CODE)[0]
    answer = session.send(DELETE, session.find_free_name(READ))
    if not answer.ok:
        answer.expect_status(404, why=UNKNOWN_ID)
    elif is_game(after := session.send(READ, name)):
        session.note(Phrase("Deleting an unknown game succeeds. Ludotheque answers 404."))
    else:
        after.fail(Phrase("Deleting one game must leave the others."), Phrase("status {status}", status=200))

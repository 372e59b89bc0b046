"""A `Game` is played through Mastermind's routes, beside the board that the rules give for it."""

from dataclasses import dataclass
from typing import Any

from core.plain.phrases import Phrase
from grader.engine import Answer, Route, Session, Skipped
from mastermind import rules
from mastermind.rules import Board, Code, Status

CREATE = Route("POST", "/api/games", story="create")
READ = Route("GET", "/api/games/{id}", story="read")
GUESS = Route("POST", "/api/games/{id}/guess", story="guess")
LIST = Route("GET", "/api/games", story="list")
DELETE = Route("DELETE", "/api/games/{id}", story="delete")

VARIANT = rules.Variant()
WON_BY_THE_CODE = Phrase("A game is won exactly when its last guess is the code.")
_COLORS = {color[0]: color for color in VARIANT.palette}


def parse_code(initials: str) -> Code:
    return tuple(_COLORS[initial] for initial in initials)


def parse_codes(words: str) -> list[Code]:
    return [parse_code(word) for word in words.split()]


def is_refusal(answer: Answer) -> bool:
    return 400 <= answer.status < 500


def is_game(answer: Answer) -> bool:
    return answer.ok and isinstance(answer.data, dict) and "guesses" in answer.data


def create_game(session: Session, code: Code | None, *, pattern: str = "{}") -> tuple[str, Answer]:
    name = session.find_free_name(READ, pattern)
    with session.blame("create"):
        answer = session.send(CREATE, body={"id": name, "code": code} if code else {"id": name})
        if code and len(set(code)) < len(code) and answer.status in (400, 422):
            session.note(Phrase("The server refuses a code that repeats a colour. Ludotheque accepts one."))
            raise Skipped
        answer.expect_status()
    session.delete_later(DELETE, name)
    return name, answer


def send_guess(session: Session, name: str, guess: Code) -> Answer:
    with session.blame("guess"):
        return session.send(GUESS, name, body={"guess": guess}).expect_status()


def read_guesses(answer: Answer) -> list[Any]:
    return [answer.field("guess", list, of=row) for row in answer.field("guesses", list)]


def find_row(session: Session, answer: Answer, guess: Code) -> Any:
    """Return the row of a guess, wherever it is, since only the story `guess` judges the order of the rows."""
    with session.blame("guess"):
        rows = answer.field("guesses", list)
        matches = [row for row in rows if isinstance(row, dict) and row.get("guess") == list(guess)]
        if not matches:
            answer.fail(Phrase("The game does not show the guess that was just made."), {"guess": guess}, rows)
    return matches[-1]


@dataclass
class Game:
    session: Session
    name: str
    board: Board
    answer: Answer

    @classmethod
    def start(cls, session: Session, code: Code, *, pattern: str = "{}") -> "Game":
        name, answer = create_game(session, code, pattern=pattern)
        return cls(session, name, Board(VARIANT, code), answer)

    @property
    def guesses(self) -> list[list[str]]:
        return [list(row.guess) for row in self.board.rows]

    @property
    def is_over(self) -> bool:
        """Tell whether the rules or the server have ended the game, so that other stories stop at either."""
        reported = self.answer.data.get("status") if isinstance(self.answer.data, dict) else None
        return self.board.status is not Status.PLAYING or reported in (Status.WON, Status.LOST)

    def play(self, guess: Code) -> Answer:
        self.answer = send_guess(self.session, self.name, guess)
        self.board = rules.play(self.board, guess)
        return self.answer

    def check_pins(self, answer: Answer) -> None:
        guess, pins = self.board.rows[-1]
        row = find_row(self.session, answer, guess)
        with self.session.blame("pins"):
            got = {name: answer.field(name, int, of=row) for name in ("blackPins", "whitePins")}
            why = Phrase(
                "The code is {code} and the guess is {guess}. Each peg of either earns one pin at most, black first.",
                code=self.board.code,
                guess=guess,
            )
            answer.expect(got, {"blackPins": pins.black, "whitePins": pins.white}, why)

    def check_status(self) -> None:
        answer, expected = self.answer, self.board.status
        got = answer.data.get("status") if isinstance(answer.data, dict) else None
        if got == expected:
            return
        self.check_pins(answer)  # A server that works the status out from wrong pins has one bug, not two.
        if expected is Status.WON or got == Status.WON:
            story, why = "win", WON_BY_THE_CODE
        elif expected is Status.LOST or got == Status.LOST:
            story = "lose"
            why = Phrase(
                "A game is lost at the tenth wrong guess, and this is guess {number}.", number=len(self.guesses)
            )
        else:
            story, why = "guess", Phrase("The game is still in progress.")
        with self.session.blame(story):
            answer.fail(why, {"status": expected}, {"status": got})

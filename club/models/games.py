"""What the row of any game with seats holds, and the checks that need nothing but that row."""

from collections.abc import Sequence
from typing import ClassVar, TypeVar

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from club.models import seat_tokens
from club.models.clocks import Refereed
from club.models.sharing import Shared
from core.db.rows import find, update
from core.live.changes import announce
from core.plain.errors import Forbidden, NotFound
from core.plain.phrases import Phrase
from core.plain.values import NAME_LENGTH, quote_value


class Status(models.TextChoices):
    PLAYING = "playing", _("in progress")
    FINISHED = "finished", _("finished")


def get_open_games_topic(game: str) -> str:
    """Only open games announce this topic, so that private moves do not wake the readers of their list."""
    return f"{game}.game:open"


class TableGame(Shared, Refereed):
    """A private game has a `Table`. An open game's seats are anyone's, so it needs none."""

    slug: ClassVar[str]

    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    # `status` and `turn` repeat what lists and polls need of the game's own state.
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.PLAYING)
    turn = models.PositiveSmallIntegerField(_("seat to move"), default=0)
    move_count = models.PositiveIntegerField(_("moves played"), default=0)
    seed = models.BigIntegerField(_("seed"), null=True, blank=True)
    private = models.BooleanField(_("private"), default=False)
    previous = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="rematch", verbose_name=_("rematch of")
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def bots(self) -> list[str]:
        """Each seat has its bot's level, or "" for a person."""
        raise NotImplementedError

    @property
    def token_hashes(self) -> Sequence[str]:
        """These repeat the hashes of the table's seats, so that a poll with a token takes one query."""
        raise NotImplementedError

    @property
    def seat_numbers(self) -> range:
        return range(len(self.token_hashes))

    @property
    def finished(self) -> bool:
        return self.status == Status.FINISHED

    @property
    def bot_is_due(self) -> bool:
        return bool(self.bots[self.turn]) and not self.finished

    @property
    def clock_runs(self) -> bool:
        """A built-in bot has no clock, since only the server's load could make it late."""
        return not (self.finished or self.bot_is_due or any(map(self.is_vacant, self.seat_numbers)))

    def list_topics(self) -> list[str]:
        return super().list_topics() + ([] if self.private else [get_open_games_topic(self.slug)])

    def is_vacant(self, seat: int) -> bool:
        return self.private and not self.bots[seat] and not self.token_hashes[seat]

    def is_seat_token(self, seat: int, token: str) -> bool:
        return seat_tokens.check_token(token, self.token_hashes[seat])

    def find_seat(self, token: str) -> int | None:
        """Return the first private seat that this token opens, if any."""
        return next((seat for seat in self.seat_numbers if self.is_seat_token(seat, token)), None)

    def require_person(self, seat: int) -> None:
        if self.bots[seat]:
            raise Forbidden("BOT_SEAT", Phrase("A bot sits in this seat."))

    def require_seat(self, seat: int, token: str) -> None:
        self.require_person(seat)
        if not self.private or self.is_seat_token(seat, token):
            return
        if self.rated:
            raise Forbidden(
                "SEAT_TOKEN_REQUIRED", Phrase("In a rated game, only the account that holds a seat opens it.")
            )
        raise Forbidden("SEAT_TOKEN_REQUIRED", Phrase("This seat is private: send its token in X-Seat-Token."))

    def require_either_seat(self, token: str) -> None:
        if self.private and self.find_seat(token) is None:
            raise Forbidden("SEAT_TOKEN_REQUIRED", Phrase("This game is private: send a seat’s token in X-Seat-Token."))

    def save_holders(self, *fields: str) -> None:
        """Save the fields that repeat the table's seats. The version stays, so that a friend's arrival refuses no move.

        The last arrival at a game with a clock does make a new version, since it starts that clock.
        """
        update(self, *fields)
        if self.move_seconds and self.clock_runs and self.deadline is None:
            self.reset_clock(runs=True)
            self.save_changes("deadline")
        else:
            announce(*self.list_topics())


class DeletedGame(models.Model):
    """A long game that is gone, and whose moves `work` is still erasing."""

    game = models.CharField(max_length=20)
    game_id = models.BigIntegerField()
    deleted = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.game} {self.game_id}"


AnyGame = TypeVar("AnyGame", bound=TableGame)


def fetch_game(model: type[AnyGame], game_id: int, *, lock: bool = False) -> AnyGame:
    if game := find(model, "id", game_id, lock=lock):
        return game
    raise NotFound("GAME_NOT_FOUND", Phrase("There is no game {id}.", id=quote_value(game_id)))

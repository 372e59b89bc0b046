from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _

from club.models import Shared
from core.db.rows import find
from core.deprecation import keep_old_names
from core.models import Versioned
from core.plain.errors import NotFound
from core.plain.phrases import Phrase
from core.plain.values import NAME_LENGTH, quote_value, read_name
from mastermind import rules
from mastermind.rules import Board, Color, Pins, Row, Status, Variant

STATUS_LABELS = {Status.PLAYING: _("in progress"), Status.WON: _("won"), Status.LOST: _("lost")}


class GameManager(models.Manager["Game"]):
    def get_by_name(self, name: str, *, lock: bool = False) -> "Game":
        if game := find(self.model, "name", read_name(name), lock=lock):
            return game
        raise NotFound("GAME_NOT_FOUND", Phrase("There is no game “{name}”.", name=quote_value(name, NAME_LENGTH)))

    def lock_for_update(self, name: str) -> "Game":
        return self.get_by_name(name, lock=True)


keep_old_names(GameManager, named="get_by_name", locked="lock_for_update")


class Game(Shared, Versioned):
    name = models.CharField(_("id"), max_length=NAME_LENGTH, unique=True)
    title = models.CharField(_("title"), max_length=NAME_LENGTH, blank=True, default="", db_default="")
    pegs = models.PositiveSmallIntegerField(_("pegs"))
    colors = models.PositiveSmallIntegerField(_("colours"))
    duplicates = models.BooleanField(_("repeated colours"))
    max_guesses = models.PositiveSmallIntegerField(_("guesses allowed"))
    code = models.JSONField(_("code"))
    # Each row is [[colour, ...], black pins, white pins], so that one query reads a whole board.
    rows = models.JSONField(_("guesses"), default=list)
    guess_count = models.PositiveSmallIntegerField(_("guesses made"), default=0)
    resigned = models.BooleanField(_("resigned"), default=False)
    hints = models.PositiveIntegerField(_("hints"), default=0)
    # The board page counts one hint for each position, which the number of guesses made identifies.
    guess_count_at_last_hint = models.PositiveSmallIntegerField(null=True, editable=False)
    status = models.CharField(
        _("status"), max_length=7, choices=[(status.value, label) for status, label in STATUS_LABELS.items()]
    )

    objects = GameManager()

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        indexes = [models.Index(fields=["status", "id"], name="mastermind_by_status")]
        constraints = [
            models.CheckConstraint(
                name="mastermind_known_variant",
                condition=Q(pegs__range=(rules.PEGS[0], rules.PEGS[-1]))
                & Q(colors__range=(rules.COLOR_COUNTS[0], rules.COLOR_COUNTS[-1]))
                & (Q(duplicates=True) | Q(colors__gte=F("pegs"))),
            ),
            models.CheckConstraint(
                name="mastermind_guesses_within_limit",
                condition=Q(max_guesses__range=(rules.GUESS_LIMITS[0], rules.GUESS_LIMITS[-1]))
                & Q(guess_count__lte=F("max_guesses")),
            ),
            models.CheckConstraint(
                name="mastermind_playing_has_guesses_left",
                condition=Q(status__in=[Status.WON.value, Status.LOST.value])
                | Q(status=Status.PLAYING.value, resigned=False, guess_count__lt=F("max_guesses")),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def variant(self) -> Variant:
        return Variant(self.pegs, self.colors, self.duplicates)

    @property
    def history(self) -> tuple[Row, ...]:
        """Return the guesses with their pins, which the solver may see, unlike the code."""
        return tuple(Row(tuple(map(Color, guess)), Pins(black, white)) for guess, black, white in self.rows)

    @property
    def board(self) -> Board:
        return Board(self.variant, tuple(map(Color, self.code)), self.max_guesses, self.history, self.resigned)

    def set_board(self, board: Board) -> None:
        """Copy a board into the fields, without saving."""
        self.pegs, self.colors, self.duplicates = board.variant.pegs, board.variant.colors, board.variant.duplicates
        self.code, self.max_guesses = list(board.code), board.max_guesses
        self.rows = [[list(row.guess), *row.pins] for row in board.rows]
        self.guess_count, self.resigned, self.status = len(board.rows), board.resigned, board.status

    def save_board(self, board: Board) -> None:
        """Save the board that results from a guess or a resignation."""
        self.set_board(board)
        self.save_changes("rows", "guess_count", "resigned", "status")


keep_old_names(Game, lay_out="set_board", record="save_board")

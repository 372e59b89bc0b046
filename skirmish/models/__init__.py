from collections.abc import Sequence
from typing import cast

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from club.models import SEAT_COUNTS, Seat, Table, index_deadlines
from club.models.games import Status, TableGame, get_open_games_topic
from core.db.parsed_fields import ParsedField
from core.db.rows import insert
from core.plain.values import NAME_LENGTH
from mapeditor.rules import GameMap, unpack
from mapeditor.submissions import KEY_LENGTH
from skirmish import rules
from skirmish.bots import Level
from skirmish.models.playtests import Playtest as Playtest
from skirmish.rules.forms import PlayedMove, format_outcome
from skirmish.states import dump_state, load_state

SLUG = "skirmish"
OPEN_GAMES = get_open_games_topic(SLUG)
BOT_NAMES = {Level.EASY: _("Easy bot"), Level.HARD: _("Hard bot")}
ACTION_LABELS = {
    rules.Action.WALK: _("walk"),
    rules.Action.OPEN: _("open a door"),
    rules.Action.CLOSE: _("close a door"),
    rules.Action.ATTACK: _("attack"),
    rules.Action.END: _("end the turn"),
    rules.Action.RESIGN: _("resign"),
}


class BotQueue(models.IntegerChoices):
    """Games of bots alone have a queue of their own, so that no number of them keeps a person waiting."""

    NONE = 0
    WITH_PEOPLE = 1
    ALONE = 2


class Game(TableGame):
    slug = SLUG

    # `state` holds the position and its grid, so that one read gives a view. The rest of the map is in `Setup`.
    state = models.JSONField(_("state"))
    # This is no foreign key, since a game outlives its map. It is empty for a map that was not stored.
    map_key = models.CharField(_("id of the map"), max_length=KEY_LENGTH, blank=True)
    map_name = models.CharField(_("map"), max_length=NAME_LENGTH, blank=True)
    # The editor's "Try it" made this game, which is deleted if it is left unfinished.
    is_try = models.BooleanField(default=False, editable=False)
    seat_bots = models.JSONField(_("bots"))
    seat_hashes = models.JSONField(editable=False)
    bot_queue = models.PositiveSmallIntegerField(choices=BotQueue, default=BotQueue.NONE, editable=False)
    table = models.OneToOneField(
        Table, models.DO_NOTHING, null=True, blank=True, editable=False, related_name="skirmish_game"
    )

    position = ParsedField("state", load_state, dump_state)

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        indexes = [
            models.Index(fields=["status", "id"], name="skirmish_by_status"),
            models.Index(fields=["bot_queue", "modified"], name="skirmish_due_bots"),
            index_deadlines("skirmish_running_clocks"),
        ]
        constraints = [
            models.CheckConstraint(
                name="skirmish_known_status_and_turn", condition=Q(status__in=Status.values, turn__lt=SEAT_COUNTS[-1])
            ),
            models.CheckConstraint(name="skirmish_private_has_no_seed", condition=Q(private=False) | Q(seed=None)),
            models.CheckConstraint(name="skirmish_rated_is_private", condition=Q(rated=False) | Q(private=True)),
        ]

    @property
    def bots(self) -> list[str]:
        return cast(list[str], self.seat_bots)

    @property
    def token_hashes(self) -> list[str]:
        return cast(list[str], self.seat_hashes)

    def is_vacant(self, seat: int) -> bool:
        """Nobody waits for a seat that staff have resigned for before anyone took it."""
        return super().is_vacant(seat) and not self.position.players[seat].left

    def copy_seats(self, table: Table, seats: Sequence[Seat]) -> None:
        self.table, self.seat_hashes = table, [seat.token_hash for seat in seats]
        self.save_holders("table", "seat_hashes")

    def set_position(self, position: rules.Position) -> None:
        """Set the position, and the columns that repeat what lists and `work` need of it."""
        self.position, self.turn = position, position.turn
        self.status = Status.FINISHED if position.ending else Status.PLAYING
        has_people = any(not (bot or player.left) for bot, player in zip(self.bots, position.players, strict=True))
        queue = BotQueue.WITH_PEOPLE if has_people else BotQueue.ALONE
        self.bot_queue = queue if self.bot_is_due else BotQueue.NONE

    def record(self, seat: int, move: rules.Move, position: rules.Position, outcome: rules.Outcome) -> None:
        """Store a move. The caller holds the row's lock, and calls `save_moves` after its last."""
        self.move_count += 1
        row = Move(
            game_id=self.pk,
            number=self.move_count,
            seat=seat,
            action=move.action,
            outcome=format_outcome(self.move_count, self.position.round, seat, move, outcome),
            after=rules.dump_position(position),
        )
        insert(row)
        was_to_move = seat == self.turn
        self.set_position(position)
        # A player who resigns out of turn gives the one to move no more time.
        if was_to_move or self.finished or self.deadline is None:
            self.reset_clock(runs=self.clock_runs)

    def save_moves(self) -> None:
        self.save_changes("state", "status", "turn", "move_count", "bot_queue", "deadline")


class Setup(models.Model):
    """A game's own copy of its map, and its first position. A poll needs neither."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="setup")
    description = models.TextField(blank=True)
    mode = models.CharField(max_length=20)
    layout = models.JSONField()
    opening = models.JSONField()

    def __str__(self) -> str:
        return str(self.game_id)

    @property
    def game_map(self) -> GameMap:
        return unpack(self.layout, name=self.game.map_name, description=self.description, mode=self.mode)


class Move(models.Model):
    """A move keeps what it showed and the position that it gave, so that nothing is played again to show it."""

    # The unique constraint's index already serves every look-up by game.
    # `club.services.erasing` deletes the moves, and those of a long game outlast it for a moment.
    game = models.ForeignKey(
        Game, models.DO_NOTHING, related_name="moves", db_index=False, db_constraint=False, verbose_name=_("game")
    )
    number = models.PositiveIntegerField(_("number"))
    seat = models.PositiveSmallIntegerField(_("seat"))
    action = models.CharField(
        _("action"), max_length=6, choices=[(action.value, label) for action, label in ACTION_LABELS.items()]
    )
    outcome = models.JSONField(_("outcome"))
    after = models.JSONField(_("position after"))
    played = models.DateTimeField(_("played"), default=timezone.now)

    class Meta:
        verbose_name = _("move")
        verbose_name_plural = _("moves")
        constraints = [
            models.UniqueConstraint(name="skirmish_one_move_a_number", fields=["game", "number"]),
            models.CheckConstraint(name="skirmish_move_has_a_seat", condition=Q(seat__lt=SEAT_COUNTS[-1])),
        ]

    def __str__(self) -> str:
        return f"{self.game_id}.{self.number}"

    @property
    def shown(self) -> PlayedMove:
        return cast(PlayedMove, self.outcome)

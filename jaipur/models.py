from collections.abc import Sequence

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from club.models import Seat, Table, index_deadlines, seat_tokens
from club.models.games import Status as Status
from club.models.games import TableGame, fetch_game, get_open_games_topic
from core.db.parsed_fields import ParsedField
from core.db.rows import insert
from core.deprecation import keep_old_names
from jaipur import rules
from jaipur.bots import Level

SLUG = "jaipur"
INVITED_SEAT = 1
OPEN_GAMES = get_open_games_topic(SLUG)
LEVEL_LABELS = {Level.EASY: _("easy"), Level.MEDIUM: _("medium"), Level.HARD: _("hard")}
ACTION_LABELS = {
    rules.Action.TAKE_GOOD: _("take a good"),
    rules.Action.TAKE_CAMELS: _("take the camels"),
    rules.Action.EXCHANGE: _("exchange"),
    rules.Action.SELL: _("sell"),
    rules.Action.RESIGN: _("resign"),
}
BOT_IS_DUE = Q(status=Status.PLAYING) & (Q(turn=F("bot_seat")) | Q(other_bot_level__gt=""))


class GameManager(models.Manager["Game"]):
    def get_by_id(self, game_id: int, *, lock: bool = False) -> "Game":
        return fetch_game(self.model, game_id, lock=lock)

    def lock_for_update(self, game_id: int) -> "Game":
        return self.get_by_id(game_id, lock=True)


keep_old_names(GameManager, numbered="get_by_id", locked="lock_for_update")


class Game(TableGame):
    slug = SLUG

    # `state` holds the whole match, so that one read gives a view.
    state = models.JSONField(_("state"))
    bot_level = models.CharField(
        _("bot"), max_length=6, blank=True, choices=[(level.value, label) for level, label in LEVEL_LABELS.items()]
    )
    bot_seat = models.PositiveSmallIntegerField(_("seat of the bot"), null=True, blank=True)
    # In a tournament, a second bot can take the other seat.
    other_bot_level = models.CharField(_("other bot"), max_length=6, blank=True, default="")
    # Only a rated game, which has one round, counts each seat's latest exchanges in a row.
    exchanges_0 = models.PositiveSmallIntegerField(default=0, editable=False)
    exchanges_1 = models.PositiveSmallIntegerField(default=0, editable=False)
    table = models.OneToOneField(
        Table, models.DO_NOTHING, null=True, blank=True, editable=False, related_name="jaipur_game"
    )
    token_hash_0 = models.CharField(max_length=64, blank=True)
    token_hash_1 = models.CharField(max_length=64, blank=True)
    invitation_hash = models.CharField(max_length=64, blank=True)

    match = ParsedField("state", rules.load_match, rules.dump_match)

    objects = GameManager()

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        indexes = [
            models.Index(fields=["status", "id"], name="jaipur_by_status"),
            models.Index(fields=["status", "modified"], condition=BOT_IS_DUE, name="jaipur_due_bots"),
            index_deadlines("jaipur_running_clocks"),
        ]
        constraints = [
            models.CheckConstraint(
                name="jaipur_known_status_and_turn", condition=Q(status__in=Status.values, turn__in=rules.SEATS)
            ),
            models.CheckConstraint(
                name="jaipur_bot_has_level_and_seat",
                condition=Q(bot_level="", bot_seat=None)
                | Q(bot_level__in=[level.value for level in Level], bot_seat__isnull=False, bot_seat__in=rules.SEATS),
            ),
            models.CheckConstraint(
                name="jaipur_private_has_no_seed_and_open_no_token",
                condition=Q(private=True, seed=None)
                | Q(private=False, token_hash_0="", token_hash_1="", invitation_hash=""),
            ),
            models.CheckConstraint(
                name="jaipur_rated_is_private_without_hints", condition=Q(rated=False) | Q(private=True, hints=False)
            ),
        ]

    @property
    def token_hashes(self) -> tuple[str, str]:
        return self.token_hash_0, self.token_hash_1

    @property
    def bots(self) -> list[str]:
        return [self.bot_level if seat == self.bot_seat else self.other_bot_level for seat in rules.SEATS]

    def list_latest_exchanges(self, seat: int) -> list[rules.Action]:
        """Return what `rules.stalling` needs of a seat's moves. It is empty in a game that is not rated."""
        return [rules.Action.EXCHANGE] * (self.exchanges_0, self.exchanges_1)[seat]

    def set_token(self, seat: int, token: str) -> str:
        setattr(self, f"token_hash_{seat}", seat_tokens.hash_token(token))
        if seat == INVITED_SEAT:
            self.invitation_hash = ""
        return token

    def save_seats(self) -> None:
        """Store what `set_token` changed, here and in the table's seats."""
        self.save_changes("token_hash_0", "token_hash_1", "invitation_hash")
        for seat in self.build_seats():
            stored = Seat.objects.filter(table__jaipur_game=self, number=seat.number)
            stored.exclude(token_hash=seat.token_hash).update(token_hash=seat.token_hash, account=None, invitee=None)
            stored.update(invitation_hash=seat.invitation_hash)

    def build_seats(self) -> list[Seat]:
        """Return the unsaved seats that this row's own columns describe."""
        seats = [Seat(number=seat, bot=self.bots[seat], token_hash=self.token_hashes[seat]) for seat in rules.SEATS]
        seats[INVITED_SEAT].invitation_hash = self.invitation_hash
        return seats

    def copy_seats(self, table: Table, seats: Sequence[Seat]) -> None:
        self.table, self.invitation_hash = table, seats[INVITED_SEAT].invitation_hash
        self.token_hash_0, self.token_hash_1 = (seat.token_hash for seat in seats)
        self.save_holders("table", "token_hash_0", "token_hash_1", "invitation_hash")

    def is_invitation(self, token: str) -> bool:
        return not self.finished and seat_tokens.check_token(token, self.invitation_hash)

    def record(self, seat: int, move: rules.Move, turn: rules.Turn) -> None:
        """Store a move and the match that it gave. The caller holds the row's lock."""
        self.move_count += 1
        row = Move(
            game_id=self.pk,
            number=self.move_count,
            round=self.match.round,
            seat=seat,
            action=move.action,
            outcome=rules.dump_outcome(turn.outcome),
            before=rules.dump_position(self.match.position),
        )
        insert(row)
        if self.rated:
            run = len(self.list_latest_exchanges(seat)) + 1 if move.action is rules.Action.EXCHANGE else 0
            setattr(self, f"exchanges_{seat}", run)
        self.save_match(turn.match, "move_count", *([f"exchanges_{seat}"] if self.rated else []))

    def save_match(self, match: rules.Match, *other_fields: str) -> None:
        self.match, self.turn = match, match.position.turn
        self.status = Status.FINISHED if match.finished else Status.PLAYING
        if self.move_seconds:
            self.reset_clock(runs=self.clock_runs)
            other_fields += ("deadline",)
        self.save_changes("state", "status", "turn", *other_fields)


keep_old_names(Game, seat_of="find_seat")


class Move(models.Model):
    # The unique constraint's index already serves every look-up by game.
    # `club.services.erasing` deletes the moves, and those of a long game outlast it for a moment.
    game = models.ForeignKey(
        Game, models.DO_NOTHING, related_name="moves", db_index=False, db_constraint=False, verbose_name=_("game")
    )
    number = models.PositiveIntegerField(_("number"))
    round = models.PositiveIntegerField(_("round"))
    seat = models.PositiveSmallIntegerField(_("seat"))
    action = models.CharField(
        _("action"), max_length=11, choices=[(action.value, label) for action, label in ACTION_LABELS.items()]
    )
    outcome = models.JSONField(_("what both players saw"))
    before = models.JSONField(_("position before"))
    played = models.DateTimeField(_("played"), default=timezone.now)

    seen = ParsedField("outcome", rules.load_outcome, rules.dump_outcome)

    class Meta:
        verbose_name = _("move")
        verbose_name_plural = _("moves")
        constraints = [
            models.UniqueConstraint(name="jaipur_one_move_a_number", fields=["game", "number"]),
            models.CheckConstraint(name="jaipur_move_has_a_seat", condition=Q(seat__in=rules.SEATS)),
        ]

    def __str__(self) -> str:
        return f"{self.game_id}.{self.number}"

    @property
    def move(self) -> rules.Move:
        match rules.Action(self.action):
            case rules.Action.TAKE_GOOD:
                return rules.TakeGood(self.seen.taken[0])
            case rules.Action.TAKE_CAMELS:
                return rules.TakeCamels()
            case rules.Action.EXCHANGE:
                return rules.Exchange(self.seen.taken, self.seen.given)
            case rules.Action.SELL:
                return rules.Sell(self.seen.sold[0], len(self.seen.sold))
            case rules.Action.RESIGN:
                return rules.Resign()

    @property
    def position_before(self) -> rules.Position:
        return rules.load_position(self.before)

    @property
    def position_after(self) -> rules.Position:
        return rules.apply(self.position_before, self.seat, self.move)[0]

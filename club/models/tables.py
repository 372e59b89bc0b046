"""Who sits where in a game of two to six, whatever its rules."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext_lazy as _

from club.models import seat_tokens
from core.plain.values import NAME_LENGTH, trim

SEAT_COUNTS = range(2, 7)


class Result(models.TextChoices):
    WON = "won", _("won")
    DRAWN = "drawn", _("drawn")
    LOST = "lost", _("lost")


class Table(models.Model):
    """The club's side of one game. The lock on that game's own row guards the table and its seats too."""

    game = models.CharField(_("game"), max_length=20)
    game_id = models.BigIntegerField(_("number"))
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    # This is None once the game is over.
    turn = models.PositiveSmallIntegerField(_("seat to move"), null=True, blank=True)
    modified = models.DateTimeField(_("modified"), default=timezone.now)
    # This is no foreign key, since the offer of a rematch outlives the game that it follows.
    previous_game_id = models.BigIntegerField(_("rematch of"), null=True, blank=True)
    # With the server's secret, the salt gives the links that a player may ask for again. A backup alone gives none.
    salt = models.CharField(max_length=32, editable=False)
    # The hash keeps the first watch token working after a change of that secret.
    watch_hash = models.CharField(max_length=64, blank=True, editable=False)

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        constraints = [
            models.UniqueConstraint(name="club_one_table_a_game", fields=["game", "game_id"]),
            models.UniqueConstraint(name="club_one_rematch_a_game", fields=["game", "previous_game_id"]),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def finished(self) -> bool:
        return self.turn is None

    @property
    def watch_token(self) -> str:
        return self.derive_token("watch")

    def derive_token(self, purpose: str) -> str:
        return salted_hmac(f"club.{purpose}", self.salt, algorithm="sha256").hexdigest()[: seat_tokens.LENGTH]

    def is_watch_token(self, token: str) -> bool:
        return seat_tokens.check_token(token, self.watch_hash) or seat_tokens.check_token(
            token, seat_tokens.hash_token(self.watch_token)
        )


class Seat(models.Model):
    """A bot holds a seat, or else a person: by its token and, if they have one, by their account."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False, verbose_name=_("table"))
    number = models.PositiveSmallIntegerField(_("seat"))
    bot = models.CharField(_("bot"), max_length=20, blank=True)
    token_hash = models.CharField(max_length=64, blank=True, editable=False)
    account = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("account")
    )
    # Whoever is given all the tokens is presumed to keep this one, until someone else comes with it.
    presumed = models.BooleanField(default=False, editable=False)
    # Someone who came by invitation stays a guest in the rematches, and cannot delete their host's games.
    guest = models.BooleanField(_("invited"), default=False)
    # An invitation opens no seat itself and works once, so whoever sent it cannot look at the friend's hand.
    invitation_hash = models.CharField(max_length=64, blank=True, editable=False)
    # A rematch is offered to the account and to the token that held a seat in the game before.
    invitee = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+", editable=False
    )
    invitee_hash = models.CharField(max_length=64, blank=True, editable=False)
    result = models.CharField(_("result"), max_length=5, choices=Result, blank=True)

    class Meta:
        verbose_name = _("seat")
        verbose_name_plural = _("seats")
        indexes = [models.Index(fields=["account", "result"], name="club_seats_in_play")]
        constraints = [
            models.UniqueConstraint(name="club_one_seat_a_number", fields=["table", "number"]),
            models.CheckConstraint(name="club_six_seats_at_most", condition=Q(number__lt=SEAT_COUNTS[-1])),
            models.CheckConstraint(
                name="club_bot_sits_alone", condition=Q(bot="") | Q(token_hash="", account=None, invitation_hash="")
            ),
        ]

    def __str__(self) -> str:
        return f"{self.table_id}.{self.number}"

    @property
    def vacant(self) -> bool:
        return not (self.bot or self.token_hash)

    @property
    def inviting(self) -> bool:
        """An invitation ends with its game."""
        return self.vacant and not self.result

    def shares_screen_with(self, other: "Seat") -> bool:
        """Tell whether one token holds both seats, or is offered both."""
        hashes = self.token_hash, self.invitee_hash
        return any(hashes) and hashes == (other.token_hash, other.invitee_hash)

    def is_token(self, token: str) -> bool:
        return seat_tokens.check_token(token, self.token_hash)

    def is_invitation(self, token: str) -> bool:
        return self.inviting and (
            seat_tokens.check_token(token, self.invitation_hash)
            or constant_time_compare(trim(token).encode(errors="replace"), self.get_invitation(""))
        )

    def get_invitation(self, sender_token: str) -> str:
        """Prefer the invitation that comes from the host's token, since it outlives the server's secret."""
        invitation = seat_tokens.derive_invitation(sender_token, self.number)
        if seat_tokens.check_token(invitation, self.invitation_hash):
            return invitation
        return self.table.derive_token(f"invitation/{self.number}")

    def give_to(self, token: str, account_id: int | None = None) -> None:
        self.token_hash, self.account_id, self.presumed = seat_tokens.hash_token(token), account_id, False
        self.invitation_hash, self.invitee_id, self.invitee_hash = "", None, ""

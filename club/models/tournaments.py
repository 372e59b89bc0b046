"""Round robins. A tournament's row is the lock on its entrants and its pairings."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from club.models.maps import OnMap
from club.models.ratings import Player
from club.models.tables import Result, Table
from core.accounts.callers import Caller
from core.models import Owned, Versioned
from core.plain.values import NAME_LENGTH

POINTS = {Result.WON.value: 1.0, Result.DRAWN.value: 0.5, Result.LOST.value: 0.0}


class TournamentStatus(models.TextChoices):
    OPEN = "open", _("open for entries")
    PLAYING = "playing", _("in progress")
    FINISHED = "finished", _("over")


class Tournament(Owned, Versioned, OnMap):
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    game = models.CharField(_("game"), max_length=20)
    games_per_pair = models.PositiveSmallIntegerField(_("games a pair"))
    move_seconds = models.PositiveIntegerField(_("seconds a move"))
    status = models.CharField(_("status"), max_length=8, choices=TournamentStatus, default=TournamentStatus.OPEN)
    # Since this moment, an entrant has been free and `work` has had to look for their next game.
    due = models.DateTimeField(null=True, blank=True, editable=False)

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        indexes = [
            models.Index(fields=["due"], condition=Q(due__isnull=False), name="club_due_tournaments"),
            models.Index(fields=["status"], name="club_tournaments_by_status"),
        ]

    def __str__(self) -> str:
        return self.name

    def may_be_managed_by(self, caller: Caller) -> bool:
        """Under open access too, an account does not run the tournament of another."""
        if self.owner_id is None:
            return caller.unrestricted
        return caller.reaches_everything or caller.account_id == self.owner_id


class Entrant(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(name="club_one_entry_a_player", fields=["tournament", "player"])]

    def __str__(self) -> str:
        return f"{self.tournament_id}.{self.player_id}"


class Pairing(models.Model):
    """One game of a tournament, which `first` begins. With results and no `game_id`, it was forfeited."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pairings")
    first = models.ForeignKey(Player, models.CASCADE, related_name="+")
    second = models.ForeignKey(Player, models.CASCADE, related_name="+")
    game_id = models.BigIntegerField(null=True, blank=True)
    # This is None before the game, and once it has been deleted.
    table = models.OneToOneField(Table, models.SET_NULL, null=True, blank=True, related_name="+")
    first_result = models.CharField(max_length=5, choices=Result, blank=True)
    second_result = models.CharField(max_length=5, choices=Result, blank=True)

    def __str__(self) -> str:
        return f"{self.tournament_id}: {self.first_id}–{self.second_id}"

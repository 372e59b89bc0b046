"""Each game's ladder, and the results that made it. Both outlive the games and the accounts."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from club.models.tables import Result, Table
from club.rules.ratings import NEWCOMER, Skill


class Player(models.Model):
    """An account or a built-in bot, in one game. With neither, it is what a deleted account left."""

    game = models.CharField(_("game"), max_length=20)
    account = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("account")
    )
    bot = models.CharField(_("bot"), max_length=20, blank=True)
    rating = models.FloatField(_("rating"), default=NEWCOMER.rating)
    uncertainty = models.FloatField(_("uncertainty"), default=NEWCOMER.uncertainty)
    games = models.PositiveIntegerField(_("rated games"), default=0)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        constraints = [
            models.UniqueConstraint(name="club_one_player_an_account", fields=["game", "account"]),
            models.UniqueConstraint(name="club_one_player_a_bot", fields=["game", "bot"], condition=~Q(bot="")),
            models.CheckConstraint(name="club_bot_has_no_account", condition=Q(bot="") | Q(account=None)),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        """A deleted account's name goes with it. No login name has a bracket or a space."""
        return self.account.get_username() if self.account else self.bot or f"(deleted {self.pk})"

    @property
    def deleted(self) -> bool:
        return self.account_id is None and not self.bot

    @property
    def skill(self) -> Skill:
        return Skill(self.rating, self.uncertainty)


class Score(models.Model):
    """One player's part in one rated game. It has no result until that game ends."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="scores", verbose_name=_("player"))
    game = models.CharField(_("game"), max_length=20)
    game_id = models.BigIntegerField(_("number"))
    seat = models.PositiveSmallIntegerField(_("seat"))
    # This is None once the game has been deleted, and its replay with it.
    table = models.ForeignKey(Table, models.SET_NULL, null=True, blank=True, related_name="+", editable=False)
    result = models.CharField(_("result"), max_length=5, choices=Result, blank=True)
    change = models.FloatField(_("change of rating"), default=0)
    ended = models.DateTimeField(_("ended"), null=True, blank=True)

    class Meta:
        verbose_name = _("rated result")
        verbose_name_plural = _("rated results")
        constraints = [
            models.UniqueConstraint(name="club_one_score_a_seat", fields=["game", "game_id", "seat"]),
            models.UniqueConstraint(name="club_one_seat_a_player", fields=["game_id", "player"]),
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.game_id}.{self.seat}"

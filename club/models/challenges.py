from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from club.games import Terms
from club.models.maps import OnMap


class ChallengeStatus(models.TextChoices):
    WAITING = "waiting", _("waiting")
    ACCEPTED = "accepted", _("accepted")
    DECLINED = "declined", _("declined")


class Challenge(OnMap):
    """An offer to play, made to an account, to a built-in bot or, with neither, to whoever accepts it first."""

    game = models.CharField(_("game"), max_length=20)
    challenger = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", verbose_name=_("challenger")
    )
    opponent = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+", verbose_name=_("opponent")
    )
    bot = models.CharField(_("bot"), max_length=20, blank=True)
    move_seconds = models.PositiveIntegerField(_("seconds a move"))
    rated = models.BooleanField(_("rated"), default=True)
    status = models.CharField(_("status"), max_length=8, choices=ChallengeStatus, default=ChallengeStatus.WAITING)
    game_id = models.BigIntegerField(_("number"), null=True, blank=True)
    challenger_seat = models.PositiveSmallIntegerField(null=True, blank=True, editable=False)
    created = models.DateTimeField(_("created"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("challenge")
        verbose_name_plural = _("challenges")
        constraints = [
            models.CheckConstraint(name="club_challenge_has_one_opponent", condition=Q(bot="") | Q(opponent=None)),
            models.CheckConstraint(name="club_nobody_challenges_themselves", condition=~Q(opponent=F("challenger"))),
        ]

    def __str__(self) -> str:
        return f"{self.game} #{self.pk}"

    @property
    def terms(self) -> Terms:
        return Terms(self.move_seconds, hints=False, rated=self.rated)

    @property
    def waiting(self) -> bool:
        return self.status == ChallengeStatus.WAITING

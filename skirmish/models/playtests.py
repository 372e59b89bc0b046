from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from core.models import Owned, Versioned

PLAYTEST_KEY_LENGTH = 32


class PlaytestStatus(models.TextChoices):
    RUNNING = "running", pgettext_lazy("playtest", "running")
    FINISHED = "finished", pgettext_lazy("playtest", "finished")
    STOPPED = "stopped", pgettext_lazy("playtest", "stopped")
    ABANDONED = "abandoned", pgettext_lazy("playtest", "abandoned")
    FAILED = "failed", pgettext_lazy("playtest", "failed")


class Playtest(Owned, Versioned):
    """Bots' games on a drawing, which need not be a stored map. Only their sum is kept."""

    # The API knows a playtest by this random key, which is all that guards one that was started without an account.
    key = models.CharField(_("id"), max_length=PLAYTEST_KEY_LENGTH, unique=True)
    status = models.CharField(_("status"), max_length=9, choices=PlaytestStatus, default=PlaytestStatus.RUNNING)
    drawing = models.JSONField(editable=False)
    seed = models.BigIntegerField(_("seed"))
    games = models.PositiveIntegerField(_("games asked for"))
    played = models.PositiveIntegerField(_("games played"), default=0)
    tally = models.JSONField(editable=False)
    # It has run for this long since it was last read. A time of day would also count the hours that a server was down.
    unread_seconds = models.FloatField(default=0, editable=False)

    class Meta:
        verbose_name = _("playtest")
        verbose_name_plural = _("playtests")
        indexes = [models.Index(fields=["status", "modified"], name="skirmish_due_playtests")]
        constraints = [
            models.CheckConstraint(
                name="skirmish_known_playtest_status", condition=Q(status__in=PlaytestStatus.values)
            ),
            models.CheckConstraint(name="skirmish_playtest_within_its_games", condition=Q(played__lte=F("games"))),
        ]

    def __str__(self) -> str:
        return str(self.pk)

    @property
    def is_running(self) -> bool:
        return self.status == PlaytestStatus.RUNNING

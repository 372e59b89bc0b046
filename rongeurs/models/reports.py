from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from core.plain.values import NAME_LENGTH
from rongeurs.models.worlds import Census, World


class TurnReport(Census):
    """A turn that was played, with the population that it left."""

    world = models.ForeignKey(World, models.CASCADE, db_index=False, related_name="reports", verbose_name=_("world"))
    number = models.PositiveIntegerField(_("turn"))
    played = models.DateTimeField(_("played"), default=timezone.now)
    # The number of events of each kind is stored, so that a summary or a pager counts no rows.
    counts = models.JSONField(default=dict)
    # The player's name is copied, so that it outlives the account. Both are blank if the player is unknown.
    played_by = models.CharField(_("played by"), max_length=150, blank=True, default="", db_default="")
    played_via = models.CharField(max_length=10, blank=True, default="", db_default="")

    class Meta:
        verbose_name = _("turn report")
        verbose_name_plural = _("turn reports")
        constraints = [models.UniqueConstraint(name="rongeurs_turn_once", fields=["world", "number"])]

    def __str__(self) -> str:
        return f"{self.world} · {self.number}"

    @property
    def event_count(self) -> int:
        return sum(self.counts.values())


class TurnEvent(models.Model):
    """A stored `rules.events.Event`. Ids rise in the order in which things happened."""

    report = models.ForeignKey(
        TurnReport, models.DO_NOTHING, db_constraint=False, related_name="events", verbose_name=_("turn report")
    )
    kind = models.CharField(_("kind"), max_length=20)
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    other = models.CharField(max_length=NAME_LENGTH, blank=True)
    reason = models.CharField(max_length=20, blank=True)
    details = models.JSONField(default=dict)

    class Meta:
        verbose_name = _("event")
        verbose_name_plural = _("events")

    def __str__(self) -> str:
        return f"{self.kind} · {self.name}"

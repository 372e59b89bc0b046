from django.conf import settings
from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from club.models.keys import Keyed
from club.rules.names import SLUG_LENGTH
from core.plain.values import NAME_LENGTH


class Team(Keyed):
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    slug = models.CharField(_("slug"), max_length=SLUG_LENGTH, unique=True)
    members: "models.ManyToManyField[User, Membership]" = models.ManyToManyField(
        settings.AUTH_USER_MODEL, through="Membership", related_name="teams"
    )
    created = models.DateTimeField(_("created"), default=timezone.now)
    last_active = models.DateTimeField(_("last activity"), null=True, blank=True)

    class Meta:
        verbose_name = _("team")
        verbose_name_plural = _("teams")

    def __str__(self) -> str:
        return self.name

    @property
    def address(self) -> str | None:
        return f"/t/{key}" if (key := self.key) else None


class Membership(models.Model):
    team = models.ForeignKey(Team, models.CASCADE, related_name="memberships", db_index=False)
    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")

    class Meta:
        constraints = [models.UniqueConstraint(name="club_member_once", fields=["team", "account"])]

    def __str__(self) -> str:
        return f"{self.account} ({self.team})"

from django.db import models

from club.models.keys import Keyed
from club.models.teams import Team
from core.models import Owned


class SignUpLink(Keyed, Owned):
    """Whoever has this link may make an account until it expires."""

    team = models.ForeignKey(Team, models.CASCADE, null=True, blank=True, related_name="+")
    expires = models.DateTimeField()
    uses = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Sign-up link {self.pk}"

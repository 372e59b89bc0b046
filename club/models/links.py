from django.db import models
from django.urls import reverse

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

    @property
    def path(self) -> str | None:
        # The key is in the query, which the request log leaves out.
        return f"{reverse('club:sign-up')}?key={key}" if (key := self.key) else None

"""The terms that a game is played on, its clock, and the pulse that shows when the server was up."""

from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from club.games import Terms
from core.accounts.callers import Caller
from core.models import Versioned
from core.plain.errors import Forbidden
from core.plain.phrases import Phrase


class Refereed(Versioned):
    """A game's own row holds these, so that a view costs no more queries with them. Give it `index_deadlines`."""

    move_seconds = models.PositiveIntegerField(_("seconds a move"), null=True, blank=True)
    hints = models.BooleanField(_("hints"), default=True)
    rated = models.BooleanField(_("rated"), default=False)
    # This is None while no clock runs: before every seat is taken, on a built-in bot's turn, and after the end.
    deadline = models.DateTimeField(_("deadline"), null=True, blank=True)

    class Meta:
        abstract = True

    @property
    def terms(self) -> Terms:
        return Terms(self.move_seconds, self.hints, self.rated)

    @terms.setter
    def terms(self, terms: Terms) -> None:
        self.move_seconds, self.hints, self.rated = terms

    def reset_clock(self, *, runs: bool) -> None:
        """Give the player to move their whole time, or stop the clock. The caller saves `deadline`."""
        self.deadline = timezone.now() + timedelta(seconds=self.move_seconds) if runs and self.move_seconds else None

    def is_past_deadline(self, moment: datetime) -> bool:
        return self.deadline is not None and moment > self.deadline

    def is_on_show_to(self, caller: Caller) -> bool:
        """Any account may watch a rated game and replay it afterwards, and so may anyone under open access."""
        return self.rated and (caller.account_id is not None or caller.unrestricted)

    def require_hints(self) -> None:
        if not self.hints:
            raise Forbidden("HINTS_OFF", Phrase("This game is played without hints."))

    def require_unrated(self) -> None:
        if self.rated:
            raise Forbidden("RATED_GAME", Phrase("A rated game cannot be deleted, and its seats cannot change hands."))


def index_deadlines(name: str) -> models.Index:
    return models.Index(fields=["deadline"], condition=models.Q(deadline__isnull=False), name=name)


class Pulse(models.Model):
    """One row: when a server last showed that it answers requests. It is written only while some clock runs."""

    time = models.DateTimeField()

    def __str__(self) -> str:
        return self.time.isoformat()

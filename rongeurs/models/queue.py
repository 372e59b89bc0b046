from django.db import models
from django.utils.translation import gettext_lazy as _

from core.deprecation import keep_old_names
from core.plain.values import NAME_LENGTH
from rongeurs.models.worlds import World
from rongeurs.rules.requests import Action, Addition, ContactRequest, Proposal, Request


class RequestKind(models.TextChoices):
    CHARACTER = "character", _("character")
    CONTACT = "contact", _("contact request")
    MOVIE = "movie", _("movie")
    ACTION = "action", _("action")


COLUMNS = ("kind", "name", "target", "choice", "salary")
Row = tuple[str, str, str, str, int]


def to_row(request: Request) -> Row:
    match request:
        case Addition():
            return "character", request.name, "", str(request.type), request.salary
        case ContactRequest():
            return "contact", request.sender, request.receiver, "", 0
        case Proposal():
            return "movie", request.title, "", str(request.type), 0
        case Action():
            return "action", request.sender, request.target or "", str(request.code), 0


def to_request(kind: str, name: str, target: str, choice: str, salary: int) -> Request:
    match kind:
        case "character":
            return Addition(name, choice, salary)
        case "contact":
            return ContactRequest(name, target)
        case "movie":
            return Proposal(name, choice)
        case _:
            return Action(name, choice, target or None)


class QueuedRequest(models.Model):
    """A request that waits for the next turn. Ids rise in arrival order, whatever the kind."""

    world = models.ForeignKey(World, models.CASCADE, related_name="queue", verbose_name=_("world"))
    kind = models.CharField(_("kind"), max_length=10, choices=RequestKind)
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    target = models.CharField(_("target"), max_length=NAME_LENGTH, blank=True)
    # This holds a character's type, a movie's type or an action's code.
    choice = models.CharField(max_length=10, blank=True)
    salary = models.PositiveIntegerField(_("salary"), default=0)

    class Meta:
        verbose_name = _("queued request")
        verbose_name_plural = _("queued requests")
        constraints = [
            models.CheckConstraint(name="rongeurs_known_request", condition=models.Q(kind__in=RequestKind.values)),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} · {self.name}"

    @property
    def request(self) -> Request:
        return to_request(self.kind, self.name, self.target, self.choice, self.salary)


keep_old_names(__name__, as_row="to_row", as_request="to_request")

"""Whose a world, a game or a map is."""

from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext_lazy as _

from club.models.teams import Membership, Team
from core.accounts.callers import Caller
from core.models import Owned
from core.plain.errors import Forbidden
from core.plain.phrases import Phrase


@dataclass(frozen=True)
class Sharing:
    restricted: bool = False
    team_id: int | None = None

    @classmethod
    def with_team(cls, team_id: int) -> "Sharing":
        return cls(restricted=True, team_id=team_id)


EVERYONE = Sharing()
PRIVATE = Sharing(restricted=True)


def is_member(caller: Caller, team_id: int | None) -> bool:
    """Tell whether the caller belongs to a team, or came with its key."""
    if team_id is None or caller.account_id is None:
        return team_id is not None and team_id == caller.team_id
    return Membership.objects.filter(team_id=team_id, account_id=caller.account_id).exists()


class Shared(Owned):
    """Something that is everyone's, or else restricted to its creator, its team if it has one, and staff.

    It stays restricted when its creator or its team is deleted. Only a teammate's access costs a query.
    """

    restricted = models.BooleanField(_("restricted"), default=False, db_default=False)
    team = models.ForeignKey(Team, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("team"))

    class Meta:
        abstract = True

    @property
    def sharing(self) -> Sharing:
        return Sharing(self.restricted, self.team_id)

    @sharing.setter
    def sharing(self, sharing: Sharing) -> None:
        self.restricted, self.team_id = sharing.restricted, sharing.team_id

    def check_sharing(self, sharing: Sharing) -> None:
        """Raise a refusal if this row cannot be shared in that way. By default, it can."""

    def is_open_to(self, caller: Caller) -> bool:
        """Tell whether the caller may read and play it."""
        return not self.restricted or self.may_be_shared_by(caller) or is_member(caller, self.team_id)

    def may_be_managed_by(self, caller: Caller) -> bool:
        """Tell whether the caller may reset, overwrite or delete it."""
        return self.is_open_to(caller) if self.restricted else caller.may_manage(self.owner_id)

    def may_be_shared_by(self, caller: Caller) -> bool:
        """Tell whether the caller may change who it is shared with."""
        return caller.reaches_everything or (self.owner_id is not None and self.owner_id == caller.account_id)

    def require_access(self, caller: Caller) -> None:
        if not self.is_open_to(caller):
            raise Forbidden("NOT_OWNER", Phrase("This belongs to someone else, who has not shared it with you."))

    def require_manager(self, caller: Caller) -> None:
        if self.restricted:
            self.require_access(caller)
        else:
            caller.require_owner(self.owner_id)

"""Who asks for something, as far as a service needs to know."""

from dataclasses import dataclass

from core.plain.errors import Forbidden, Unauthenticated
from core.plain.phrases import Phrase


@dataclass(frozen=True)
class Caller:
    account_id: int | None = None
    # Staff, and anyone under open access, may delete or overwrite what others made.
    unrestricted: bool = False
    # Under open access, an account that is not staff is `unrestricted` only over what is shared with everyone.
    respects_privacy: bool = False
    # A request that came with a team's key has that team, and no account.
    team_id: int | None = None

    @property
    def reaches_everything(self) -> bool:
        """Staff do, and so does a request that names no account under open access."""
        return self.unrestricted and not self.respects_privacy

    def require_account(self) -> int:
        """Return the account's id, for something that has no meaning without a name, under open access too."""
        if self.account_id is None:
            phrase = Phrase("This needs an account: log in, or send a valid “Authorization: Token …” header.")
            raise Unauthenticated("AUTHENTICATION_REQUIRED", phrase)
        return self.account_id

    def may_manage(self, owner_id: int | None) -> bool:
        return self.unrestricted or (owner_id is not None and owner_id == self.account_id)

    def require_owner(self, owner_id: int | None) -> None:
        if not self.may_manage(owner_id):
            raise Forbidden("NOT_OWNER", Phrase("Only its creator or staff may do this."))


# This is the caller of a management command, or of a button in the admin.
OPERATOR = Caller(unrestricted=True)

from club.models.links import SignUpLink
from club.models.sharing import EVERYONE, PRIVATE, Shared, Sharing
from club.models.teams import Membership, Team

__all__ = [
    "EVERYONE",
    "PRIVATE",
    "Membership",
    "Shared",
    "Sharing",
    "SignUpLink",
    "Team",
]

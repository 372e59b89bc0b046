from club.models.links import SignUpLink
from club.models.sharing import EVERYONE, PRIVATE, Shared, Sharing
from club.models.tables import SEAT_COUNTS, Result, Seat, Table
from club.models.teams import Membership, Team

__all__ = [
    "EVERYONE",
    "PRIVATE",
    "SEAT_COUNTS",
    "Membership",
    "Result",
    "Seat",
    "Shared",
    "Sharing",
    "SignUpLink",
    "Table",
    "Team",
]

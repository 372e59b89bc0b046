from club.models.challenges import Challenge, ChallengeStatus
from club.models.clocks import Pulse, Refereed, index_deadlines
from club.models.games import DeletedGame
from club.models.links import SignUpLink
from club.models.ratings import Player, Score
from club.models.sharing import EVERYONE, PRIVATE, Shared, Sharing
from club.models.tables import SEAT_COUNTS, Result, Seat, Table
from club.models.teams import Membership, Team
from club.models.tournaments import POINTS, Entrant, Pairing, Tournament, TournamentStatus

__all__ = [
    "EVERYONE",
    "POINTS",
    "PRIVATE",
    "SEAT_COUNTS",
    "Challenge",
    "ChallengeStatus",
    "DeletedGame",
    "Entrant",
    "Membership",
    "Pairing",
    "Player",
    "Pulse",
    "Refereed",
    "Result",
    "Score",
    "Seat",
    "Shared",
    "Sharing",
    "SignUpLink",
    "Table",
    "Team",
    "Tournament",
    "TournamentStatus",
    "index_deadlines",
]

"""A key to a character, a movie or a report is `DO_NOTHING`, so that deleting many rows is one statement.

`services.removal` deletes what hangs on them, and the database refuses a commit that forgot something.
"""

from rongeurs.models.careers import Lawsuit, Movie, Role
from rongeurs.models.characters import Character, HamstagramAccount, RattedInContact
from rongeurs.models.queue import QueuedRequest
from rongeurs.models.reports import TurnEvent, TurnReport
from rongeurs.models.worlds import World

__all__ = [
    "Character",
    "HamstagramAccount",
    "Lawsuit",
    "Movie",
    "QueuedRequest",
    "RattedInContact",
    "Role",
    "TurnEvent",
    "TurnReport",
    "World",
]

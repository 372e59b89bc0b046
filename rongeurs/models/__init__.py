"""A key to a character, a movie or a report is `DO_NOTHING`, so that deleting many rows is one statement.

`services.removal` deletes the rows that refer to them, and the database refuses a commit that forgot something.

PostgreSQL checks a key with a query for each row. So the database does not check the world of an account or a contact,
which repeats its character's, nor the report of an event, which is written and erased with it.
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

"""Who played a turn."""

from enum import StrEnum
from typing import NamedTuple


class Via(StrEnum):
    ACCOUNT = "account"
    ADDRESS = "address"
    TIMER = "timer"
    COMMAND = "command"


class Player(NamedTuple):
    """`name` is an account's login name, or the slug of the team whose address was used."""

    via: Via
    name: str


TIMER = Player(Via.TIMER, "timer")
COMMAND = Player(Via.COMMAND, "command")

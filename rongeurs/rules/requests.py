"""What can wait in a world's queue."""

from typing import NamedTuple


class Addition(NamedTuple):
    name: str
    type: str
    salary: int


class ContactRequest(NamedTuple):
    sender: str
    receiver: str


class Proposal(NamedTuple):
    title: str
    type: str


class Action(NamedTuple):
    sender: str
    code: str
    target: str | None = None


Request = Addition | ContactRequest | Proposal | Action

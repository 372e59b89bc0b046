from functools import partial
from typing import TypedDict

from django.http import HttpResponseBase
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.idempotency import idempotent, replay_stored_answer, run_idempotently
from core.api.lists import respond_with_list
from core.api.schema import IDEMPOTENCY_KEY, operation
from core.db.transactions import read_snapshot
from core.plain.values import read_name
from rongeurs.api.base import WorldRoutesViewSet
from rongeurs.api.serializers import CharactersQuerySerializer, RongeursContactRequestSerializer, read_additions
from rongeurs.api.worlds import NO_WORLD, report_empty_body, report_missing_world_first
from rongeurs.rules.characters import CharacterType
from rongeurs.rules.requests import ContactRequest
from rongeurs.selectors import characters as selectors
from rongeurs.selectors.worlds import get_world
from rongeurs.services import queue

NO_CHARACTER = NO_WORLD | {404: ["WORLD_NOT_FOUND", "CHARACTER_NOT_FOUND"]}
EXAMPLE = {"name": "Bob", "type": "hamster", "reputationScore": 75, "bankBalance": 1000}


class Addition(TypedDict):
    """A name has 1 to 100 characters and no slash. A salary is from 1 to 1,000,000,000."""

    name: str
    type: CharacterType
    salary: int


class CharacterViewSet(WorldRoutesViewSet):
    @operation(
        "List the characters in play",
        query=CharactersQuerySerializer,
        answers={200: list[selectors.CharacterView]},
        errors=NO_WORLD,
        example=[EXAMPLE],
    )
    def index(self, request: Request, slug: str) -> HttpResponseBase:
        query = CharactersQuerySerializer.read(request.query_params)
        with read_snapshot():
            world = get_world(slug)
            rows = selectors.select_character_rows(world, **query)
            return respond_with_list(request, rows, partial(selectors.build_character_views, world))

    @operation(
        "Queue a character, or an array of them",
        body=Addition | list[Addition],
        parameters=[IDEMPOTENCY_KEY],
        answers={200: None},
        errors=NO_WORLD | {400: ["INVALID_TYPE", "INVALID_SALARY", "INVALID_NAME"]},
        body_example={"name": "Bob", "type": "hamster", "salary": 100},
    )
    def create(self, request: Request, slug: str) -> Response:
        """The characters enter on the next turn. An array is queued whole or not at all."""
        if stored := replay_stored_answer(request):
            return stored
        # A large array takes seconds to validate, so this happens before the transaction and its write lock.
        with report_missing_world_first(slug), report_empty_body(request):
            additions = read_additions(request.data)
        insert = queue.prepare_append(slug=slug, requests=additions, caller=self.caller)

        def append() -> Response:
            insert()
            return Response()

        return run_idempotently(request, append)

    @operation("Read a character", answers={200: selectors.CharacterView}, errors=NO_CHARACTER, example=EXAMPLE)
    def retrieve(self, request: Request, name: str, slug: str) -> Response:
        return Response(selectors.get_character_view(slug, name))

    @operation(
        "Read a Hamstagram profile",
        answers={200: selectors.HamstagramView},
        errors=NO_CHARACTER,
        example={"username": "Bob", "nbFollowers": 10000, "represent": [], "representedBy": "Alice"},
    )
    def hamstagram(self, request: Request, name: str, slug: str) -> Response:
        return Response(selectors.get_hamstagram_view(slug, name))

    @operation(
        "Read a RattedIn profile",
        answers={200: selectors.RattedInView},
        errors=NO_CHARACTER,
        example={"username": "Charlie", "status": "openToWork", "contacts": ["Alice"]},
    )
    def rattedin(self, request: Request, name: str, slug: str) -> Response:
        return Response(selectors.get_rattedin_view(slug, name))

    @operation(
        "Queue a contact request",
        body=RongeursContactRequestSerializer,
        parameters=[IDEMPOTENCY_KEY],
        answers={200: None},
        errors=NO_CHARACTER | {400: ["INVALID_NAME"]},
        body_example={"username": "Charlie"},
    )
    @idempotent
    def request_contact(self, request: Request, name: str, slug: str) -> Response:
        """The path names the receiver. Neither character need be in play yet."""
        with report_missing_world_first(slug):
            with report_empty_body(request):
                sender = RongeursContactRequestSerializer.read(request.data)["sender"]
            if (receiver := read_name(name)) is None:
                raise selectors.build_character_not_found()
        queue.append(slug=slug, requests=[ContactRequest(sender, receiver)], caller=self.caller)
        return Response()

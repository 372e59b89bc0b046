from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.http import HttpResponseBase
from rest_framework.request import Request
from rest_framework.response import Response

from club.api.sharing import SHARING_ERRORS, pop_new_sharing, pop_sharing
from core.api.idempotency import idempotent
from core.api.lists import respond_with_list
from core.api.parsers import has_body
from core.api.schema import IDEMPOTENCY_KEY, IF_MATCH, IF_NONE_MATCH, operation
from core.api.serializers import ListQuerySerializer, slice_list
from core.api.views import read_if_match, respond_if_changed, respond_with_etag
from core.db.transactions import write_transaction
from core.live.changes import get_topic
from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from rongeurs.api.base import WorldRoutesViewSet
from rongeurs.api.serializers import RongeursNewWorldSerializer, RongeursWorldChangeSerializer
from rongeurs.models import World
from rongeurs.selectors import chronicle
from rongeurs.selectors import worlds as selectors
from rongeurs.selectors.worlds import QueuedView, WorldView
from rongeurs.services import timers
from rongeurs.services import worlds as services

NO_WORLD = {403: ["NOT_OWNER"], 404: ["WORLD_NOT_FOUND"]}
EXAMPLE = {"slug": "studio", "ruleset": "career", "turnNumber": 0, "population": 0}


@contextmanager
def report_missing_world_first(slug: str, get_world: Callable[[str], object] = selectors.get_world) -> Iterator[None]:
    """Answer a fault in the body with the 404 of `get_world`, if it raises one. A good request costs no query."""
    try:
        yield
    except Refusal:
        get_world(slug)
        raise


@contextmanager
def report_empty_body(request: Request) -> Iterator[None]:
    """Say that the body is empty if that is why a field is refused. The code stays that of the field."""
    try:
        yield
    except Refusal as refusal:
        if has_body(request):
            raise
        raise Refusal(refusal.code, Phrase("The body is empty. Send the fields as a JSON object.")) from None


def _build_world_views(worlds: list[World]) -> list[WorldView]:
    timers.resume_timers(*worlds)
    return [selectors.build_world_view(world) for world in worlds]


class WorldViewSet(WorldRoutesViewSet):
    @operation(
        "List the worlds",
        query=ListQuerySerializer,
        parameters=[IF_NONE_MATCH],
        answers={200: list[WorldView]},
        example=[EXAMPLE],
    )
    def index(self, request: Request) -> HttpResponseBase:
        worlds = slice_list(selectors.list_worlds(self.caller), **ListQuerySerializer.read(request.query_params))
        return respond_with_list(request, worlds, _build_world_views, topics=[get_topic(World)])

    @operation(
        "Create a world",
        body=RongeursNewWorldSerializer,
        parameters=[IDEMPOTENCY_KEY],
        answers={201: WorldView},
        errors=SHARING_ERRORS | {409: ["WORLD_EXISTS"]},
        body_example={"slug": "studio", "ruleset": "career"},
        example=EXAMPLE,
    )
    @idempotent
    def create(self, request: Request) -> Response:
        with report_empty_body(request):
            options = RongeursNewWorldSerializer.read(request.data)
        sharing = pop_sharing(self.caller, options)
        world = services.create(caller=self.caller, sharing=sharing, **options)
        return Response(selectors.build_world_view(world), 201)

    @operation("Read a world", parameters=[IF_NONE_MATCH], answers={200: WorldView}, errors=NO_WORLD, example=EXAMPLE)
    def retrieve(self, request: Request, slug: str) -> Response:
        """The `ETag` changes with anything in the world, its queue included."""
        status = chronicle.get_world_status(slug)
        timers.resume_timers(status.world)
        return respond_if_changed(request, status.etag, lambda: selectors.build_world_view(status.world))

    @operation(
        "Start or stop a world's timer, or change who shares it",
        body=RongeursWorldChangeSerializer,
        parameters=[IF_MATCH],
        answers={200: WorldView},
        errors=NO_WORLD | SHARING_ERRORS | {409: ["DEFAULT_WORLD"]},
        body_example={"everySeconds": 10},
        example=EXAMPLE | {"everySeconds": 10},
    )
    def partial_update(self, request: Request, slug: str) -> Response:
        """The server plays the turns. Those missed while it was down are not made up."""
        with report_missing_world_first(slug):
            changes = RongeursWorldChangeSerializer.read(request.data)
            sharing = pop_new_sharing(self.caller, changes)
        with write_transaction():
            services.require_world_version(slug=slug, expected=read_if_match(request))
            if sharing:
                services.share(caller=self.caller, slug=slug, sharing=sharing)
            if changes:
                timers.set_timer(slug=slug, seconds=changes["everySeconds"], caller=self.caller)
            status = chronicle.get_world_status(slug)
            view = selectors.build_world_view(status.world)
        if changes:
            view["everySeconds"] = changes["everySeconds"]
        return respond_with_etag(view, status.etag)

    @operation("Delete a world", parameters=[IF_MATCH], answers={204: None}, errors=NO_WORLD | {409: ["DEFAULT_WORLD"]})
    def destroy(self, request: Request, slug: str) -> Response:
        services.delete(caller=self.caller, slug=slug, expected=read_if_match(request))
        return Response(status=204)

    @operation("Reset a world", answers={200: None}, errors=NO_WORLD)
    def reset(self, request: Request, slug: str) -> Response:
        """This erases the characters, queue, movies, lawsuits, reports and turn count, and stops its timer."""
        services.reset(caller=self.caller, slug=slug)
        return Response()

    @operation(
        "List what waits for the next turn",
        query=ListQuerySerializer,
        parameters=[IF_NONE_MATCH],
        answers={200: list[QueuedView]},
        errors=NO_WORLD,
        example=[{"kind": "character", "name": "Bob", "type": "hamster", "salary": 100}],
    )
    def queue(self, request: Request, slug: str) -> HttpResponseBase:
        status = chronicle.get_world_status(slug)
        timers.resume_timers(status.world)
        queue = slice_list(selectors.list_queue(status.world), **ListQuerySerializer.read(request.query_params))
        return respond_with_list(
            request, queue, lambda rows: [selectors.build_queued_view(row.request) for row in rows], etag=status.etag
        )

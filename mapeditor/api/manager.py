"""The routes of the specification, under /game-manager."""

from collections.abc import Iterable
from functools import partial

from django.http import HttpResponse, HttpResponseBase
from rest_framework.request import Request
from rest_framework.response import Response

from club.api.sharing import SharingSerializer, pop_new_sharing
from core.api.idempotency import replay_stored_answer
from core.api.lists import respond_with_list
from core.api.parsers import read_json_object
from core.api.schema import IDEMPOTENCY_KEY, IF_MATCH, IF_NONE_MATCH, operation
from core.api.serializers import slice_list
from core.api.views import ApiViewSet, read_if_match, respond_if_changed, respond_with_etag
from core.i18n import translate
from core.plain.errors import NotFound, Refusal
from core.plain.phrases import Phrase
from mapeditor import selectors, services
from mapeditor.api import examples
from mapeditor.api.saving import store_and_respond
from mapeditor.api.serializers import NO_MAP, NOT_OWNER, MapsQuerySerializer, read_expected_versions
from mapeditor.rules import Problem
from mapeditor.shapes import MapSummary, MapView, SentMap
from mapeditor.submissions import InvalidMap

Reasons = list[str]


def _refuse(problems: Iterable[Problem]) -> Response:
    return Response([translate(problem.message) for problem in problems], 400)


class MapViewSet(ApiViewSet):
    @operation(
        "List the maps",
        query=MapsQuerySerializer,
        answers={200: list[MapView | MapSummary]},
        errors=NO_MAP,
        example=[examples.SUMMARY],
    )
    def list(self, request: Request) -> HttpResponseBase:
        """The oldest map comes first. The answer is 404 when no map at all is stored."""
        query = MapsQuerySerializer.read(request.query_params)
        write = selectors.build_summary if query.pop("summary", False) else selectors.build_map_view
        maps = slice_list(selectors.list_maps(visible=query.pop("visible", None), caller=self.caller), **query)
        response = respond_with_list(request, maps, partial(map, write), batch=1)  # One map may hold megabytes.
        is_empty = isinstance(response, HttpResponse) and response.content == b"[]"
        if is_empty and not selectors.list_maps(caller=self.caller).exists():
            raise NotFound("MAP_NOT_FOUND", Phrase("No map is stored yet."))
        return response

    @operation(
        "Save a map",
        body=SentMap,
        parameters=[IF_MATCH, IDEMPOTENCY_KEY],
        answers={201: MapView, 400: Reasons},
        errors=NOT_OWNER,
        body_example=examples.SENT_MAP,
        example=examples.MAP,
    )
    def save(self, request: Request) -> Response:
        """A known `_id` updates that map, and may rename it. A map that breaks rules gets the list of reasons."""
        if answer := replay_stored_answer(request):
            selectors.require_access(answer.data["_id"], self.caller)
            return answer
        body, expected = read_json_object(request), read_expected_versions(request)
        try:
            sharing = pop_new_sharing(self.caller, SharingSerializer.read(body))
        except Refusal as refusal:
            if refusal.status != 400:
                raise
            return Response([translate(refusal.description)], 400)  # This route's every 400 is a list of reasons.
        try:
            prepared = services.prepare_save(caller=self.caller, body=body, expected=expected)
            return store_and_respond(request, prepared.shared_as(sharing))
        except InvalidMap as invalid:
            return _refuse(invalid.problems)

    @operation("Read a map", parameters=[IF_NONE_MATCH], answers={200: MapView}, errors=NO_MAP, example=examples.MAP)
    def retrieve(self, request: Request, name: str) -> Response:
        stored = selectors.get_map_by_name(name, self.caller)
        return respond_if_changed(request, stored.etag, lambda: selectors.build_map_view(stored))

    @operation("Delete a map and its revisions", parameters=[IF_MATCH], answers={204: None}, errors=NO_MAP)
    def destroy(self, request: Request, name: str) -> Response:
        services.delete(caller=self.caller, name=name, expected=read_if_match(request))
        return Response(status=204)

    @operation("Tell whether a map is visible", answers={200: bool}, errors=NO_MAP, example=False)
    def visibility(self, request: Request, name: str) -> Response:
        return Response(selectors.is_visible(name, self.caller))

    @operation(
        "Show a hidden map, or hide a visible one",
        parameters=[IF_MATCH],
        answers={200: bool},
        errors=NO_MAP,
        example=True,
    )
    def toggle(self, request: Request, name: str) -> Response:
        stored = services.toggle_visibility(caller=self.caller, name=name, expected=read_if_match(request))
        return respond_with_etag(stored.visible, stored.etag)

    @operation(
        "Verify a map",
        body=SentMap,
        answers={200: Reasons, 400: Reasons},
        body_example=examples.SENT_MAP,
        example=[],
    )
    def verify(self, request: Request) -> Response:
        """The answer has one reason for each broken rule, in the language of `Accept-Language`. Nothing is stored."""
        problems = selectors.verify(read_json_object(request))
        return _refuse(problems) if problems else Response([])

    @operation(
        "Read the map named “verify”",
        parameters=[IF_NONE_MATCH],
        answers={200: MapView},
        errors=NO_MAP,
        example=examples.MAP | {"name": "verify"},
    )
    def retrieve_namesake(self, request: Request) -> Response:
        return self.retrieve(request, "verify")

    @operation("Delete the map named “verify”", parameters=[IF_MATCH], answers={204: None}, errors=NO_MAP)
    def destroy_namesake(self, request: Request) -> Response:
        return self.destroy(request, "verify")

"""The routes that address a stored map by its id: its exports, its preview and its revisions."""

from functools import partial

from django.http import HttpResponse, HttpResponseBase
from django.utils.http import content_disposition_header
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response

from club.api.sharing import SHARING_ERRORS, SharingSerializer, pop_new_sharing
from club.selectors.sharing import SharingView, build_sharing_view
from core.api.idempotency import replay_stored_answer
from core.api.lists import respond_with_list
from core.api.schema import IDEMPOTENCY_KEY, IF_MATCH, IF_NONE_MATCH, operation
from core.api.serializers import ListQuerySerializer, slice_list
from core.api.views import ApiViewSet, read_if_match, respond_if_changed, respond_with_etag
from core.db.transactions import read_snapshot
from core.live.tags import ETag, is_unchanged
from core.plain.errors import NotFound
from core.plain.phrases import Phrase
from core.plain.values import quote_value, read_choice
from mapeditor import art, selectors, services
from mapeditor.api import examples
from mapeditor.api.saving import store_and_respond
from mapeditor.api.serializers import NO_MAP, NOT_OWNER, read_expected_versions
from mapeditor.files import Kind
from mapeditor.models import Drawing, Map
from mapeditor.shapes import MapView, RevisionView

NO_REVISION = NOT_OWNER | {404: ["MAP_NOT_FOUND", "REVISION_NOT_FOUND"]}
PNG = {(200, "image/png"): bytes}
KIND = OpenApiParameter("kind", str, OpenApiParameter.PATH, enum=[kind.value for kind in Kind])
STAMP = OpenApiParameter("v", str, description="As in `imageUrl`. With it, the picture may be cached for good.")


def _respond_with_preview(request: Request, stored: Map, drawing: Drawing) -> HttpResponse:
    immutable = request.query_params.get("v") == drawing.stamp
    etag = ETag(f'"{drawing.stamp}"', stored.etag.topics)
    headers = {
        "ETag": etag,
        "Cache-Control": "private, " + ("max-age=31536000, immutable" if immutable else "no-cache"),
    }
    if is_unchanged(request, etag):
        return HttpResponse(status=304, headers=headers)
    return HttpResponse(art.render_preview_png(drawing.game_map), "image/png", headers=headers)


class StoredViewSet(ApiViewSet):
    @operation(
        "Read a map by its id", parameters=[IF_NONE_MATCH], answers={200: MapView}, errors=NO_MAP, example=examples.MAP
    )
    def retrieve(self, request: Request, id: str) -> Response:
        stored = selectors.get_map_by_key(id, self.caller)
        return respond_if_changed(request, stored.etag, lambda: selectors.build_map_view(stored))

    @operation(
        "Change who shares a map",
        body=SharingSerializer,
        parameters=[IF_MATCH],
        answers={200: SharingView},
        errors=NO_MAP | SHARING_ERRORS,
        body_example={"private": True},
        example={"private": True},
    )
    def partial_update(self, request: Request, id: str) -> Response:
        """The answer has neither field for a map that is everyone's."""
        stored = selectors.get_map_without_picture(id, self.caller)
        stored.require_version(expected := read_if_match(request))
        if sharing := pop_new_sharing(self.caller, SharingSerializer.read(request.data)):
            stored = services.share(caller=self.caller, key=id, sharing=sharing, expected=expected)
        return respond_with_etag(build_sharing_view(stored), stored.etag)

    @operation("Draw a map’s preview", parameters=[STAMP], answers=PNG | {304: None}, errors=NO_MAP)
    def preview(self, request: Request, id: str) -> HttpResponse:
        stored = selectors.get_map_without_picture(id, self.caller)
        return _respond_with_preview(request, stored, stored)

    @operation(
        "Export a map",
        parameters=[KIND],
        answers={(200, "application/json"): MapView, (200, "application/zip"): bytes} | PNG,
        errors=NO_MAP,
    )
    def export(self, request: Request, id: str, kind: str) -> HttpResponse:
        """`tmx` and `tmj` are each a zip of the Tiled map, with its tileset and its image."""
        stored, export_kind = selectors.get_map_by_key(id, self.caller), read_choice(kind, Kind)
        if export_kind is None:
            phrase = Phrase("“{kind}” is not a kind of export: {kinds}.", kind=quote_value(kind), kinds=tuple(Kind))
            raise NotFound("NOT_FOUND", phrase)
        content, filename, content_type = selectors.export(stored, export_kind)
        headers = {"Content-Disposition": content_disposition_header(True, filename), "Cache-Control": "no-store"}
        return HttpResponse(content, content_type, headers=headers)

    @operation(
        "List a map’s revisions",
        query=ListQuerySerializer,
        answers={200: list[RevisionView]},
        errors=NO_MAP,
        example=[examples.REVISION],
    )
    def revisions(self, request: Request, id: str) -> HttpResponseBase:
        """Each save has one revision, and the oldest comes first. The last is the map as it stands."""
        query = ListQuerySerializer.read(request.query_params)
        with read_snapshot():
            stored = selectors.get_map_without_picture(id, self.caller)
            build = partial(map, partial(selectors.build_revision_view, stored))
            return respond_with_list(request, slice_list(selectors.list_revisions(stored), **query), build)

    @operation("Read a map as a revision left it", answers={200: MapView}, errors=NO_REVISION, example=examples.MAP)
    def revision(self, request: Request, id: str, number: int) -> Response:
        stored = selectors.get_map_without_picture(id, self.caller)
        return Response(selectors.build_map_view(stored, stored.get_revision(number)))

    @operation("Draw a revision’s preview", parameters=[STAMP], answers=PNG | {304: None}, errors=NO_REVISION)
    def revision_preview(self, request: Request, id: str, number: int) -> HttpResponse:
        stored = selectors.get_map_without_picture(id, self.caller)
        return _respond_with_preview(request, stored, stored.get_revision(number))

    @operation(
        "Restore a revision",
        parameters=[IF_MATCH, IDEMPOTENCY_KEY],
        answers={201: MapView},
        errors=NO_REVISION | {400: ["NAME_TAKEN"]},
        example=examples.MAP,
    )
    def restore(self, request: Request, id: str, number: int) -> Response:
        """Restoring is a new save, so no revision is lost. The map's visibility stays as it is."""
        if answer := replay_stored_answer(request):
            selectors.require_access(id, self.caller)
            return answer
        expected = read_expected_versions(request)
        prepared = services.prepare_restore(caller=self.caller, key=id, number=number, expected=expected)
        return store_and_respond(request, prepared)

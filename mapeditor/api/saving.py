"""The last step of the two routes that save a map."""

from rest_framework.request import Request
from rest_framework.response import Response

from core.api.idempotency import run_idempotently
from core.api.views import respond_with_etag
from mapeditor import rules, selectors, services


def store_and_respond(request: Request, prepared: services.PreparedSave) -> Response:
    """Store the map and answer 201. With an Idempotency-Key, the answer is stored in the same transaction."""
    map_fields = rules.write_map(prepared.submission.game_map)

    def store() -> Response:
        stored = services.store_prepared(prepared)
        return respond_with_etag(selectors.build_stored_fields(stored) | map_fields, stored.etag, 201)

    return run_idempotently(request, store)

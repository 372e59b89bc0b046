from rest_framework.request import Request

from core.api.serializers import FlagField, ListQuerySerializer
from core.api.views import read_if_match
from core.plain.versions import Versions

NOT_OWNER = {403: ["NOT_OWNER"]}
NO_MAP = NOT_OWNER | {404: ["MAP_NOT_FOUND"]}


class MapsQuerySerializer(ListQuerySerializer):
    visible = FlagField(required=False, help_text="Only the maps that are visible, or only those that are not.")
    summary = FlagField(required=False, help_text="Leave the grids out.")


def read_expected_versions(request: Request) -> Versions | None:
    """Return None without `If-Match`, since a save may then create the map, whereas `*` requires that it exist."""
    return read_if_match(request) if request.META.get("HTTP_IF_MATCH") else None

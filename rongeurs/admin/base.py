from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest

from core.admin import InspectAdmin
from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from rongeurs.services.erasing import list_deleted_worlds

_Model = TypeVar("_Model", bound=Model)

# The page that confirms a deletion has a field for each row, and Django takes no form with more.
MAX_DELETED = 1000


class WorldPartAdmin(InspectAdmin[_Model]):
    """The admin of rows that belong to a world. Those of a deleted world are hidden while `work` erases them."""

    world_field = "world"

    def get_queryset(self, request: HttpRequest) -> QuerySet[_Model]:
        rows = super().get_queryset(request)
        # There is seldom any, and a condition would slow down the counting of a million rows.
        deleted = [key for key, _ in list_deleted_worlds()]
        return rows.exclude(**{f"{self.world_field}__in": deleted}) if deleted else rows


class LongListAdmin(WorldPartAdmin[_Model]):
    """The admin of rows that staff may delete, and of which a world may have a million."""

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        """Refuse a whole large list before Django loads it."""
        if isinstance(objs, QuerySet) and objs.order_by()[MAX_DELETED:].exists():
            why = Phrase("More than {most} rows are selected. Select fewer, or reset the world.", most=MAX_DELETED)
            raise Refusal("INVALID_OPTION", why)
        return super().get_deleted_objects(objs, request)

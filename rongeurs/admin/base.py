from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest

from core.admin import InspectAdmin
from core.plain.errors import Refusal
from core.plain.phrases import Phrase

_Model = TypeVar("_Model", bound=Model)

# The page that confirms a deletion has a field for each row, and Django takes no form with more.
MAX_DELETED = 1000


class LongListAdmin(InspectAdmin[_Model]):
    """The admin of rows that staff may delete, and of which a world may have a million."""

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        """Refuse a whole large list before Django loads it."""
        if isinstance(objs, QuerySet) and objs.order_by()[MAX_DELETED:].exists():
            why = Phrase("More than {most} rows are selected. Select fewer, or reset the world.", most=MAX_DELETED)
            raise Refusal("INVALID_OPTION", why)
        return super().get_deleted_objects(objs, request)

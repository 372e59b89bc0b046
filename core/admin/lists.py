"""Searching and sorting the admin's lists as people do, on both databases."""

from contextlib import suppress
from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.admin.utils import NotRelationField, get_fields_from_path
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import FieldDoesNotExist
from django.db.models import CharField, Model, TextField
from django.http import HttpRequest

from core.db.text import SortKey
from core.plain import limits

_Model = TypeVar("_Model", bound=Model)


class NaturalListAdmin(admin.ModelAdmin[_Model]):
    """A plain text field in `search_fields` or in the ordering ignores case and accents, and 2 sorts before 19."""

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        fields = super().get_search_fields(request)
        return [f"{path}__folded_contains" if _is_free_text(self.model, path) else path for path in fields]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        """Search with the start of the term only, since SQLite refuses very long patterns and very many of them."""
        return super().get_search_results(request, queryset, search_term[: limits.SEARCH_LENGTH])

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return _NaturalChangeList


class _NaturalChangeList(ChangeList):
    def get_ordering(self, request: HttpRequest, queryset: Any) -> list[Any]:
        ordering: list[Any] = []
        for term in super().get_ordering(request, queryset):
            if isinstance(term, str) and _is_free_text(self.model, path := term.removeprefix("-")):
                ordering.append(SortKey(path).asc() if term == path else SortKey(path).desc())
            ordering.append(term)
        return ordering


def _is_free_text(model: type[Model], path: str) -> bool:
    with suppress(FieldDoesNotExist, NotRelationField):
        field = get_fields_from_path(model, path)[-1]
        return isinstance(field, CharField | TextField) and not field.choices
    return False

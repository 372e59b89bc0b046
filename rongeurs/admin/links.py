"""Links between admin pages, which stay short however large the world."""

from typing import Any

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.http import urlencode
from django.utils.translation import gettext

from rongeurs.selectors.sentences import number

SHOWN = 50


def link(instance: Model) -> str:
    address = reverse(f"admin:rongeurs_{instance._meta.model_name}_change", args=[instance.pk])
    return format_html('<a href="{}">{}</a>', address, instance)


def links(rows: QuerySet[Any]) -> str:
    first = list(rows[:SHOWN])
    listed = format_html_join(", ", "{}", zip(map(link, first))) or admin.site.empty_value_display
    if len(first) < SHOWN or not (more := rows.count() - SHOWN):
        return listed
    return format_html(gettext("{names} and {count} more"), names=listed, count=number(more))


def list_link(model: type[Model], count: int, **filters: int) -> str:
    address = reverse(f"admin:rongeurs_{model._meta.model_name}_changelist")
    query = urlencode({f"{field}__id__exact": key for field, key in filters.items()})
    return format_html('<a href="{}?{}">{}</a>', address, query, number(count))

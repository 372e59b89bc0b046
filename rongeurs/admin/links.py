"""Links between admin pages, which stay short however large the world."""

from typing import Any

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.http import urlencode
from django.utils.translation import gettext

from rongeurs.selectors.sentences import format_number

MAX_LISTED = 50


def render_link(instance: Model) -> str:
    address = reverse(f"admin:rongeurs_{instance._meta.model_name}_change", args=[instance.pk])
    return format_html('<a href="{}">{}</a>', address, instance)


def render_links(rows: QuerySet[Any]) -> str:
    first = list(rows[:MAX_LISTED])
    html = format_html_join(", ", "{}", zip(map(render_link, first))) or admin.site.empty_value_display
    if len(first) < MAX_LISTED or not (more := rows.count() - MAX_LISTED):
        return html
    return format_html(gettext("{names} and {count} more"), names=html, count=format_number(more))


def render_changelist_link(model: type[Model], count: int, **filters: int) -> str:
    address = reverse(f"admin:rongeurs_{model._meta.model_name}_changelist")
    query = urlencode({f"{field}__id__exact": key for field, key in filters.items()})
    return format_html('<a href="{}?{}">{}</a>', address, query, format_number(count))

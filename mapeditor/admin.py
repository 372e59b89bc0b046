from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from club.admin.sharing import SharedAdmin
from core.accounts.access import get_caller
from core.accounts.callers import OPERATOR
from core.admin import InspectAdmin, service_action
from core.plain.values import trim
from mapeditor import rules, selectors, services
from mapeditor.models import MODE_LABELS, Drawing, Map, MapQuerySet, Revision

_LARGE_FIELDS = ("layout", "picture")


def _render_image_tag(path: str, name: str, side: int) -> str:
    return format_html('<img src="{0}" alt="{1}" width="{2}" height="{2}" loading="lazy">', path, name, side)


def _describe_cell(cell: rules.Cell) -> str:
    return gettext("row %(row)s, column %(col)s") % cell._asdict()


class ModeFilter(admin.SimpleListFilter):
    title = _("mode")
    parameter_name = "mode"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(mode.value, label) for mode, label in MODE_LABELS.items()]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.played_as(rules.Mode(self.value() or "")) if self.value() in MODE_LABELS else queryset


class DrawingColumns:
    """The columns that the admins of maps and of revisions share."""

    @admin.display(description=_("mode"), ordering="mode")
    def mode_label(self, drawing: Drawing) -> str:
        return drawing.mode_label

    @admin.display(description=_("balance"), ordering="balance")
    def balance_label(self, drawing: Drawing) -> str:
        return gettext("%(percent)s%%") % {"percent": drawing.balance_percent}

    @admin.display(description=_("start points"))
    def starts(self, drawing: Drawing) -> str:
        places = enumerate(map(_describe_cell, drawing.game_map.starts), 1)
        return format_html_join("", "<div>{} · {}</div>", places)

    @admin.display(description=_("items"))
    def items(self, drawing: Drawing) -> str:
        places = (
            (item.fields.get("name") or item.fields.get("id"), _describe_cell(item.cell))
            for item in drawing.game_map.pickups
        )
        return format_html_join("", "<div>{} · {}</div>", places)


@admin.register(Map)
class MapAdmin(DrawingColumns, SharedAdmin[Map]):
    list_display = ["thumbnail", "name", "size", "mode_label", "balance_label", "visible", "owner", "saved"]
    list_display_links = ["thumbnail", "name"]
    list_filter = ["visible", "size", ModeFilter, "saved"]
    list_select_related = ["owner"]
    search_fields = ["name", "description", "key"]
    ordering = ["-saved"]
    actions = ["toggle_visibility", "duplicate", "change_owner"]
    fields = [
        *("preview", "name", "description", "size", "mode_label", "balance_label", "visible", "starts", "items"),
        *("history", "key", "owner", "shared", "created", "saved"),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Map]:
        return super().get_queryset(request).defer(*_LARGE_FIELDS)

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[MapQuerySet, bool]:
        if not trim(search_term):
            return queryset, False
        return queryset.matching(search_term) | queryset.filter(key=trim(search_term)), False

    def view_on_site(self, stored: Map) -> str:
        return reverse("mapeditor:editor", args=[stored.key])

    @admin.display(description=_("picture"))
    def thumbnail(self, stored: Map) -> str:
        return _render_image_tag(selectors.build_preview_path(stored), stored.name, 72)

    @admin.display(description=_("picture"))
    def preview(self, stored: Map) -> str:
        return _render_image_tag(selectors.build_preview_path(stored), stored.name, 360)

    @admin.display(description=_("revisions"))
    def history(self, stored: Map) -> str:
        listing = reverse("admin:mapeditor_revision_changelist")
        return format_html('<a href="{}?map={}">{}</a>', listing, stored.pk, stored.revision)

    @service_action(description=_("Show or hide"))
    def toggle_visibility(self, request: HttpRequest, stored: Map) -> str:
        visible = services.set_visibility(caller=OPERATOR, key=stored.key, visible=not stored.visible).visible
        sentence = gettext("“%(name)s” is now visible.") if visible else gettext("“%(name)s” is now hidden.")
        return sentence % {"name": stored.name}

    @service_action(description=_("Duplicate"), atomic=False)
    def duplicate(self, request: HttpRequest, stored: Map) -> str:
        copy = services.duplicate(caller=get_caller(request), key=stored.key)
        return gettext("The copy is named “%(name)s”.") % {"name": copy.name}

    def remove(self, instance: Map) -> None:
        services.delete_by_key(caller=OPERATOR, key=instance.key)


@admin.register(Revision)
class RevisionAdmin(DrawingColumns, InspectAdmin[Revision]):
    """A revision is deleted only together with its map."""

    deletable = False
    list_display = ["thumbnail", "name", "number", "map", "size", "mode_label", "balance_label", "author", "saved"]
    list_display_links = ["thumbnail", "name"]
    list_filter = ["size", "saved"]
    search_fields = ["name", "map__name"]
    ordering = ["-id"]
    actions = ["restore"]
    fields = [
        *("preview", "map", "number", "name", "description", "size", "mode_label", "balance_label", "starts", "items"),
        *("author", "saved"),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Revision]:
        revisions = super().get_queryset(request).filter(map__deleted=None).select_related("map", "author")
        return revisions.defer(*_LARGE_FIELDS, *(f"map__{field}" for field in _LARGE_FIELDS))

    @admin.display(description=_("picture"))
    def thumbnail(self, revision: Revision) -> str:
        return _render_image_tag(selectors.build_preview_path(revision.map, revision), revision.name, 72)

    @admin.display(description=_("picture"))
    def preview(self, revision: Revision) -> str:
        return _render_image_tag(selectors.build_preview_path(revision.map, revision), revision.name, 360)

    @service_action(description=_("Restore as a new save"), atomic=False)
    def restore(self, request: HttpRequest, revision: Revision) -> str:
        stored = services.restore(caller=get_caller(request), key=revision.map.key, number=revision.number)
        return gettext("Revision %(number)s of “%(name)s” is restored.") % {
            "number": revision.number,
            "name": stored.name,
        }

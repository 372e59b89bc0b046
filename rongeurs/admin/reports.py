from django.contrib import admin
from django.utils.html import format_html_join
from django.utils.safestring import mark_safe
from django.utils.translation import gettext_lazy as _

from rongeurs.admin.base import WorldPartAdmin
from rongeurs.admin.links import MAX_LISTED, render_changelist_link
from rongeurs.models import TurnEvent, TurnReport
from rongeurs.selectors import reports
from rongeurs.selectors.sentences import describe_event


@admin.register(TurnReport)
class TurnReportAdmin(WorldPartAdmin[TurnReport]):
    list_display = ["number", "world", "hamsters", "chinchillas", "rats", "all_events", "played"]
    list_filter = ["world"]
    list_select_related = ["world"]
    search_fields = ["world__slug"]
    fields = ["number", "world", "played", "hamsters", "chinchillas", "rats", "all_events", "first_events"]
    deletable = False  # Reports are deleted when their world is reset.

    @admin.display(description=_("events"))
    def all_events(self, report: TurnReport) -> str:
        return render_changelist_link(TurnEvent, report.event_count, report=report.pk)

    @admin.display(description=_("first events"))
    def first_events(self, report: TurnReport) -> str:
        lines = format_html_join(
            mark_safe("<br>"), "{}", zip(map(describe_event, reports.list_events(report)[:MAX_LISTED]))
        )
        return lines or self.get_empty_value_display()


@admin.register(TurnEvent)
class TurnEventAdmin(WorldPartAdmin[TurnEvent]):
    world_field = "report__world"
    list_display = ["description", "report"]
    list_filter = ["report__world"]
    list_select_related = ["report__world"]
    search_fields = ["name", "other"]
    ordering = ["id"]
    fields = ["description", "report"]
    deletable = False

    @admin.display(description=_("event"))
    def description(self, event: TurnEvent) -> str:
        return describe_event(event)

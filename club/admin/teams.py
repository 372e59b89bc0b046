from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _

from club.models import Team
from club.services import teams
from core.admin import InspectAdmin, service_action


@admin.register(Team)
class TeamAdmin(InspectAdmin[Team]):
    list_display = ["name", "slug", "size", "last_active", "created"]
    fields = ["name", "slug", "people", "last_active", "created", "class_page"]
    search_fields = ["name", "slug"]
    ordering = ["name"]
    actions = ["replace_address"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Team]:
        return super().get_queryset(request).annotate(size=Count("memberships"))

    def remove(self, instance: Team) -> None:
        teams.delete_team(slug=instance.slug)

    @admin.display(description=_("members"), ordering="size")
    def size(self, team: Team) -> int:
        return int(vars(team)["size"])

    @admin.display(description=_("members"))
    def people(self, team: Team) -> str:
        links = [(reverse("club:person", args=[each.pk]), each.username) for each in team.members.order_by("username")]
        return format_html_join(", ", '<a href="{}">{}</a>', links)

    @admin.display(description=_("Team’s address"))
    def class_page(self, team: Team) -> str:
        return format_html('<a href="{}#team-{}">{}</a>', reverse("club:class"), team.slug, _("Class and teams"))

    @service_action(
        description=_("Replace the address"), confirm=_("Programs that use the old address will be refused.")
    )
    def replace_address(self, request: HttpRequest, team: Team) -> str:
        teams.replace_key(slug=team.slug)
        return _("The team “%(name)s” has a new address.") % {"name": team.name}

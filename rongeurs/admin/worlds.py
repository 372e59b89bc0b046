from django.contrib import admin
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.accounts.callers import OPERATOR
from core.admin import InspectAdmin
from core.db.transactions import write_transaction
from rongeurs.admin.links import render_changelist_link
from rongeurs.models import Character, Lawsuit, Movie, QueuedRequest, TurnReport, World
from rongeurs.selectors.sentences import describe_request
from rongeurs.services import queue, turns, worlds


@admin.register(World)
class WorldAdmin(InspectAdmin[World]):
    list_display = ["slug", "ruleset", "played", "in_play", "hamsters", "chinchillas", "rats", "creator", "created"]
    list_filter = ["ruleset"]
    list_select_related = ["owner"]
    search_fields = ["slug", "owner__username"]
    ordering = ["id"]
    actions = ["play_turn", "reset"]
    fieldsets = [
        (None, {"fields": ["slug", "ruleset", "played", "waiting", "movies", "lawsuits"]}),
        (_("Population"), {"fields": ["in_play", "hamsters", "chinchillas", "rats"]}),
        (_("Origin"), {"fields": ["seed", "creator", "created"]}),
    ]

    def remove(self, instance: World) -> None:
        worlds.delete(caller=OPERATOR, slug=instance.slug)

    @admin.action(description=_("Play a turn"))
    def play_turn(self, request: HttpRequest, queryset: QuerySet[World]) -> None:
        for world in queryset:
            message = gettext("Turn {number} was played in “{slug}”.")
            self.message_user(request, message.format(number=turns.play(slug=world.slug).number, slug=world.slug))

    @admin.action(description=_("Reset"))
    def reset(self, request: HttpRequest, queryset: QuerySet[World]) -> HttpResponse | None:
        if "confirmed" not in request.POST:
            context = {
                "title": gettext("Reset"),
                "opts": self.opts,
                "worlds": queryset,
                "back": request.POST.get("back"),
            }
            page = "rongeurs/admin/confirm_reset.html"
            return TemplateResponse(request, page, self.admin_site.each_context(request) | context)
        with write_transaction():
            for world in queryset:
                worlds.reset(caller=OPERATOR, slug=world.slug)
        for world in queryset:
            self.message_user(request, gettext("“{slug}” was reset.").format(slug=world.slug))
        return None

    @admin.display(description=_("turns played"), ordering="turn_number")
    def played(self, world: World) -> str:
        return render_changelist_link(TurnReport, world.turn_number, world=world.pk)

    @admin.display(description=_("in play"), ordering=F("hamsters") + F("chinchillas") + F("rats"))
    def in_play(self, world: World) -> str:
        return render_changelist_link(Character, world.population, world=world.pk)

    @admin.display(description=_("queued requests"))
    def waiting(self, world: World) -> str:
        return render_changelist_link(QueuedRequest, world.queue.count(), world=world.pk)

    @admin.display(description=_("movies"))
    def movies(self, world: World) -> str:
        return render_changelist_link(Movie, world.movies.count(), world=world.pk)

    @admin.display(description=_("lawsuits"))
    def lawsuits(self, world: World) -> str:
        return render_changelist_link(Lawsuit, world.lawsuits.count(), world=world.pk)

    @admin.display(description=_("creator"), ordering="owner__username")
    def creator(self, world: World) -> str:
        return world.owner.get_username() if world.owner else self.get_empty_value_display()


@admin.register(QueuedRequest)
class QueuedRequestAdmin(InspectAdmin[QueuedRequest]):
    list_display = ["description", "kind", "world"]
    fields = ["description", "kind", "world"]
    list_filter = ["kind", "world"]
    list_select_related = ["world"]
    search_fields = ["name", "target"]
    ordering = ["id"]

    def remove(self, instance: QueuedRequest) -> None:
        queue.withdraw(request=instance)

    @admin.display(description=_("request"))
    def description(self, queued: QueuedRequest) -> str:
        return describe_request(queued.request)

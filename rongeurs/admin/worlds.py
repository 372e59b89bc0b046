from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from club.admin.sharing import OwnerForm, SharedAdmin
from core.accounts.callers import OPERATOR, Caller
from core.admin import service_action
from core.i18n import translate
from core.plain.errors import Conflict
from rongeurs.access import get_player
from rongeurs.admin.base import LongListAdmin
from rongeurs.admin.links import render_changelist_link
from rongeurs.models import Character, Lawsuit, Movie, QueuedRequest, TurnReport, World
from rongeurs.models.labels import RULESET_LABELS, build_choices
from rongeurs.rules.worlds import SLUG, SLUG_LENGTH
from rongeurs.selectors.sentences import describe_request
from rongeurs.services import queue, timers, turns, worlds


class NewWorldForm(OwnerForm):
    slug = forms.RegexField(
        f"^{SLUG.pattern}$",
        max_length=SLUG_LENGTH,
        strip=True,
        label=_("Name of the world"),
        error_messages={"invalid": _("Use only ASCII letters, digits, “-” and “_”.")},
    )
    ruleset = forms.ChoiceField(choices=build_choices(RULESET_LABELS), label=_("Rules"))
    field_order = ["slug", "ruleset"]


@admin.register(World)
class WorldAdmin(SharedAdmin[World]):
    list_display = [
        "slug",
        "ruleset",
        "played",
        "every_seconds",
        "in_play",
        "hamsters",
        "chinchillas",
        "rats",
        "creator",
        "created",
    ]
    list_filter = ["ruleset"]
    list_select_related = ["owner"]
    search_fields = ["slug", "owner__username"]
    ordering = ["id"]
    actions = ["play_turn", "stop_timer", "reset", "change_owner"]
    fieldsets = [
        (None, {"fields": ["slug", "ruleset", "played", "waiting", "movies", "lawsuits"]}),
        (_("Population"), {"fields": ["in_play", "hamsters", "chinchillas", "rats"]}),
        (_("Timer"), {"fields": ["every_seconds", "next_turn_at"]}),
        (_("Origin"), {"fields": ["seed", "creator", "shared", "created"]}),
    ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_module_permission(request)

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        form = NewWorldForm(request.POST if request.method == "POST" else None)
        if form.is_valid():
            slug, ruleset = form.cleaned_data["slug"], form.cleaned_data["ruleset"]
            try:
                world = worlds.create(caller=Caller(form.owner_id), slug=slug, ruleset=ruleset, sharing=form.sharing)
            except Conflict as refusal:
                form.add_error("slug", translate(refusal.description))
            else:
                self.log_addition(request, world, [{"added": {}}])
                return redirect("admin:rongeurs_world_change", world.pk)
        return self.render_form(request, form=form, title=_("Add a world"))

    def remove(self, instance: World) -> None:
        worlds.delete(caller=OPERATOR, slug=instance.slug)

    @service_action(description=_("Play a turn"), atomic=False)
    def play_turn(self, request: HttpRequest, world: World) -> str:
        report = turns.play(slug=world.slug, player=get_player(request))
        return gettext("Turn {number} was played in “{slug}”.").format(number=report.number, slug=world.slug)

    @service_action(description=_("Stop the timer"), applies=lambda world: world.every_seconds is not None)
    def stop_timer(self, request: HttpRequest, world: World) -> str:
        timers.set_timer(slug=world.slug, seconds=None)
        return gettext("The timer of “{slug}” was stopped.").format(slug=world.slug)

    @service_action(description=_("Reset"), confirm=_("Resetting erases the characters, the queue and the history of:"))
    def reset(self, request: HttpRequest, world: World) -> str:
        worlds.reset(caller=OPERATOR, slug=world.slug)
        return gettext("“{slug}” was reset.").format(slug=world.slug)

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
class QueuedRequestAdmin(LongListAdmin[QueuedRequest]):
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

"""The admin of something that is `Shared`, where staff change whose it is."""

from typing import Any, TypeVar

from django import forms
from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from club.models import Shared, Sharing, Team
from club.services.sharing import hand_over
from club.templatetags.sharing import shared_with
from core.admin import InspectAdmin
from core.admin.actions import list_for_confirmation, read_return_address
from core.db.transactions import write_transaction

_Row = TypeVar("_Row", bound=Shared)


class OwnerForm(forms.Form):
    owner = forms.ModelChoiceField(User.objects.order_by("username"), required=False, label=_("Creator"))
    team = forms.ModelChoiceField(Team.objects.order_by("name"), required=False, label=_("Team"))
    private = forms.BooleanField(
        required=False, label=_("Private"), help_text=_("Without this or a team, it is shared with everyone.")
    )

    @property
    def owner_id(self) -> int | None:
        return owner.pk if (owner := self.cleaned_data["owner"]) else None

    @property
    def sharing(self) -> Sharing:
        team = self.cleaned_data["team"]
        return Sharing.with_team(team.pk) if team else Sharing(self.cleaned_data["private"])


class SharedAdmin(InspectAdmin[_Row]):
    @admin.action(description=_("Change the owner"))
    def change_owner(self, request: HttpRequest, queryset: QuerySet[_Row]) -> HttpResponse | None:
        chosen = list_for_confirmation(queryset.order_by("pk"))
        if not chosen:
            return None
        first = chosen[0]
        initial = {"owner": first.owner_id, "team": first.team_id, "private": first.sharing == Sharing(True)}
        form = OwnerForm(request.POST if "confirmed" in request.POST else None, initial=initial)
        if not form.is_valid():
            title, back = _("Change the owner"), read_return_address(request)
            return self.render_form(request, form=form, title=title, objects=chosen, back=back)
        sentence = gettext("The owner and the sharing were saved.")
        with write_transaction():
            for row in chosen:
                hand_over(row=row, owner_id=form.owner_id, sharing=form.sharing)
                self.log_change(request, row, sentence)
        self.message_user(request, sentence)
        return None

    @admin.display(description=_("shared with"))
    def shared(self, row: _Row) -> str:
        return shared_with(row)

    def render_form(self, request: HttpRequest, **context: Any) -> HttpResponse:
        context |= self.admin_site.each_context(request) | {"opts": self.opts}
        return TemplateResponse(request, "club/admin_form.html", context)

"""The class page: teams, their addresses, and sign-up links."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect
from django_stubs_ext import StrOrPromise

from club.api.sharing import TeamField
from club.pages.staff import label_rulesets, staff_only
from club.selectors.links import list_sign_up_links
from club.selectors.people import describe_teams, list_people_without_team
from club.selectors.teams import list_rulesets
from club.services import links, teams
from core.accounts.access import get_caller
from core.api.serializers import ChoiceField, NameField, WholeField
from core.db.transactions import read_snapshot
from core.pages.idempotency import idempotent_page
from core.pages.serializers import FormSerializer


class TeamFormSerializer(FormSerializer):
    name = NameField(slash=True, label=_("Name of the team"))
    ruleset = ChoiceField(list_rulesets(), required=False, label=_("Rules of a new team’s world"))


class LinkFormSerializer(FormSerializer):
    days = WholeField(1, links.MOST_DAYS, label=_("Valid for (days)"))
    team = TeamField()


@staff_only
@require_safe
def class_page(request: HttpRequest) -> HttpResponse:
    with read_snapshot():
        context = {"cards": describe_teams(), "others": list_people_without_team(), "links": list_sign_up_links()}
    options = {"rulesets": label_rulesets(), "usual_ruleset": settings.LUDOTHEQUE_RULESET, "days": links.USUAL_DAYS}
    return render(request, "club/class.html", context | options)


@staff_only
@require_POST
@idempotent_page
def create_team(request: HttpRequest) -> HttpResponse:
    team = teams.create_team(**TeamFormSerializer.read(request.POST))
    return _return_with(request, _("The team “%(name)s” is ready.") % {"name": team.name})


@staff_only
@require_POST
@idempotent_page
def replace_address(request: HttpRequest, slug: str) -> HttpResponse:
    team = teams.replace_key(slug=slug)
    return _return_with(request, _("The team “%(name)s” has a new address.") % {"name": team.name})


@staff_only
@require_POST
@idempotent_page
def create_link(request: HttpRequest) -> HttpResponse:
    links.create_sign_up_link(caller=get_caller(request), **LinkFormSerializer.read(request.POST))
    return _return_with(request, _("The link is ready, under “Sign-up links”."))


@staff_only
@require_POST
def revoke_link(request: HttpRequest, link_id: int) -> HttpResponse:
    links.revoke_sign_up_link(link_id=link_id)
    return _return_with(request, _("The link is revoked."))


def _return_with(request: HttpRequest, news: StrOrPromise) -> HttpResponse:
    """The page shows the new address or link, so the stored answer holds no secret."""
    messages.success(request, str(news))
    return HttpResponseClientRedirect(reverse("club:class"))

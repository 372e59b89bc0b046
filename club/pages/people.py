"""One person of the class: their teams, and a link to set their password."""

from typing import cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from club.api.sharing import TeamField
from club.pages.staff import staff_only
from club.selectors.links import build_password_link, may_set_password
from club.selectors.people import get_account
from club.selectors.teams import list_teams
from club.services import teams
from core.pages.serializers import FormSerializer


class MoveFormSerializer(FormSerializer):
    origin = TeamField(source="source")
    target = TeamField()


@staff_only
@require_safe
def person_page(request: HttpRequest, account_id: int) -> HttpResponse:
    person, theirs = get_account(account_id), list_teams(account_id=account_id)
    context = {
        "person": person,
        "teams": theirs,
        "other_teams": [team for team in list_teams() if team not in theirs],
        "may_set_password": may_set_password(cast(User, request.user), person),
        "days": settings.PASSWORD_RESET_TIMEOUT // (24 * 3600),
    }
    return render(request, "club/person.html", context)


@staff_only
@require_POST
def move(request: HttpRequest, account_id: int) -> HttpResponse:
    person = get_account(account_id)
    teams.move_member(account_id=person.pk, **MoveFormSerializer.read(request.POST))
    messages.success(request, _("The change of team is saved."))
    return HttpResponseClientRedirect(reverse("club:person", args=[person.pk]))


@staff_only
@require_POST
def make_password_link(request: HttpRequest, account_id: int) -> HttpResponse:
    link = build_password_link(staff=cast(User, request.user), account=get_account(account_id))
    return render(request, "club/password_link.html", {"link": link})

"""Importing a roster: a preview, and then the credentials. No answer here is stored, since they hold secrets."""

import base64
import secrets
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from rest_framework import serializers

from club.pages.staff import label_rulesets, staff_only
from club.rules.names import identify
from club.rules.rosters import ROSTER_BYTES, BadRows, read_roster
from club.selectors.rosters import plan_import
from club.selectors.teams import list_rulesets
from club.services.rosters import Outcome, import_roster
from core.api.serializers import ChoiceField
from core.http.lanes import thinks
from core.i18n import translate
from core.pages.serializers import FormSerializer
from core.plain.errors import Refusal
from core.plain.spreadsheets import write_rows


class ImportFormSerializer(FormSerializer):
    roster = serializers.RegexField(r"\A(?:[0-9a-f]{2})+\Z")
    seed = serializers.CharField(min_length=32, max_length=32)
    ruleset = ChoiceField(list_rulesets(), required=False)


@staff_only
@require_safe
def import_page(request: HttpRequest) -> HttpResponse:
    return render(request, "club/import.html")


@staff_only
@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    content = _read_content(request)
    try:
        steps = plan_import(read_roster(content))
    except BadRows as refusal:
        context: dict[str, Any] = {"heading": translate(refusal.description), "faults": map(translate, refusal.faults)}
        return render(request, "club/bad_rows.html", context)
    context = {
        "steps": steps,
        "new_accounts": sum(step.account is None for step in steps),
        "new_teams": len({identify(step.student.team) for step in steps if step.joins and not step.team}),
        "changes_something": any(step.joins or not step.account for step in steps),
        # The form carries the bytes that were previewed, whatever happens to the file meanwhile.
        "roster": content.hex(),
        "seed": secrets.token_hex(16),
        "rulesets": label_rulesets(),
        "usual_ruleset": settings.LUDOTHEQUE_RULESET,
    }
    return render(request, "club/preview.html", context)


@thinks  # A class has many passwords to hash, which must not hold up the logins.
@staff_only
@require_POST
def confirm(request: HttpRequest) -> HttpResponse:
    form = ImportFormSerializer.read(request.POST)
    students = read_roster(bytes.fromhex(form["roster"]))
    outcomes = import_roster(students=students, ruleset=form.get("ruleset"), seed=f"{request.user.pk} {form['seed']}")
    made = [outcome for outcome in outcomes if outcome.credentials]
    sheet = base64.b64encode(write_rows(_list_rows(request, made)).encode()).decode()
    return render(request, "club/credentials.html", {"made": made, "sheet": sheet})


def _read_content(request: HttpRequest) -> bytes:
    file, text = request.FILES.get("file"), request.POST.get("text", "")
    if bool(file) == bool(text.strip()):
        raise Refusal("INVALID_ROSTER", _("Choose a file or paste a list, but not both."))
    return file.read(ROSTER_BYTES + 1) if file else text.encode()


def _list_rows(request: HttpRequest, made: list[Outcome]) -> Iterator[list[str]]:
    yield [_("Name"), _("Username"), _("Password"), _("API token"), _("Team"), _("Team’s address")]
    for outcome in made:
        team = outcome.team
        address = request.build_absolute_uri(team.address) if team and team.address else ""
        yield [outcome.step.student.name, *(outcome.credentials or ()), team.name if team else "", address]

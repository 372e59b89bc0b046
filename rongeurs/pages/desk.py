"""What a player asks of a world. Each field is read under its label, so that a refusal names what the page shows."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from core.api.serializers import ChoiceField, NameField, WholeField
from core.db.transactions import read_snapshot
from core.plain.values import read_choice, read_name
from rongeurs.rules.actions import HOSTILE, ActionCode
from rongeurs.rules.characters import MAX_SALARY, ON_RATTEDIN, CharacterType
from rongeurs.rules.movies import MovieType
from rongeurs.rules.newcomers import LARGEST_CAST
from rongeurs.rules.requests import Action, Addition, ContactRequest, Proposal, Request
from rongeurs.selectors import careers, cast, forecasts, worlds
from rongeurs.selectors.sentences import describe_request, format_number
from rongeurs.services import newcomers, queue, turns

MAX_SUGGESTIONS = 20


@require_POST
def play(request: HttpRequest, slug: str) -> HttpResponse:
    report = turns.play(slug=slug)
    news = ngettext(
        "Turn {turn}: {count} character in play.", "Turn {turn}: {count} characters in play.", report.population
    )
    return _respond_with_receipt(news.format(turn=report.number, count=format_number(report.population)))


@require_POST
def add_character(request: HttpRequest, slug: str) -> HttpResponse:
    name = NameField().read(_("Name"), request.POST.get("name"))
    type = ChoiceField(CharacterType).read(_("Type"), request.POST.get("type"))
    salary = WholeField(1, MAX_SALARY).read(_("Salary"), request.POST.get("salary"))
    return _queue_request(slug, Addition(name, type, salary))


@require_POST
def add_cast(request: HttpRequest, slug: str) -> HttpResponse:
    size = WholeField(1, LARGEST_CAST).read(_("How many"), request.POST.get("size"))
    newcomers.add_random_cast(slug=slug, size=size)
    news = ngettext("{count} character waits to enter.", "{count} characters wait to enter.", size)
    return _respond_with_receipt(news.format(count=format_number(size)))


@require_POST
def request_contact(request: HttpRequest, slug: str) -> HttpResponse:
    sender = NameField().read(_("Who asks"), request.POST.get("sender"))
    receiver = NameField().read(_("Who is asked"), request.POST.get("receiver"))
    return _queue_request(slug, ContactRequest(sender, receiver))


@require_POST
def propose_movie(request: HttpRequest, slug: str) -> HttpResponse:
    title = NameField(slash=True).read(_("Title"), request.POST.get("title"))
    return _queue_request(slug, Proposal(title, ChoiceField(MovieType).read(_("Type"), request.POST.get("type"))))


@require_POST
def take_action(request: HttpRequest, slug: str) -> HttpResponse:
    sender = NameField().read(_("Who acts"), request.POST.get("sender"))
    code = ChoiceField(ActionCode).read(_("Action"), request.POST.get("code"))
    target = NameField().read(_("Target"), request.POST.get("target")) if code in HOSTILE else None
    return _queue_request(slug, Action(sender, code, target))


@require_safe
@never_cache
@read_snapshot()
def forecast(request: HttpRequest, slug: str) -> HttpResponse:
    """The form is still being filled, so what is missing is no fault."""
    world = careers.get_career_world(slug)
    sender, code = read_name(request.GET.get("sender")), read_choice(request.GET.get("code"), ActionCode)
    target = read_name(request.GET.get("target")) if code in HOSTILE else None
    if not sender or not code or (code in HOSTILE and not target):
        return HttpResponse()
    events = forecasts.forecast_action(world, Action(sender, code, target))
    return render(request, "rongeurs/desk/forecast.html", {"events": events, "turn": world.turn_number + 1})


@require_safe
@never_cache
def suggestions(request: HttpRequest, slug: str) -> HttpResponse:
    found = cast.search_by_name(worlds.get_world(slug).characters.order_by("id"), request.GET.get("q", ""))
    if request.GET.get("among") == "rattedin":
        found = found.filter(type__in=ON_RATTEDIN)
    return JsonResponse({"names": list(found.values_list("name", flat=True)[:MAX_SUGGESTIONS])})


def _queue_request(slug: str, request: Request) -> HttpResponse:
    queue.append(slug=slug, requests=[request])
    return _respond_with_receipt(describe_request(request))


def _respond_with_receipt(sentence: str) -> HttpResponse:
    return trigger_client_event(HttpResponse(escape(sentence)), "changed")

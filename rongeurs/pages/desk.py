"""The views behind the desk, the panel from which a player queues requests and plays turns."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.html import escape
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from core.accounts.access import get_caller
from core.db.transactions import read_snapshot
from core.pages.idempotency import idempotent_page, run_page_idempotently
from core.plain.values import read_choice, read_name
from rongeurs.access import get_player
from rongeurs.pages import serializers
from rongeurs.rules.actions import HOSTILE, ActionCode
from rongeurs.rules.characters import ON_RATTEDIN
from rongeurs.rules.requests import Action, Addition, ContactRequest, Proposal, Request
from rongeurs.selectors import careers, cast, forecasts, worlds
from rongeurs.selectors.sentences import describe_request, format_number
from rongeurs.services import newcomers, queue, timers, turns

MAX_SUGGESTIONS = 20


@require_POST
@idempotent_page
def play(request: HttpRequest, slug: str) -> HttpResponse:
    report = turns.play(slug=slug, player=get_player(request), caller=get_caller(request))
    message = ngettext(
        "Turn {turn}: {count} character in play.", "Turn {turn}: {count} characters in play.", report.population
    )
    response = _respond_with_receipt(message.format(turn=report.number, count=format_number(report.population)))
    return trigger_client_event(response, "played", {"turn": report.number})


@require_POST
def set_timer(request: HttpRequest, slug: str) -> HttpResponse:
    """Without `seconds`, stop the timer. A repeat changes nothing, so this needs no stored answer."""
    seconds = serializers.TimerFormSerializer.read(request.POST).get("seconds")
    timers.set_timer(slug=slug, seconds=seconds, caller=get_caller(request))
    return HttpResponse()


@require_POST
@idempotent_page
def add_character(request: HttpRequest, slug: str) -> HttpResponse:
    return _queue_request(request, slug, Addition(**serializers.CharacterFormSerializer.read(request.POST)))


@require_POST
def add_cast(request: HttpRequest, slug: str) -> HttpResponse:
    size = serializers.CastFormSerializer.read(request.POST)["size"]
    append = newcomers.prepare_random_cast(slug=slug, size=size, caller=get_caller(request))

    def queue_cast() -> HttpResponse:
        append()
        message = ngettext("{count} character waits to enter.", "{count} characters wait to enter.", size)
        return _respond_with_receipt(message.format(count=format_number(size)))

    return run_page_idempotently(request, queue_cast)


@require_POST
@idempotent_page
def request_contact(request: HttpRequest, slug: str) -> HttpResponse:
    return _queue_request(request, slug, ContactRequest(**serializers.ContactFormSerializer.read(request.POST)))


@require_POST
@idempotent_page
def propose_movie(request: HttpRequest, slug: str) -> HttpResponse:
    return _queue_request(request, slug, Proposal(**serializers.MovieFormSerializer.read(request.POST)))


@require_POST
@idempotent_page
def take_action(request: HttpRequest, slug: str) -> HttpResponse:
    # The page hides the target of an action that has none, but still sends it.
    is_hostile = read_choice(request.POST.get("code"), ActionCode) in HOSTILE
    serializer = serializers.HostileActionFormSerializer if is_hostile else serializers.ActionFormSerializer
    return _queue_request(request, slug, Action(**serializer.read(request.POST)))


@require_safe
@never_cache
@read_snapshot()
def forecast(request: HttpRequest, slug: str) -> HttpResponse:
    """Show what an action would do. A form that is not filled in yet gets an empty answer, not a refusal."""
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
    characters = cast.search_by_name(worlds.get_world(slug).characters.order_by("id"), request.GET.get("q", ""))
    if request.GET.get("among") == "rattedin":
        characters = characters.filter(type__in=ON_RATTEDIN)
    return JsonResponse({"names": list(characters.values_list("name", flat=True)[:MAX_SUGGESTIONS])})


def _queue_request(request: HttpRequest, slug: str, queued: Request) -> HttpResponse:
    queue.append(slug=slug, requests=[queued], caller=get_caller(request))
    return _respond_with_receipt(describe_request(queued))


def _respond_with_receipt(sentence: str) -> HttpResponse:
    return HttpResponse(escape(sentence))

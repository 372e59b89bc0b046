"""Pages that only name games, so that the shell's and the club's links lead somewhere."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from club.pages import access
from club.selectors.games import list_open_games
from core.accounts.access import get_caller
from skirmish.models import Game


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    return render(request, "skirmish/outline.html", {"games": list_open_games(Game, None, get_caller(request))[:50]})


@require_safe
def watch(request: HttpRequest, id: int) -> HttpResponse:
    return render(request, "skirmish/outline.html", {"games": [access.get_game_for_spectator(request, Game, id)]})


@require_safe
def table(request: HttpRequest, id: int, player: str) -> HttpResponse:
    return render(request, "skirmish/outline.html", {"games": [access.get_seat(request, Game, id, player)[0]]})

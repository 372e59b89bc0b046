"""The ways to a seat that every game has under its own address, where the browser sends its cookies."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import URLPattern, path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from club.pages import cookies, new_tokens, seat_links
from club.selectors import tables
from club.services import seats
from club.services.seats import Place
from core.accounts.access import get_caller
from core.accounts.guests import allow_guests
from core.api.parsers import read_json_object
from core.api.serializers import FlagField, InputSerializer
from core.i18n import translate
from core.plain.errors import Forbidden
from core.plain.phrases import Phrase


class _JoinSerializer(InputSerializer):
    accept = FlagField(default=False)


def build_routes(game: str) -> list[URLPattern]:
    return [
        # A guest has only the link, whose token the server cannot see until this page has posted it.
        path(f"{game}/join/", login_not_required(join), {"game": game}, name="join"),
        path(f"{game}/games/<int:id>/players/<int:player>/accept/", accept, {"game": game}, name="accept"),
    ]


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def join(request: HttpRequest, game: str) -> HttpResponse:
    """Serve the empty join page. Its script posts the link's fragment, and gets a cookie and the table's address."""
    if request.method != "POST":
        return render(request, "club/join.html")
    body, account_id = read_json_object(request), get_caller(request).account_id
    game_id, token = seat_links.read_fragment(body.get("fragment"))
    table_seats = tables.list_seats(game, game_id)
    held = tables.find_access(table_seats, account_id, cookies.list_tokens(request, game, game_id)).seats
    # An invitation works once, so it asks first: a mail scanner or the wrong browser must not use it up.
    if any(seat.is_invitation(token) for seat in table_seats) and not _JoinSerializer.read(body)["accept"]:
        return JsonResponse(_build_invitation_prompt(table_seats[0].table.name, own=bool(held)))

    def take_place() -> Place:
        new_token = new_tokens.derive_guest_token(request, game, token)
        try:
            return seats.follow_link(
                game=game, game_id=game_id, token=token, account_id=account_id, new_token=new_token
            )
        except Forbidden:
            if held:  # The friend follows the invitation again, to come back to the game.
                return Place(game_id, *min(held.items()))
            raise

    return cookies.take_place_and_respond(request, game, take_place, lambda address: JsonResponse({"table": address}))


@allow_guests(lambda request, arguments: bool(cookies.list_tokens(request, arguments["game"])))
@require_POST
def accept(request: HttpRequest, game: str, id: int, player: int) -> HttpResponse:
    tokens, account_id = cookies.list_tokens(request, game), get_caller(request).account_id

    def take_place() -> Place:
        return seats.accept_offer(game=game, game_id=id, number=player, tokens=tokens, account_id=account_id)

    return cookies.take_place_and_respond(request, game, take_place, HttpResponseClientRedirect)


def _build_invitation_prompt(name: str, *, own: bool) -> dict[str, str]:
    if own:
        question = Phrase(
            "This is your own invitation: send it to your friend. If you take the seat here, your friend cannot."
        )
        verb = Phrase("Take my friend’s seat too")
    else:
        question = Phrase("You are invited to “{name}”. The link works once: accept it where you will play.", name=name)
        verb = Phrase("Take my seat")
    return {"question": translate(question), "verb": translate(verb)}

"""The routes of playtests. Like the editor's other tools, they take a map that need not be stored."""

from rest_framework.request import Request
from rest_framework.response import Response

from core.api.idempotency import run_idempotently
from core.api.parsers import read_json_object
from core.api.schema import IDEMPOTENCY_KEY, IF_NONE_MATCH, operation
from core.api.serializers import InputSerializer, WholeField
from core.api.views import ApiViewSet, respond_if_changed, respond_with_etag
from mapeditor.api.examples import SENT_MAP
from mapeditor.rules import read_map
from mapeditor.shapes import SentMap
from skirmish.models.playtests import Playtest
from skirmish.selectors.playtests import PlaytestView, build_playtest_view
from skirmish.services import playtests

_NOT_FOUND = {404: ["PLAYTEST_NOT_FOUND"]}


class NewPlaytest(SentMap, total=False):
    """A map, which needs no name or description. `games` is 200 by default and 2,000 at most, and `seed` is 0."""

    games: int
    seed: int


class PlaytestOptionsSerializer(InputSerializer):
    games = WholeField(1, playtests.MOST_GAMES, required=False)
    seed = WholeField(required=False)


class PlaytestViewSet(ApiViewSet):
    @operation(
        "Start a playtest",
        body=NewPlaytest,
        parameters=[IDEMPOTENCY_KEY],
        answers={201: PlaytestView},
        errors={400: ["MALFORMED", "INVALID_MAP"], 409: ["TOO_MANY_PLAYTESTS"]},
        body_example=SENT_MAP | {"games": 20},
    )
    def create(self, request: Request) -> Response:
        """Bots play the map in the background, and give what `playtest_map` gives for the same games and seed."""
        body = read_json_object(request)
        options = PlaytestOptionsSerializer.read(body)
        game_map = read_map(body | {"name": None, "description": None})
        prepared = playtests.prepare_playtest(caller=self.caller, game_map=game_map, **options)
        return run_idempotently(request, lambda: _respond(playtests.start_playtest(prepared), 201))

    @operation("Follow a playtest", parameters=[IF_NONE_MATCH], answers={200: PlaytestView}, errors=_NOT_FOUND)
    def retrieve(self, request: Request, id: str) -> Response:
        """A playtest that runs for three minutes without being read is `abandoned`, and keeps what it has played."""
        playtest = playtests.follow_playtest(caller=self.caller, key=id)
        return respond_if_changed(request, playtest.etag, lambda: build_playtest_view(playtest))

    @operation("Stop a playtest", answers={200: PlaytestView}, errors=_NOT_FOUND)
    def stop(self, request: Request, id: str) -> Response:
        """The games played so far are kept. A playtest that has already ended stays as it is."""
        return _respond(playtests.stop_playtest(caller=self.caller, key=id))


def _respond(playtest: Playtest, status: int = 200) -> Response:
    return respond_with_etag(build_playtest_view(playtest), playtest.etag, status)

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import CharField

from club.api.fields import build_game_field, build_map_field, build_move_seconds_field
from club.models import Challenge
from club.selectors import challenges
from club.services import challenges as services
from core.api.idempotency import idempotent
from core.api.schema import IDEMPOTENCY_KEY, IF_NONE_MATCH, operation
from core.api.serializers import FlagField, InputSerializer
from core.api.views import ApiViewSet, respond_if_changed

ERRORS = {404: ["CHALLENGE_NOT_FOUND"], 409: ["CHALLENGE_ANSWERED"]}


class NewChallengeSerializer(InputSerializer):
    game = build_game_field()
    opponent = CharField(required=False, max_length=150, help_text="An account's login name.")
    bot = CharField(required=False, max_length=20, help_text="A built-in bot's level. It accepts at once.")
    moveSeconds = build_move_seconds_field("The time for each move. Default: a day.")
    rated = FlagField(required=False, help_text="Default: true.")
    map = build_map_field()


class ChallengeViewSet(ApiViewSet):
    @operation("List my challenges", parameters=[IF_NONE_MATCH], answers={200: challenges.ChallengeLists})
    def index(self, request: Request) -> Response:
        account_id = self.caller.account_id
        found = challenges.list_challenges(account_id)
        return respond_if_changed(request, found.etag, lambda: challenges.format_challenges(found, account_id))

    @operation(
        "Challenge an account, a built-in bot or anyone",
        body=NewChallengeSerializer,
        parameters=[IDEMPOTENCY_KEY],
        answers={201: challenges.ChallengeView},
        errors={
            400: ["OWN_CHALLENGE", "INVALID_MAP"],
            403: ["NOT_OWNER"],
            404: ["ACCOUNT_NOT_FOUND", "MAP_NOT_FOUND"],
            409: ["TOO_MANY_CHALLENGES"],
        },
        body_example={"game": "jaipur", "bot": "easy", "moveSeconds": 60},
    )
    @idempotent
    def create(self, request: Request) -> Response:
        """With neither `opponent` nor `bot`, anyone may accept. A challenge expires after a day."""
        options = NewChallengeSerializer.read(request.data)
        return self._respond(services.create_challenge(caller=self.caller, **options), 201)

    @operation(
        "Accept a challenge",
        parameters=[IDEMPOTENCY_KEY],
        answers={200: challenges.ChallengeView},
        errors=ERRORS | {400: ["OWN_CHALLENGE"], 403: ["NOT_CHALLENGED"]},
    )
    @idempotent
    def accept(self, request: Request, id: int) -> Response:
        """The game and its clock start at once. Lots are drawn for who begins."""
        return self._respond(services.accept_challenge(caller=self.caller, challenge_id=id))

    @operation(
        "Decline a challenge",
        parameters=[IDEMPOTENCY_KEY],
        answers={200: challenges.ChallengeView},
        errors=ERRORS | {403: ["NOT_CHALLENGED"]},
    )
    @idempotent
    def decline(self, request: Request, id: int) -> Response:
        return self._respond(services.decline_challenge(caller=self.caller, challenge_id=id))

    @operation(
        "Withdraw a challenge", parameters=[IDEMPOTENCY_KEY], answers={200: None}, errors=ERRORS | {403: ["NOT_OWNER"]}
    )
    @idempotent
    def destroy(self, request: Request, id: int) -> Response:
        services.withdraw_challenge(caller=self.caller, challenge_id=id)
        return Response()

    def _respond(self, challenge: Challenge, status: int = 200) -> Response:
        return Response(challenges.format_challenge(challenge, self.caller.account_id), status)

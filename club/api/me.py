from typing import TypedDict

from rest_framework.request import Request
from rest_framework.response import Response

from club.selectors.teams import list_teams
from core.api.schema import operation
from core.api.views import ApiViewSet


class Me(TypedDict):
    name: str | None
    teams: list[str]


class MeViewSet(ApiViewSet):
    @operation("Read my login name and my teams' slugs", answers={200: Me})
    def retrieve(self, request: Request) -> Response:
        """Under open access, a request without a valid token has no name and no team."""
        account = request.user
        if not account.is_authenticated:
            return Response(Me(name=None, teams=[]))
        return Response(
            Me(name=account.get_username(), teams=[team.slug for team in list_teams(account_id=account.pk)])
        )

from typing import Literal, TypedDict

from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from core.api.schema import operation
from core.api.views import ApiViewSet
from core.db.health import check_database


class Health(TypedDict):
    health: Literal["ok"]


class HealthViewSet(ApiViewSet):
    permission_classes = [AllowAny]

    @operation("Check the server and its database", answers={200: Health}, example={"health": "ok"})
    def retrieve(self, request: Request) -> Response:
        """The answer is 503 while the database is out of reach or read-only."""
        check_database()
        return Response(Health(health="ok"))

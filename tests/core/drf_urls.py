"""Routes and pages as someone who knows only Django and DRF would write them."""

import warnings

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpResponse, JsonResponse
from django.urls import include, path
from rest_framework import exceptions, permissions, serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.response import Response

from config.urls import handler400, handler403, handler404, handler500  # noqa: F401
from core.api.routes import route
from core.api.serializers import InputSerializer, NameField
from core.api.views import ApiViewSet
from core.plain.errors import Conflict


class DiceSerializer(InputSerializer):
    name = NameField(required=False)
    count = serializers.IntegerField(min_value=2)
    faces = serializers.ListField(child=serializers.IntegerField(), default=list)

    def validate_name(self, name):
        if name == "loaded":
            raise serializers.ValidationError("These dice are loaded.", code="LOADED")
        return name.upper()

    def validate(self, values):
        if len(values["faces"]) > values["count"]:
            raise serializers.ValidationError("There are more faces than dice.")
        return values


class DiceViewSet(ApiViewSet):
    def create(self, request):
        serializer = DiceSerializer(data=request.data)
        serializer.is_valid(raise_exception=True)
        return Response(serializer.validated_data | {"by": request.user.username, "account": self.caller.account_id})

    def retrieve(self, request, error):
        raise {"missing": Http404, "denied": exceptions.PermissionDenied, "slow": exceptions.Throttled(3)}[error]


@api_view()
@permission_classes([permissions.IsAdminUser])
def for_staff(request):
    return Response(request.user.username)


class IsPolite(permissions.BasePermission):
    pass


@api_view()
@permission_classes([IsPolite])
def with_own_permission(request):
    return Response("Hello.")


def refusing_page(request):
    raise Conflict("TAKEN", "The table is taken.")


with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    from core.access import caller_of, public

urlpatterns = [
    route("dice/roll", DiceViewSet.as_view({"post": "create"})),
    path("dice/", refusing_page),
    route("dice/fail/<error>", DiceViewSet.as_view({"get": "retrieve"})),
    route("dice/polite", with_own_permission),
    path("dice/staff/", for_staff),
    path("dice/rules/", login_not_required(lambda request: HttpResponse("Roll."))),
    route("dice/released", lambda request: JsonResponse({"account": caller_of(request).account_id})),
    route("dice/released/open", public(DiceViewSet.as_view({"post": "create"}))),
    path("", include("config.urls")),
]

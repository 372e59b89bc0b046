"""Protected access, over the whole URL table."""

import re

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import resolve
from rest_framework.permissions import AllowAny

from core.accounts.guests import allow_anyone
from core.api.routes import is_api_view, walk_routes
from tests.api import Api

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("protected")]

# Adding to this list is a decision about what strangers may see.
PUBLIC = {
    "health",
    "login/",
    "logout/",
    "sign-up/",
    "set-password/",
    "admin/login/",
    "jaipur/join/",
    "skirmish/join/",
    "language/",
    "language/<str:language>.js",
    "maps/tiles/<str:name>.png",
}
METHODS = ["GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"]
ROUTES = dict(walk_routes())


def address(route):
    """A path that reaches a route."""
    path = re.sub(r"\(\?P<\w+>([^|)]*)[^)]*\)", lambda group: group[1].strip(".*") or "x", route)
    path = "/" + re.sub(r"<[^>]+>", "1", path).replace("^", "").replace("$", "")
    assert resolve(path).func is ROUTES[route].callback, f"{path} does not reach {route}"
    return path


def is_public(view):
    if is_api_view(view):
        return AllowAny in view.cls.permission_classes
    return getattr(view, "admits_guest", None) is allow_anyone or not getattr(view, "login_required", True)


def test_only_the_listed_routes_are_public():
    assert {route for route, entry in ROUTES.items() if is_public(entry.callback)} == PUBLIC


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Token wrong", "X-Seat-Token": "wrong"}])
def test_every_other_route_turns_a_stranger_away(headers):
    client = Client(headers=headers)
    for route in ROUTES.keys() - PUBLIC:
        for method in METHODS:
            answer = client.generic(method, address(route))
            if is_api_view(ROUTES[route].callback):
                assert (answer.status_code, answer["WWW-Authenticate"]) == (401, "Token"), f"{method} {route}"
            else:
                assert answer.get("Location", "").startswith("/login/?next="), f"{method} {route}"


def test_every_write_with_a_session_needs_the_csrf_token(admin_user):
    client = Client(enforce_csrf_checks=True)
    client.force_login(admin_user)
    for route in ROUTES:
        answer = client.post(address(route), headers={"Accept": "application/json"})
        assert (answer.status_code, answer.json()["error"]) == (403, "CSRF_FAILED"), route


def test_a_session_with_its_csrf_token_writes_as_its_account():
    ada = User.objects.create_user("ada")
    api = Api()
    api.client.force_login(ada)
    api.client.get("/")
    headers = {"X-CSRFToken": api.client.cookies["csrftoken"].value}
    api.call(201, "POST", "/api/games", {"id": "mine"}, headers)
    api.call(204, "DELETE", "/api/games/mine", headers=headers)
    api.refused(403, "NOT_OWNER", "DELETE", "/api/games/test", headers=headers)


def test_under_open_access_a_browser_that_is_logged_in_needs_no_csrf_token_for_the_api(api, admin_user, settings):
    settings.LUDOTHEQUE_ACCESS = "open"
    api.client.force_login(admin_user)
    api.call(201, "POST", "/api/games")


def test_the_token_of_a_deactivated_account_is_refused(api_of):
    ada = api_of("ada")
    ada.call(200, "GET", "/api/games")
    User.objects.update(is_active=False)
    ada.refused(401, "AUTHENTICATION_REQUIRED", "GET", "/api/games")


@pytest.mark.parametrize("access", ["open", "protected"])
def test_the_admin_always_needs_a_staff_login(client, settings, access):
    settings.LUDOTHEQUE_ACCESS = access
    client.force_login(User.objects.create_user("ada"))
    for route in ROUTES.keys() - PUBLIC:
        if route.startswith("admin/"):
            answer = client.get(address(route))
            assert (answer.status_code, answer["Location"].partition("?")[0]) in [
                (302, "/admin/login/"),
                (302, "/admin/"),
            ]


@pytest.mark.parametrize("path", ["/health", "/login/", "/admin/login/", "/static/core/shell.css", "/language/fr.js"])
def test_what_the_login_page_needs_is_public(client, path):
    assert client.get(path).status_code == 200

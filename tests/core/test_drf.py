"""DRF behaves as its manual says, within the contracts' error shape."""

import pytest
from django.http import QueryDict
from rest_framework import serializers

from core.api.serializers import ChoiceField, FlagField, InputSerializer, NameField, WholeField
from core.pages.serializers import FormSerializer
from core.plain.errors import Refusal

pytestmark = pytest.mark.urls("tests.core.drf_urls")
HTML = {"Accept": "text/html"}


@pytest.mark.parametrize(
    ("body", "code", "description"),
    [
        ({"count": "banana"}, "INVALID_OPTION", "“count”: A valid integer is required."),
        ({"count": 1}, "INVALID_OPTION", "“count”: Ensure this value is greater than or equal to 2."),
        ({"count": None}, "INVALID_OPTION", "“count”: This field is required."),
        ({"count": 2, "faces": [1, "x"]}, "INVALID_OPTION", "“faces.1”: A valid integer is required."),
        ({"count": 2, "faces": [1, 2, 3]}, "INVALID_OPTION", "There are more faces than dice."),
        ({"count": 2, "name": " loaded "}, "LOADED", "These dice are loaded."),
        ({"count": 1, "name": ""}, "INVALID_NAME", "“name” is not a valid name: it is blank."),
        ([], "INVALID_JSON", "The body must be a JSON object."),
        (b"null", "INVALID_JSON", "The body must be a JSON object."),
    ],
)
def test_the_first_fault_of_a_serializer_is_the_answer(api, body, code, description):
    assert api.refused(400, code, "POST", "/dice/roll", body) == description


def test_a_view_gets_clean_data_and_the_account(api_of, protected):
    answer = api_of("ada").call(200, "POST", "/dice/roll", {"count": "3", "name": " a ", "faces": None})
    assert answer.pop("account")
    assert answer == {"name": "A", "count": 3, "faces": [], "by": "ada"}


def test_request_data_is_json_even_when_curl_calls_it_a_form(client, db):
    answer = client.post("/dice/roll", '{"count": 2}', content_type="application/x-www-form-urlencoded")
    assert answer.json()["count"] == 2


def test_a_route_is_protected_by_default_and_takes_drfs_permissions(api, api_of, protected):
    api.refused(401, "AUTHENTICATION_REQUIRED", "POST", "/dice/roll", {"count": 2})
    api.refused(401, "AUTHENTICATION_REQUIRED", "GET", "/dice/staff/")
    api_of("ada").refused(403, "FORBIDDEN", "GET", "/dice/staff/")
    assert api_of("grace", staff=True).call(200, "GET", "/dice/staff/") == "grace"


@pytest.mark.parametrize(
    ("error", "status", "code"),
    [("missing", 404, "NOT_FOUND"), ("denied", 403, "FORBIDDEN"), ("slow", 429, "THROTTLED")],
)
def test_the_exceptions_of_django_and_drf_have_the_one_error_shape(api, error, status, code):
    api.refused(status, code, "GET", f"/dice/fail/{error}", headers=HTML)
    assert api.request("GET", f"/dice/fail/{error}").get("Retry-After") == ("3" if status == 429 else None)


def test_a_page_and_a_route_may_share_a_prefix(api, client, settings):
    page = client.get("/dice/")
    assert (page.status_code, page["Content-Type"]) == (409, "text/html; charset=utf-8")
    api.refused(405, "METHOD_NOT_ALLOWED", "GET", "/dice/roll", headers=HTML)
    settings.LUDOTHEQUE_ACCESS = "protected"
    assert client.get("/dice/")["Location"] == "/login/?next=/dice/"
    assert client.get("/dice/rules/").status_code == 200
    api.refused(401, "AUTHENTICATION_REQUIRED", "GET", "/dice/roll", headers=HTML)


def test_routes_written_for_the_first_release_keep_their_access(api, api_of, protected):
    api.refused(401, "AUTHENTICATION_REQUIRED", "GET", "/dice/released", headers=HTML)
    assert api_of("ada").call(200, "GET", "/dice/released")["account"]
    api_of("bob").refused(403, "CSRF_FAILED", "POST", "/dice/released")
    api.call(200, "POST", "/dice/released/open", {"count": 2})


def test_a_token_opens_pages_but_not_the_admin(api_of, protected):
    grace = api_of("grace", staff=True)
    assert [grace.request("GET", path).status_code for path in ("/", "/admin/", "/account/")] == [200, 302, 302]


class SizeSerializer(FormSerializer):
    size = WholeField(1, 9, label="How many")
    age = serializers.IntegerField(label="Your age", required=False)
    side = ChoiceField(iter(["left", "right"]), required=False)
    fast = FlagField(required=False)


def test_a_form_reads_blank_fields_and_checkboxes_as_a_browser_means_them():
    assert SizeSerializer.read(QueryDict("size=2&side=+&age=&fast=on")) == {"size": 2, "fast": True}
    assert SizeSerializer.read(QueryDict("size=2&side=+LEFT")) == {"size": 2, "side": "left"}


@pytest.mark.parametrize(("query", "start"), [("", "“How many” must be"), ("size=1&age=x", "“Your age”: A valid")])
def test_a_fault_is_told_under_the_fields_label(query, start):
    with pytest.raises(Refusal, match=start):
        SizeSerializer.read(QueryDict(query))


def test_the_contracts_fields_work_in_any_serializer():
    class PlainSerializer(serializers.Serializer):
        name = NameField()
        size = WholeField(validators=[lambda size: WholeField(0, 5).run_validation(size)])

    serializer = PlainSerializer(data={"size": 6})
    assert not serializer.is_valid()
    assert [faults[0].code for faults in serializer.errors.values()] == ["INVALID_NAME", "INVALID_OPTION"]
    assert PlainSerializer(data={}, partial=True).is_valid()


def test_a_view_that_replaces_the_default_permission_stays_closed_to_strangers(api, api_of, protected):
    api.refused(401, "AUTHENTICATION_REQUIRED", "GET", "/dice/polite")
    assert api_of("ada").call(200, "GET", "/dice/polite") == "Hello."


@pytest.mark.parametrize(("body", "name"), [({"sizes": [1, 22]}, "sizes"), ({"members": [{}]}, "members.name")])
def test_a_nested_field_is_named_by_its_path(body, name):
    class MemberSerializer(InputSerializer):
        name = NameField()

    class TeamSerializer(InputSerializer):
        sizes = serializers.ListField(child=WholeField(0, 9), required=False)
        members = MemberSerializer(many=True, required=False)

    with pytest.raises(Refusal, match=f"^“{name}” "):
        TeamSerializer.read(body)

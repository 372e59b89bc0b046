import pytest

from core.http.lanes import LANE, Lane


@pytest.mark.parametrize("path", ["/login/", "/admin/login/", "/account/", "/admin/password_change/"])
def test_a_form_with_a_password_asks_for_its_own_lane_when_it_is_sent(admin_client, path):
    assert admin_client.post(path, **{LANE: Lane.MAIN}).wsgi_request.META[LANE] is Lane.PASSWORDS
    assert admin_client.get(path, **{LANE: Lane.MAIN}).wsgi_request.META[LANE] is Lane.MAIN
    assert admin_client.post(path, **{LANE: Lane.PASSWORDS}).status_code == 200

import pytest

from club.services import teams
from core.accounts.users import find_token, replace_token
from tests.api import Api

PASSWORD = "seven camels walk"


def test_the_page_shows_my_teams_and_my_token_alone(account, client_of):
    ada, red, blue = account("ada"), teams.create_team(name="Red"), teams.create_team(name="Blue")
    teams.move_member(account_id=ada.pk, target="red")
    token = replace_token(account_id=ada.pk)
    page = client_of(ada).get("/account/")
    assert [secret in page.text for secret in (token, red.key, blue.key)] == [True, True, False]
    assert "no-store" in page["Cache-Control"]


def test_a_session_replaces_the_token_and_a_token_does_not(account, client_of, client, protected):
    ada = account("ada")
    old = {"Authorization": f"Token {replace_token(account_id=ada.pk)}"}
    assert client.post("/account/token/", headers=old).status_code == 401
    client_of(ada).post("/account/token/")
    Api(**old).call(401, "GET", "/api/me")
    Api(Authorization=f"Token {find_token(ada.pk)}").call(200, "GET", "/api/me")


@pytest.mark.parametrize("offer", [{}, {"replace_token": "on"}])
@pytest.mark.parametrize("path", ["/account/", "/admin/password_change/", "/admin/auth/user/{}/password/"])
def test_changing_a_password_offers_to_replace_the_token(account, client_of, path, offer):
    ada = account("ada", is_staff=True, is_superuser=True)
    browser, old, path = client_of(ada), replace_token(account_id=ada.pk), path.format(ada.pk)
    assert 'name="replace_token"' in browser.get(path).text
    form = dict.fromkeys(["password1", "password2", "new_password1", "new_password2"], PASSWORD)
    assert browser.post(path, form | offer | {"old_password": "a test password"}).status_code == 302
    ada.refresh_from_db()
    assert ada.check_password(PASSWORD)
    assert (find_token(ada.pk) != old) == bool(offer)
    assert browser.get("/session/").status_code == 204

from io import StringIO

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from core.accounts.users import create_first_superuser
from core.plain import limits
from tests.api import Api

pytestmark = pytest.mark.django_db


def add_users(*names):
    output = StringIO()
    call_command("add_users", *names, stdout=output)
    return [line.split("\t") for line in output.getvalue().splitlines()]


def log_in(client, name, password, path="/login/", **extra):
    return client.post(path, {"username": name, "password": password}, **extra).status_code


def test_each_new_account_has_a_password_and_a_token_that_work(client, protected):
    accounts = add_users("ada", "Zoe\u0308\r", "", "ada")
    assert [name for name, _, _ in accounts] == ["ada", "Zoë"]
    for name, password, token in accounts:
        assert log_in(client, name, password) == 302
        Api(Authorization=f"Token {token}").call(200, "GET", "/api/games")


@pytest.mark.parametrize("bad", ["ada", "two words", "x" * 151])
def test_one_bad_name_creates_no_account(bad):
    add_users("ada")
    with pytest.raises(CommandError, match=bad[:20]):
        add_users("bob", bad)
    assert User.objects.count() == 1


def test_the_first_superuser_is_made_once_and_takes_nobodys_account():
    add_users("admin")
    name, password = create_first_superuser()
    assert User.objects.get(username=name, is_superuser=True).check_password(password)
    assert not User.objects.get(username="admin").is_staff
    assert create_first_superuser() is None


@pytest.mark.parametrize("path", ["/login/", "/admin/login/"])
def test_failed_logins_lock_out_that_name_at_that_address(client, path):
    for name in ("ada", "bob"):
        User.objects.create_user(name, password="right", is_staff=True)
    statuses = [log_in(client, "ada", "wrong", path) for _ in range(limits.FAILED_LOGINS)]
    assert statuses == [200] * (limits.FAILED_LOGINS - 1) + [429]
    assert log_in(client, "ada", "right", path) == 429
    assert log_in(client, "bob", "right", path) == 302
    assert log_in(client, "ada", "right", path, REMOTE_ADDR="192.0.2.7") == 302


def test_behind_the_proxy_a_client_cannot_dodge_the_lockout_by_naming_another_address(client, settings, protected):
    settings.LUDOTHEQUE_HTTPS = True
    User.objects.create_user("ada", password="right")
    for claim in range(limits.FAILED_LOGINS):
        log_in(client, "ada", "wrong", headers={"X-Forwarded-For": f"192.0.2.{claim}, 198.51.100.1"})
    assert log_in(client, "ada", "right", headers={"X-Forwarded-For": "198.51.100.1"}) == 429
    assert log_in(client, "ada", "right", headers={"X-Forwarded-For": "198.51.100.2"}) == 302


def test_a_user_changes_their_own_password(client):
    user = User.objects.create_user("ada", password="old")
    client.force_login(user)
    client.post("/account/", {"old_password": "old", "new_password1": "seven camels", "new_password2": "seven camels"})
    user.refresh_from_db()
    assert user.check_password("seven camels")


@pytest.mark.parametrize("names", [["Zoé", "ZOÉ"], ["bob", "ÉLISE"]])
def test_names_that_differ_only_by_case_are_refused(names):
    add_users("élise")
    with pytest.raises(CommandError, match=r"differ only by case|these exist: élise"):
        add_users(*names)
    assert User.objects.count() == 1


@pytest.mark.parametrize("name", ["classe.csv", "-"])
def test_a_file_is_not_taken_for_a_person(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "classe.csv").write_text("lou\nmax\n")
    with pytest.raises(CommandError, match="xargs ludotheque add_users"):
        add_users("ada", name)
    assert not User.objects.exists()


def test_stored_twins_still_log_in_each_as_themselves(client):
    for name in ("ada", "Ada"):
        twin = User.objects.create_user(name, password=f"{name}'s own")
        assert log_in(client, name, f"{name}'s own") == 302
        assert client.session["_auth_user_id"] == str(twin.pk)
        client.logout()


def test_the_admin_makes_no_twins_but_edits_those_that_are_stored(admin_client):
    zoe, _, bob = (User.objects.create_user(name) for name in ("zoé", "Zoé", "bob"))
    new = {"username": "ZOÉ", "usable_password": "false"}
    assert "already exists" in admin_client.post("/admin/auth/user/add/", new).text
    dates = {"date_joined_0": "2026-01-01", "date_joined_1": "00:00"}
    for account, name, status in [(bob, "ZOÉ", 200), (bob, "Bob", 302), (zoe, "zoé", 302)]:
        answer = admin_client.post(f"/admin/auth/user/{account.pk}/change/", dates | {"username": name})
        assert answer.status_code == status, name


@pytest.mark.parametrize(("query", "target"), [("", "/"), ("?next=/maps/", "/maps/"), ("?next=/login/", "/")])
def test_someone_who_is_logged_in_is_not_shown_the_form(admin_client, query, target):
    assert admin_client.get(f"/login/{query}")["Location"] == target


@pytest.mark.parametrize(
    ("referer", "page"), [("http://testserver/rongeurs/", "http%3A//testserver/rongeurs/"), ("http://x.example/", "/")]
)
def test_a_form_sent_without_a_session_comes_back_to_its_page(client, protected, referer, page):
    assert client.post("/rongeurs/new/", headers={"Referer": referer})["Location"] == f"/login/?next={page}"


@pytest.mark.parametrize("path", ["/login/", "/admin/login/"])
def test_a_name_logs_in_and_is_locked_out_in_any_letter_case(client, db, path):
    User.objects.create_user("zoé", password="a test password", is_staff=True)
    assert client.post(path, {"username": " ZOÉ ", "password": "a test password"}).status_code == 302
    client.logout()
    for name in ["Zoé", "zOé", "zoÉ", "ZOé", "ZoÉ"][: limits.FAILED_LOGINS]:
        client.post(path, {"username": name, "password": "wrong"})
    assert client.post(path, {"username": "zoé", "password": "a test password"}).status_code == 429

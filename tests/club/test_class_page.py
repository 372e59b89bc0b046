import base64
import csv
import html
import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from club.models import SignUpLink, Team
from club.services import teams
from core.accounts.users import find_token, replace_token
from core.api.routes import walk_routes
from core.hosting.backups.restoring import _holds_data
from core.models import StoredAnswer

PASSWORD = "seven camels walk"
NEW_PASSWORD = {"new_password1": PASSWORD, "new_password2": PASSWORD}


@pytest.fixture
def teacher(account, client_of):
    return client_of(account("teacher", is_staff=True))


def find_link(answer, page):
    return html.unescape(re.search(rf'value="http://testserver(/{page}/[^"]+)"', answer.text)[1])


def preview(client, text):
    page = client.post("/class/import/preview/", {"text": text}).text
    return dict(re.findall(r'type="hidden" name="(\w+)" value="(\w+)"', page))


def confirm(client, form):
    page = client.post("/class/import/confirm/", form, headers={"Idempotency-Key": "one"}).text
    sheet = re.search(r'base64,([^"]+)"', page)
    return list(csv.reader(base64.b64decode(sheet[1]).decode("utf-8-sig").splitlines()))[1:] if sheet else []


def sign_up(link, name):
    return Client().post(link, {"username": name, "password1": PASSWORD, "password2": PASSWORD})


@pytest.mark.parametrize("access", ["open", "protected"])
def test_the_class_pages_need_a_staff_session(settings, access, account, client_of, api_of):
    settings.LUDOTHEQUE_ACCESS = access
    student, token = client_of(account("ada")), api_of("boss", staff=True).client
    paths = ["/" + re.sub("<[^>]+>", "1", route) for route, _ in walk_routes() if route.startswith("class/")]
    assert paths
    for path in paths:
        assert student.get(path).status_code == student.post(path).status_code == 403, path
        assert Client().post(path)["Location"].startswith("/login/"), path
        assert token.get(path)["Location"].startswith("/login/"), path


def test_an_import_that_is_sent_again_gives_the_same_credentials_and_stores_none(teacher, account, client_of):
    form = preview(teacher, "name\tteam\n=Zoé\t@red\nteacher\t\n")
    assert not Team.objects.exists()
    ((name, login, password, token, team, address),) = rows = confirm(teacher, form)
    assert (name, login, team, address) == ("'=Zoé", "zoe", "'@red", "http://testserver" + Team.objects.get().address)
    zoe = User.objects.get(username="zoe")
    assert (zoe.check_password(password), find_token(zoe.pk)) == (True, token)
    assert confirm(teacher, form) == rows
    assert not StoredAnswer.objects.exists()
    assert confirm(client_of(account("colleague", is_staff=True)), form) == []
    assert confirm(teacher, form | {"seed": "0" * 32}) == []


def test_the_preview_lists_bad_rows_in_the_readers_language(teacher):
    page = teacher.post("/class/import/preview/", {"text": "nom;équipe\n;a\n<>;b"}, headers={"Accept-Language": "fr"})
    assert re.findall(r"<li>Ligne (\d)", page.text) == ["2", "3"]
    assert teacher.post("/class/import/preview/").json()["error"] == "INVALID_ROSTER"


def test_a_student_is_moved_and_an_address_is_replaced_once(teacher, account):
    ada = account("ada")
    for name in ("Red", "Blue"):
        teacher.post("/class/teams/", {"name": name})
    for form, slugs in [({"target": "red"}, ["red"]), ({"origin": "red", "target": "blue"}, ["blue"])]:
        teacher.post(f"/class/people/{ada.pk}/move/", form)
        assert [team.slug for team in ada.teams.all()] == slugs
    assert teacher.post(f"/class/people/{ada.pk}/move/", {"origin": "blue", "target": "gone"}).status_code == 404
    old, keys = ada.teams.get().key, set()
    for _ in range(2):
        teacher.post("/class/teams/blue/address/", headers={"Idempotency-Key": "one"})
        keys.add(ada.teams.get().key)
    (new,) = keys - {old}
    assert new in teacher.get("/class/").text
    assert new not in StoredAnswer.objects.get().body


def test_the_class_page_costs_the_same_for_any_class(teacher):
    counts = []
    for size in (1, 8):
        confirm(teacher, preview(teacher, "name,team\n" + "".join(f"s{n},t{n}\n" for n in range(size))))
        with CaptureQueriesContext(connection) as queries:
            assert teacher.get("/class/").text.count("<article") == size
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_password_link_works_once(teacher, account, protected):
    ada = account("ada")
    token = replace_token(account_id=ada.pk)
    link, browser = find_link(teacher.post(f"/class/people/{ada.pk}/password-link/"), "set-password"), Client()
    assert browser.get(link).status_code == 200
    assert browser.post(link, NEW_PASSWORD | {"replace_token": "on"})["Location"] == "/"
    assert browser.get("/api/me").json()["name"] == "ada"
    assert User.objects.get(pk=ada.pk).check_password(PASSWORD)
    assert find_token(ada.pk) != token
    for dead in (link, "/set-password/", f"/set-password/?key={'9' * 30}-é"):
        assert Client().post(dead, NEW_PASSWORD).status_code == 404


@pytest.mark.parametrize("rank", ["is_staff", "is_superuser"])
def test_staff_cannot_take_over_an_account_with_powers(teacher, admin_client, account, rank):
    ada = account("ada")
    path = f"/class/people/{ada.pk}/password-link/"
    before_promotion = find_link(teacher.post(path), "set-password")
    User.objects.filter(pk=ada.pk).update(**{rank: True})
    assert Client().post(before_promotion, NEW_PASSWORD).status_code == 404
    assert teacher.post(path).status_code == 403
    assert Client().get(find_link(admin_client.post(path), "set-password")).status_code == 200


def test_a_sign_up_link_makes_members_until_it_is_revoked(teacher, protected):
    team = teams.create_team(name="red")
    teacher.post("/class/links/", {"days": "2", "team": "red"})
    link = find_link(teacher.get("/class/"), "sign-up")
    assert sign_up(link, "Zoé").status_code == 302
    assert "already exists" in sign_up(link, "ZOÉ").text
    assert [(each.username, bool(find_token(each.pk))) for each in team.members.all()] == [("Zoé", True)]
    teacher.post(f"/class/links/{SignUpLink.objects.get(uses=1).pk}/revoke/")
    assert sign_up(link, "max").status_code == 404


def test_a_hosts_link_expires_and_is_pruned(db, capsys):
    assert not _holds_data()
    for _ in range(2):
        call_command("sign_up_link", "--days", "1")
    assert _holds_data()
    old, fresh = capsys.readouterr().out.split()
    SignUpLink.objects.filter(pk=SignUpLink.objects.earliest("pk").pk).update(expires=timezone.now() - timedelta(1))
    assert [sign_up(link, "ada").status_code for link in (old, fresh)] == [404, 302]
    for options, left in [(["--dry-run"], 2), ([], 1)]:
        call_command("prune", "--older-than", "90", *options)
        assert SignUpLink.objects.count() == left
    call_command("sign_up_link", "--revoke-all")
    assert sign_up(fresh, "max").status_code == 404


def test_the_admin_deletes_a_team_and_keeps_its_world(admin_client, api):
    team = teams.create_team(name="red")
    assert admin_client.get(f"/admin/club/team/{team.pk}/change/").status_code == 200
    chosen = {"_selected_action": team.pk}
    admin_client.post("/admin/club/team/", chosen | {"action": "replace_address", "confirmed": "1"})
    assert Team.objects.get().key != team.key
    admin_client.post("/admin/club/team/", chosen | {"action": "delete_selected", "post": "yes"})
    assert not Team.objects.exists()
    api.call(200, "GET", "/worlds/red")

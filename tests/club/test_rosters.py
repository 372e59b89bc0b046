import io

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from club.models import Team
from club.rules.names import generate_logins
from club.rules.rosters import read_roster
from club.selectors.teams import find_team_by_key
from club.services import teams
from tests.api import Api

CLASS = "name,team\nZoé O'Neil,Les Bleus\nada,les bleus\nJean-Luc Picard,Rouge\nSolo,\n"


@pytest.fixture
def add(db, tmp_path):
    def run(text, *options):
        (tmp_path / "class.csv").write_text(text)
        output, run.notes = io.StringIO(), io.StringIO()
        call_command("add_users", "--roster", tmp_path / "class.csv", *options, stdout=output, stderr=run.notes)
        return [line.split("\t") for line in output.getvalue().splitlines()]

    return run


def test_a_roster_makes_accounts_teams_and_worlds(add, protected):
    rows = add(CLASS, "--ruleset", "career")
    expected = [("zoe.oneil", "les-bleus"), ("ada", "les-bleus"), ("jean-luc.picard", "rouge"), ("Solo", "")]
    assert [(row[0], row[3]) for row in rows] == expected
    for name, password, token, slug, address in rows[:3]:
        assert User.objects.get(username=name).check_password(password)
        assert find_team_by_key(address.removeprefix("/t/")).slug == slug
        api = Api(Authorization=f"Token {token}")
        assert api.call(200, "GET", "/api/me") == {"name": name, "teams": [slug]}
        assert api.call(200, "GET", f"/worlds/{slug}")["ruleset"] == "career"
    assert len({secret for row in rows for secret in row[1:3]}) == 8


def test_a_second_run_adds_only_who_is_new_and_undoes_no_move(add):
    first = add(CLASS)
    teams.move_member(account_id=User.objects.get(username="ada").pk, source="les-bleus", target="rouge")
    again = CLASS.replace("Zoé O'Neil", "ZOÉ  O’NEIL").replace("Solo,", "solo,rouge") + "Max,LES BLEUS\n"
    assert [[row[0], *row[3:]] for row in add(again)] == [["Max", *first[0][3:]]]
    assert "ada already has the account ada, and stays in rouge." in add.notes.getvalue()
    assert {each.username for each in Team.objects.get(slug="rouge").members.all()} == {
        "ada",
        "jean-luc.picard",
        "Solo",
    }
    assert add(again) == []


def test_an_address_that_cannot_be_shown_is_not_replaced(add, settings):
    address = add(CLASS)[0][4]
    settings.SECRET_KEY = "another machine's"
    assert add(CLASS + "Max,Les Bleus\n")[0][3:] == ["les-bleus", ""]
    assert "still works" in add.notes.getvalue()
    assert find_team_by_key(address.removeprefix("/t/"))


def test_two_people_whose_names_give_one_login_get_an_account_each(add):
    assert [row[0] for row in add("René Roy\nZoé\n")] == ["rene.roy", "zoe"]
    assert [row[0] for row in add("Rene Roy\nZoe\nRené Roy\nZoé\nZOÉ\n")] == ["rene.roy2", "Zoe2"]
    assert add("Zoé\nZoe\nRené Roy\nRene Roy\n") == []
    assert add("RENE.ROY\n") == []


def test_every_bad_row_is_reported_and_nothing_is_made(add):
    with pytest.raises(CommandError) as caught:
        add(f"name,team\nada,red\n,red\n{'x' * 101},red\nADA,blue\n???,\nbob,red,extra\n")
    assert [line.split(":")[0].strip() for line in str(caught.value).splitlines()[1:]] == [
        f"Line {number}" for number in range(3, 8)
    ]
    assert (User.objects.count(), Team.objects.count()) == (0, 0)


def test_a_list_comes_from_standard_input(db, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("lou\r\n\r\nzoé\r\n".encode())))
    call_command("add_users", "--roster", "-")
    assert [(row[0], len(row)) for row in map(str.split, capsys.readouterr().out.splitlines())] == [
        ("lou", 3),
        ("zoe", 3),
    ]


@pytest.mark.parametrize("arguments", [[], ["ada", "--roster", "-"], ["ada", "--ruleset", "career"]])
def test_names_and_a_roster_do_not_mix(db, arguments):
    with pytest.raises(CommandError, match="--roster"):
        call_command("add_users", *arguments)


@pytest.mark.parametrize(
    "content",
    [
        "Classe de 4e B;;\r\n\r\nNom;Prénom;Équipe\r\nRoy;Zoé;Été\r\n;;\r\n".encode("cp1252"),
        "Team\tName\nÉté\t Zoe\u0301\xa0Roy \n".encode("utf-16"),
        '\ufeff"Prénom","Groupe"\n"Zoé Roy","Été"\nZoé Roy,ete'.encode(),
    ],
)
def test_a_roster_is_read_as_spreadsheets_save_it(content):
    assert [(student.name, student.team) for student in read_roster(content)] == [("Zoé Roy", "Été")]


def test_what_an_export_puts_above_a_list_is_nobody(add):
    assert [row[0] for row in add("sep=;\n# Exported today\nlou\n")] == ["lou"]
    with pytest.raises(CommandError, match="No line is a header"):
        add("Équipe\nRouge\n")


@pytest.mark.parametrize("text", ["ada,red", "ada;red", "ada\tred"])
def test_columns_without_a_header_are_not_taken_for_a_name(add, text):
    with pytest.raises(CommandError, match="needs a header"):
        add(text)


@pytest.mark.parametrize(
    ("name", "login"),
    [("Søren Łoś", "soren.los"), ("MARTIN, Léa", "martin.lea"), ("李 明", "李.明"), ("=1+1", "1.1"), ("प्रिया", "परय")],
)
def test_a_login_name_is_one_that_django_accepts(name, login):
    assert next(generate_logins(name)) == User._meta.get_field("username").clean(login, None)

from datetime import timedelta

import pytest
from django.contrib.auth.models import User

from club.models import Team
from club.selectors.teams import find_team_by_key
from club.services import teams
from core.plain.errors import Conflict

pytestmark = pytest.mark.django_db


def test_a_team_has_a_world_and_never_takes_one_over(api):
    api.call(201, "POST", "/worlds", {"slug": "Les-Bleus"})
    assert teams.create_team(name="Les Bleus", ruleset="career").slug == "les-bleus-2"
    assert api.call(200, "GET", "/worlds/les-bleus-2")["ruleset"] == "career"
    assert teams.create_team(name="Default").slug == "default-2"
    assert teams.create_team(name="红队").slug == "team"
    with pytest.raises(Conflict):
        teams.create_team(name="les  BLEUS")


def test_a_key_finds_its_team_until_it_is_replaced():
    team = teams.create_team(name="red")
    assert find_team_by_key(team.key) == team
    assert team.key not in repr(list(Team.objects.values_list()))
    replaced = teams.replace_key(slug="red")
    assert (find_team_by_key(team.key), find_team_by_key(replaced.key)) == (None, team)


def test_a_key_outlives_the_secret_of_the_server(settings):
    team = teams.create_team(name="red")
    key = team.key
    settings.SECRET_KEY = "another machine's"
    assert (find_team_by_key(key), team.address) == (team, None)


def test_activity_is_written_once_a_minute(django_assert_num_queries):
    team = teams.create_team(name="red")
    teams.record_activity(team)
    first = Team.objects.get().last_active
    with django_assert_num_queries(0):
        teams.record_activity(team)
        teams.record_activity(None)
    Team.objects.update(last_active=first - timedelta(minutes=2))
    teams.record_activity(team.pk)
    assert Team.objects.get().last_active > first


def test_me_names_the_account_and_its_teams(api, api_of, settings):
    ada = api_of("ada")
    for name in ("Red", "Blue"):
        teams.move_member(account_id=User.objects.get().pk, target=teams.create_team(name=name).slug)
    assert ada.call(200, "GET", "/api/me") == {"name": "ada", "teams": ["blue", "red"]}
    assert api.call(200, "GET", "/api/me") == {"name": None, "teams": []}
    settings.LUDOTHEQUE_ACCESS = "protected"
    api.call(401, "GET", "/api/me")

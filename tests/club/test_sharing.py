import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import connection, models
from django.template import Context, Template
from django.test.utils import isolate_apps

from club.api.sharing import SharingSerializer, pop_sharing
from club.models import EVERYONE, PRIVATE, Shared, Sharing, Team
from club.pages.sharing import read_sharing
from club.selectors.sharing import filter_open_to
from club.services import teams
from club.services.sharing import change_sharing
from core.accounts.access import get_caller
from core.plain.errors import Forbidden, Refusal


@pytest.fixture
def team(db):
    return teams.create_team(name="<Red>")


@pytest.fixture
def requests(rf, account, team):
    people = {name: account(name, is_staff=name == "staff") for name in ("owner", "mate", "other", "staff")}
    teams.move_member(account_id=people["mate"].pk, target="red")
    made = {}
    for name in [*people, "nobody", "key"]:
        made[name] = rf.post("/")
        made[name].user = people.get(name, AnonymousUser())
    made["key"].key_team_id = team.pk
    return made


@pytest.fixture
def callers(requests):
    return lambda: {name: get_caller(request) for name, request in requests.items()}


@pytest.fixture
def thing_model(db, django_user_model):
    """A table of the test's own, which goes with the test's transaction."""
    with isolate_apps("club"):

        class Thing(Shared):
            owner = models.ForeignKey(django_user_model, models.DO_NOTHING, null=True, related_name="+")
            team = models.ForeignKey(Team, models.DO_NOTHING, null=True, related_name="+")

            class Meta:
                app_label = "club"

            def __str__(self):
                return "thing"

    editor = connection.schema_editor()
    editor.deferred_sql = []
    with connection.cursor() as cursor:
        statement, values = editor.table_sql(Thing)
        cursor.execute(statement, values or None)
    return Thing


@pytest.mark.parametrize(
    ("access", "sharing", "readers", "managers"),
    [
        ("protected", "everyone", "owner mate other staff nobody key", "owner staff"),
        ("protected", "private", "owner staff", "owner staff"),
        ("protected", "team", "owner mate staff key", "owner mate staff key"),
        ("open", "everyone", "owner mate other staff nobody key", "owner mate other staff nobody"),
        ("open", "private", "owner staff nobody", "owner staff nobody"),
        ("open", "team", "owner mate staff nobody key", "owner mate staff nobody key"),
    ],
)
def test_who_reads_lists_and_manages(settings, callers, team, thing_model, access, sharing, readers, managers):
    settings.LUDOTHEQUE_ACCESS = access
    everyone = callers()
    chosen = {"everyone": EVERYONE, "private": PRIVATE, "team": Sharing.with_team(team.pk)}[sharing]
    thing = thing_model.objects.create(owner_id=everyone["owner"].account_id, sharing=chosen)
    assert [name for name, caller in everyone.items() if thing.is_open_to(caller)] == readers.split()
    assert [name for name, caller in everyone.items() if thing.may_be_managed_by(caller)] == managers.split()
    listers = [name for name, caller in everyone.items() if filter_open_to(thing_model.objects.all(), caller)]
    assert listers == [name for name in readers.split() if name != "key" or sharing == "team"]


def test_a_shared_thing_costs_no_query(callers, thing_model, django_assert_num_queries):
    with django_assert_num_queries(0):
        for caller in callers().values():
            thing_model().require_access(caller)


def test_a_thing_without_its_creator_and_team_is_for_staff(protected, callers, thing_model):
    assert [name for name, caller in callers().items() if thing_model(restricted=True).is_open_to(caller)] == ["staff"]


def test_a_teammate_cannot_change_the_sharing(protected, callers, thing_model, team):
    thing = thing_model.objects.create(owner_id=callers()["owner"].account_id, sharing=Sharing.with_team(team.pk))
    with pytest.raises(Forbidden):
        change_sharing(caller=callers()["mate"], row=thing, sharing=EVERYONE)
    change_sharing(caller=callers()["owner"], row=thing, sharing=PRIVATE)
    assert thing_model.objects.get().sharing == PRIVATE


def test_the_options_of_the_api(callers, team):
    def read(name, **body):
        try:
            return pop_sharing(callers()[name], SharingSerializer.read(body))
        except Refusal as refusal:
            return refusal.status, refusal.code

    assert [read("mate"), read("mate", team=None), read("mate", private="TRUE")] == [EVERYONE, EVERYONE, PRIVATE]
    assert read("mate", team=" RED ") == read("staff", team="red") == read("key") == Sharing.with_team(team.pk)
    assert read("other", team="red") == (403, "NOT_OWNER")
    assert read("mate", team="blue") == read("mate", team="") == (400, "UNKNOWN_TEAM")
    assert read("mate", team=["red"]) == (400, "INVALID_OPTION")


def test_a_page_asks_only_under_protected_access(settings, requests, team):
    request = requests["mate"]
    field = Template("{% load sharing %}{% sharing_field %}")
    assert (field.render(Context({"request": request})).strip(), read_sharing(request)) == ("", EVERYONE)
    settings.LUDOTHEQUE_ACCESS = "protected"
    assert '<option value="team:red">Team “&lt;Red&gt;”' in field.render(Context({"request": request}))
    assert read_sharing(request) == PRIVATE
    request.POST = {"sharing": "team:red"}
    assert read_sharing(request) == Sharing.with_team(team.pk)

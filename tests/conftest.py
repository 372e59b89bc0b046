import os

import pytest
from django.apps import apps
from django.core import serializers
from django.utils import translation
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings
from rest_framework.authtoken.models import Token

from core.admin.discovery import discover_admin_pages
from tests.api import Api
from tests.servers import new_server

discover_admin_pages()
hypothesis_settings.register_profile(
    "ludotheque", deadline=None, derandomize="CI" in os.environ, suppress_health_check=[HealthCheck.too_slow]
)
hypothesis_settings.load_profile("ludotheque")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and "CI" in os.environ:
        report.outcome, report.longrepr = "failed", f"CI skips nothing: {report.longrepr}"
    return report


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark the tests that use a database or a server, which are the ones worth repeating on PostgreSQL.

    A browser test is about a page's scripts, and the views behind that page have tests of their own.
    """
    for item in items:
        uses_fixture = not {"db", "transactional_db", "server"}.isdisjoint(item.fixturenames)
        uses_server = item.path.parent.name == "hosting" or "new_server" in item.function.__code__.co_names
        if (uses_fixture or uses_server or item.get_closest_marker("django_db")) and "browser" not in item.fixturenames:
            item.add_marker("database")


@pytest.fixture(autouse=True)
def english():
    """A request leaves its language active in the thread that made it."""
    with translation.override("en"):
        yield


@pytest.fixture(autouse=True)
def no_background_work(monkeypatch):
    """No thread works behind a test's back. `tests.work.do_due_work` does what is due."""
    monkeypatch.setattr("core.work.waking._has_work_process", True)


@pytest.fixture
def quick_thinking(monkeypatch):
    """Thinking happens in the test's own process."""
    monkeypatch.setattr("core.thinking.think", lambda function, *arguments, seconds: function(*arguments))


@pytest.fixture(scope="session")
def migrated_rows(django_db_setup, django_db_blocker):
    """What the migrations store, such as the `test` game."""
    from core.games import get_games

    with django_db_blocker.unblock():
        models = [model for game in get_games() for model in apps.get_app_config(game.label).get_models()]
        return serializers.serialize("json", [row for model in models for row in model.objects.all()])


@pytest.fixture
def _django_db_helper(migrated_rows, _django_db_helper):
    """Start each test from a new database's rows, also after a transactional test has emptied the tables."""
    for row in serializers.deserialize("json", migrated_rows):
        row.save()


@pytest.fixture
def api(db):
    return Api()


@pytest.fixture
def protected(settings):
    settings.LUDOTHEQUE_ACCESS = "protected"


@pytest.fixture
def api_of(db, django_user_model):
    """`api_of("ada")` calls the API with the token of a new account."""

    def make(name, *, staff=False):
        account = django_user_model.objects.create_user(name, password="a test password", is_staff=staff)
        return Api(Authorization=f"Token {Token.objects.create(user=account).key}")

    return make


@pytest.fixture(scope="module")
def server():
    """The real server, on data that one test module shares."""
    with new_server() as running:
        yield running

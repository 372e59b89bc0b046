import re
import stat

import pytest

from core.hosting import environment
from core.hosting.environment import SetupError


@pytest.mark.parametrize(
    ("hosts", "chosen", "access"),
    [
        ("", "", "open"),
        ("127.0.0.2, ::1, app.localhost", "", "open"),
        ("games.example", "", "protected"),
        ("0.0.0.0", "", "protected"),
        ("*", "", "protected"),
        ("games.example", " Open ", "open"),
        ("", "protected", "protected"),
    ],
)
def test_access_is_protected_once_another_machine_can_reach_the_server(monkeypatch, hosts, chosen, access):
    monkeypatch.setenv("LUDOTHEQUE_HOSTS", hosts)
    monkeypatch.setenv("LUDOTHEQUE_ACCESS", chosen)
    assert environment.access() == access


def test_hosts_may_be_pasted_with_a_scheme_or_a_port(monkeypatch):
    monkeypatch.setenv("LUDOTHEQUE_HOSTS", " https://Games.example/ ,10.0.0.2:8080,, fe80::1, *.club.example")
    assert environment.hosts()[-4:] == ["games.example", "10.0.0.2", "[fe80::1]", ".club.example"]


@pytest.mark.parametrize(
    ("listed", "origin", "allowed"),
    [
        ("https://A.example/", "https://a.example", True),
        ("https://a.example:443", "https://a.example", True),
        ("https://a.example", "https://a.example.org", False),
        ("https://a.example", "https://aXexample", False),
        ("https://a.example", "http://localhost:3000", True),
        ("*", "https://any.example", True),
    ],
)
def test_listed_origins_add_to_the_local_ones(monkeypatch, listed, origin, allowed):
    monkeypatch.setenv("LUDOTHEQUE_CORS_ORIGINS", listed)
    assert any(re.match(pattern, origin) for pattern in environment.origin_patterns()) == allowed


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("LUDOTHEQUE_ACCESS", "protectd", environment.access),
        ("LUDOTHEQUE_HOSTS", "[oops", environment.hosts),
        ("LUDOTHEQUE_HTTPS", "maybe", environment.behind_tls_proxy),
        ("LUDOTHEQUE_CORS_ORIGINS", "a.example", environment.origin_patterns),
    ],
)
def test_a_bad_value_names_its_variable(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(SetupError, match=name):
        read()


@pytest.mark.parametrize("url", ["mysql://u:hunter2@h/d", "hunter2", "postgres://u:hunter2#@h/d", "sqlite://:memory:"])
def test_a_bad_database_url_is_refused_without_repeating_it(tmp_path, url):
    with pytest.raises(SetupError, match="DATABASE_URL") as caught:
        environment.database(tmp_path, url)
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        ("/d?schema=public", "“schema” that PostgreSQL does not know. For a schema"),
        ("/d?sslmode=require&pgbouncer=true", "“pgbouncer”"),
        ("/d?pool=true", "“pool”"),
        ("/d?hunter2@h/d=1", "an option that"),
        ("/d?sslmode=require&sslmode=disable", "“sslmode” more than once"),
        ("/d?connect_timeout=soon", "“connect_timeout”"),
        ("/d?isolation_level=serializable", "“isolation_level”"),
        ("", "the name of a database"),
        ("/" + "d" * 64, "the name of a database"),
    ],
)
def test_an_address_that_postgresql_would_not_take_names_its_fault(tmp_path, ending, cause):
    with pytest.raises(SetupError, match=cause) as caught:
        environment.database(tmp_path, f"postgres://u:hunter2@h{ending}")
    assert "hunter2" not in str(caught.value)


def test_the_options_of_libpq_and_of_django_are_passed_on(tmp_path):
    url = "postgres://u@h/d?sslmode=require&connect_timeout=9&assume_role=games&currentSchema=ours"
    options = environment.database(tmp_path, url)["OPTIONS"]
    expected = {"sslmode": "require", "connect_timeout": 9, "assume_role": "games", "options": "-c search_path=ours"}
    assert expected.items() <= options.items()


def test_the_secret_key_is_made_once_for_its_owner_alone(tmp_path, monkeypatch):
    key = environment.secret_key(tmp_path / "data")
    assert len(key) >= 50
    assert environment.secret_key(tmp_path / "data") == key != environment.secret_key(tmp_path / "other")
    assert stat.S_IMODE((tmp_path / "data" / "secret-key").stat().st_mode) == 0o600
    monkeypatch.setenv("LUDOTHEQUE_SECRET_KEY", "shared")
    assert environment.secret_key(tmp_path / "data") == "shared"

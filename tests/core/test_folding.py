"""Python and both databases search and sort names alike."""

import pytest
from django.contrib.auth.models import User

from core.db.text import Folded, SortKey
from core.plain.folding import fold_text, make_sort_key

SORTED = ["alice", "Amande 2", "amande 010", "Amande 19", "Éclair", "l’Œuf 50%", "Straße", "Zoé", "ΟΔΥΣΣΕΎΣ", "Юля"]


@pytest.fixture
def names(db):
    User.objects.bulk_create(User(username=name) for name in reversed(SORTED))
    return User.objects.filter(username__in=SORTED).values_list("username", flat=True)


def test_names_sort_as_people_sort_them(names):
    assert sorted(set(SORTED), key=make_sort_key) == list(names.order_by(SortKey("username"))) == SORTED


def test_the_database_computes_what_python_does(names):
    rows = names.values_list("username", Folded("username"), SortKey("username"))
    assert sorted(rows) == sorted((name, fold_text(name), make_sort_key(name)) for name in SORTED)


@pytest.mark.parametrize(
    ("typed", "name"),
    [("eclair", "Éclair"), ("ALIÇE", "alice"), ("l'oeuf", "l’Œuf 50%"), ("%", "l’Œuf 50%"), ("юл", "Юля"), ("_", None)],
)
def test_a_search_ignores_case_and_accents_and_has_no_wildcards(names, typed, name):
    assert list(names.filter(username__folded_contains=typed)) == ([name] if name else [])


def test_the_admin_searches_and_sorts_that_way(names, admin_client):
    def list_names(**query):
        return [user.username for user in admin_client.get("/admin/auth/user/", query).context["cl"].result_list]

    assert list_names(q="eclair") == ["Éclair"]
    assert list_names() == ["admin", *SORTED]
    assert list_names(o="-1") == [*reversed(SORTED), "admin"]

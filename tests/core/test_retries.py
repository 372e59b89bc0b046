"""ETags and idempotency keys, tried on Mastermind's routes."""

from datetime import timedelta

import pytest
from django.db.models import F

from core.models import StoredAnswer
from core.plain.digests import digest
from tests.mastermind.pegs import pegs

GAME, GUESS = "/api/games/g", {"guess": pegs("rrrr")}
KEY = {"Idempotency-Key": "one"}


@pytest.fixture
def tag(api):
    return api.request("POST", "/api/games", {"id": "g", "code": pegs("rgby")})["ETag"]


def guesses(api):
    return len(api.call(200, "GET", GAME)["guesses"])


@pytest.mark.parametrize("spell", ["{}", "W/{}", '"other", {}', "*"])
def test_a_poll_is_304_in_one_query_while_nothing_changes(api, tag, spell, django_assert_num_queries):
    with django_assert_num_queries(1):
        answer = api.request("GET", GAME, headers={"If-None-Match": spell.format(tag)})
    assert (answer.status_code, answer["ETag"], answer.content) == (304, tag, b"")


def test_a_change_gives_a_new_tag(api, tag):
    new = api.request("POST", f"{GAME}/guess", GUESS)["ETag"]
    answer = api.request("GET", GAME, headers={"If-None-Match": tag})
    assert (answer.status_code, answer["ETag"]) == (200, new)


def test_a_game_made_again_under_its_name_has_another_tag(api, tag):
    api.call(204, "DELETE", GAME)
    api.call(201, "POST", "/api/games", {"id": "g"})
    api.call(200, "GET", GAME, headers={"If-None-Match": tag})


def test_a_stale_tag_is_refused_before_the_rules(api, tag):
    api.call(201, "POST", f"{GAME}/guess", GUESS, {"If-Match": tag.strip('"')})
    api.refused(412, "STALE_VERSION", "POST", f"{GAME}/guess", {"guess": "nonsense"}, {"If-Match": tag})
    assert guesses(api) == 1


def test_a_repeat_gets_the_first_answer_and_has_no_effect(api, tag):
    first = api.request("POST", f"{GAME}/guess", GUESS, KEY | {"If-Match": tag})
    api.call(201, "POST", f"{GAME}/guess", GUESS)
    again = api.request("POST", f"{GAME}/guess/", GUESS, KEY | {"If-Match": tag})
    assert (again.status_code, again.content, again["ETag"]) == (201, first.content, first["ETag"])
    assert guesses(api) == 2


@pytest.mark.parametrize(("bare", "quoted"), [("one", '"one"'), ('a"b\\c', ' "a\\"b\\\\c"')])
def test_a_key_is_the_same_in_quotes(api, tag, bare, quoted):
    for key in (quoted, bare, quoted):
        api.call(201, "POST", f"{GAME}/guess", GUESS, {"Idempotency-Key": key})
    assert guesses(api) == 1


def test_an_answer_that_the_first_release_stored_with_its_quotes_is_still_found(api, tag):
    api.call(201, "POST", f"{GAME}/guess", GUESS, KEY)
    StoredAnswer.objects.update(key=digest(None, "", '"two"'))
    api.call(201, "POST", f"{GAME}/guess", GUESS, {"Idempotency-Key": '"two"'})
    assert guesses(api) == 1


def test_a_key_belongs_to_one_request(api, tag):
    api.call(201, "POST", f"{GAME}/guess", GUESS, KEY)
    api.refused(422, "IDEMPOTENCY_KEY_REUSED", "POST", f"{GAME}/guess", {"guess": pegs("gggg")}, KEY)
    api.refused(422, "IDEMPOTENCY_KEY_REUSED", "POST", "/api/games/test/guess", GUESS, KEY)


def test_a_refused_request_does_not_use_its_key(api, tag):
    api.refused(400, "INVALID_GUESS", "POST", f"{GAME}/guess", {}, KEY)
    api.call(201, "POST", f"{GAME}/guess", GUESS, KEY)


def test_each_account_has_its_own_keys(api, tag, api_of):
    for name in ("ada", "bob"):
        api_of(name).call(201, "POST", f"{GAME}/guess", GUESS, KEY)
    assert guesses(api) == 2


def test_the_answer_and_its_effect_are_stored_together_or_not_at_all(api, tag, monkeypatch):
    def fail(self, **options):
        if options.get("force_update"):
            raise RuntimeError
        return save(self, **options)

    save = StoredAnswer.save
    monkeypatch.setattr(StoredAnswer, "save", fail)
    with pytest.raises(RuntimeError):
        api.request("POST", f"{GAME}/guess", GUESS, KEY)
    assert (guesses(api), StoredAnswer.objects.count()) == (0, 0)


def test_keys_expire_after_a_day_and_go_by_themselves(api, tag, django_capture_on_commit_callbacks):
    for key in ("one", "two"):
        api.call(201, "POST", f"{GAME}/guess", GUESS, {"Idempotency-Key": key})
    StoredAnswer.objects.update(created=F("created") - timedelta(hours=24))
    with django_capture_on_commit_callbacks(execute=True):
        api.call(201, "POST", f"{GAME}/guess", GUESS, KEY)
    assert (guesses(api), StoredAnswer.objects.count()) == (3, 1)

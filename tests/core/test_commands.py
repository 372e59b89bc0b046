from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from core.games import get_games
from core.models import StoredAnswer
from jaipur.models import Game as JaipurGame
from mastermind.models import Game as MastermindGame


def run(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue()


@pytest.fixture
def old_games(api):
    """In each game, one finished long ago, one finished now, and one begun long ago and still in progress."""
    for name in ("old", "new", "playing"):
        game = api.call(201, "POST", "/games", {"name": name}, {"Idempotency-Key": name})["id"]
        api.call(201, "POST", "/api/games", {"id": name})
        if name != "playing":
            api.call(200, "POST", f"/games/{game}/players/0/resign")
            api.call(200, "POST", f"/api/games/{name}/resign")
    long_ago = timezone.now() - timedelta(days=31)
    for model in (JaipurGame, MastermindGame):
        model.objects.exclude(name="new").update(modified=long_ago)
    StoredAnswer.objects.update(created=long_ago)


def names(model):
    return sorted(model.objects.values_list("name", flat=True))


@pytest.mark.usefixtures("old_games")
def test_prune_deletes_only_games_that_ended_long_ago():
    assert run("prune", "--older-than", "32") == "Deleted 0 finished games.\n"
    assert run("prune", "--older-than", "30") == "Deleted 2 finished games: Jaipur 1, Mastermind 1.\n"
    assert (names(JaipurGame), names(MastermindGame)) == (["new", "playing"], ["new", "playing", "test"])
    assert not StoredAnswer.objects.exists()


@pytest.mark.usefixtures("old_games")
def test_prune_deletes_in_batches_of_bounded_weight(monkeypatch, django_assert_max_num_queries):
    monkeypatch.setattr("club.services.games._PRUNE_BATCH_MOVES", 1)
    monkeypatch.setattr("mastermind.services._PRUNED_AT_ONCE", 1)
    monkeypatch.setattr("core.http.stored_answers._DELETED_AT_ONCE", 2)
    with django_assert_max_num_queries(200) as queries:
        assert run("prune", "--older-than", "0").startswith("Deleted 4 finished games")
    for table in ("jaipur_move", "mastermind_game", "core_storedanswer"):
        assert sum(query["sql"].startswith(f'DELETE FROM "{table}"') for query in queries) == 2, table


@pytest.mark.usefixtures("old_games")
def test_a_dry_run_only_counts():
    assert run("prune", "--older-than", "0", "--dry-run").startswith("Would delete 4 finished games")
    assert (len(names(JaipurGame)), len(names(MastermindGame)), StoredAnswer.objects.count()) == (3, 4, 3)


def test_prune_names_a_bad_number_of_days():
    with pytest.raises(CommandError, match="“soon” is not a whole number"):
        run("prune", "--older-than", "soon")


@pytest.mark.django_db
def test_demo_fills_each_game_once():
    def counts():
        return {model: model.objects.count() for game in get_games() for model in game.get_models()}

    assert [game for game in get_games() if game.holds_data()] == []
    assert len(run("demo").splitlines()) == len(get_games())
    assert all(game.holds_data() for game in get_games())
    filled = counts()
    run("demo")
    assert counts() == filled

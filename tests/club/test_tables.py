"""Tables of three to six, for a game that has no rules at all."""

from itertools import count

import pytest

from club.games import Started
from club.selectors.tables import find_access, list_invitations, list_seats
from club.services import seats, tables
from core.plain.errors import Forbidden, Refusal

pytestmark = pytest.mark.django_db
HOST = "a" * 32


@pytest.fixture(autouse=True)
def any_game(monkeypatch):
    ids = count(2)

    class Config:
        def start_game(self, *, name, bots, like):
            return Started(next(ids), 0)

        lock_game = note_seats = staticmethod(lambda *arguments: None)

    for module in (seats, tables):
        monkeypatch.setattr(module, "get_table_game", lambda slug: Config())


def open_table(bots, account_id=None):
    hosted = tables.build_seats_with_host(bots, account_id, HOST)
    tables.open_table(game="any", game_id=1, name="x", seats=hosted, turn=0)


@pytest.mark.parametrize("bots", [["", "", ""], ["", "easy", "", "hard"], ["", "", "easy", "", "", ""]])
def test_friends_and_bots_sit_down_finish_and_move_up_for_a_rematch(bots, django_user_model):
    ada = django_user_model.objects.create(username="ada").pk
    open_table(bots, ada)
    tokens = {0: HOST}
    for number, invitation in list_invitations(list_seats("any", 1), HOST).items():
        _, seat, tokens[number] = seats.follow_link(game="any", game_id=1, token=invitation, account_id=ada)
        assert seat == number
        with pytest.raises(Forbidden):
            seats.follow_link(game="any", game_id=1, token=invitation)
    assert list(tokens) == [number for number, bot in enumerate(bots) if not bot]
    assert find_access(list_seats("any", 1), ada, []).seats == {0: ""}
    tables.record_result(game="any", game_id=1, winners=[0, 2])
    assert [seat.result for seat in list_seats("any", 1)] == ["won", "lost", "won"] + ["lost"] * (len(bots) - 3)
    for number, token in tokens.items():
        place = seats.join_rematch(game="any", game_id=1, number=number, token=token)
        assert place[:2] == (2, (number - 1) % len(bots))
    rematch = list_seats("any", 2)
    assert [seat.bot for seat in rematch] == bots[1:] + bots[:1]
    assert not any(seat.vacant for seat in rematch)
    assert find_access(rematch, ada, []).seats == {len(bots) - 1: ""}


@pytest.mark.parametrize("size", [1, 7])
def test_a_table_has_two_to_six_seats(size):
    with pytest.raises(Refusal, match="two to six"):
        open_table([""] * size)

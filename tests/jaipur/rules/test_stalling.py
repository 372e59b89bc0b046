import pytest

from jaipur.rules import Action, IllegalMove, check_exchange_limit, may_exchange

SIX = [Action.EXCHANGE] * 6


@pytest.mark.parametrize("played", [[], SIX[:5], [*SIX, Action.SELL], [*SIX, Action.TAKE_GOOD, *SIX[:5]]])
def test_a_player_may_exchange_six_times_in_a_row(played):
    assert may_exchange(played)
    check_exchange_limit(played, Action.EXCHANGE)


@pytest.mark.parametrize("played", [SIX, [Action.SELL, *SIX], ("exchange",) * 6])
def test_the_seventh_exchange_is_refused_and_no_other_move(played):
    assert not may_exchange(played)
    check_exchange_limit(played, Action.SELL)
    with pytest.raises(IllegalMove) as raised:
        check_exchange_limit(played, Action.EXCHANGE)
    assert raised.value.code == "TOO_MANY_EXCHANGES"

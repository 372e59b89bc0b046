"""What the table says and does."""

import pytest

from jaipur.rules import Card, Player
from tests.jaipur.games import finish, load_game, set_position, start
from tests.jaipur.pages.visitors import Visitor, seat_two_friends, strip_markup
from tests.jaipur.rules.tables import cards, table

pytestmark = pytest.mark.django_db


@pytest.fixture
def seat(api):
    """Seat 0 of an open game."""
    return f"/jaipur{start(api, table(market='ggdmm', hand='dccc', herd=1))[0]}/players/0/"


@pytest.mark.parametrize(
    ("picks", "label", "ready"),
    [
        ("own=cloth&own=cloth&own=cloth", "Sell 3 cloth for 11 and a bonus", True),
        ("own=cloth", "Sell 1 cloth for 5", True),
        ("market=diamonds", "Take 1 diamond", True),
        ("market=camel", "Take 2 camels", True),
        ("market=gold&market=gold&own=camel&own=cloth", "Exchange 1 cloth and 1 camel for 2 gold", True),
        ("own=diamonds", "Diamonds, gold and silver are sold two or more at a time.", False),
        ("market=gold&own=cloth", "An exchange is at least two cards for two.", False),
        (
            "market=gold&market=diamonds&own=diamonds&own=cloth",
            "An exchange cannot both take and give diamonds.",
            False,
        ),
        ("market=tea", "Pick cards to take, to exchange or to sell.", False),
    ],
)
def test_the_button_says_what_the_picked_cards_would_do_and_does_just_that(seat, picks, label, ready):
    player = Visitor()
    assert player.call("GET", f"{seat}preview/?{picks}") == {"label": label, "ready": ready}
    answer = player.ask("POST", f"{seat}play/?{picks}")
    assert (answer.status_code, load_game(seat).move_count) == ((200, 1) if ready else (400, 0))
    assert ready or answer.json()["description"] == label


def test_the_button_counts_only_the_tokens_that_are_left(seat):
    set_position(seat, table(hand="ccc", piles={Card.CLOTH: (1,)}, bonus_piles=((), (4,), (8,))))
    assert Visitor().call("GET", f"{seat}preview/?own=cloth&own=cloth&own=cloth")["label"] == "Sell 3 cloth for 1"


def test_a_move_can_be_prepared_but_not_played_out_of_turn(seat):
    player, other = Visitor(language="fr"), seat.replace("players/0", "players/1")
    assert player.call("GET", f"{other}preview/?market=camel") == {
        "label": "À votre tour\xa0: Prendre 2 chameaux",
        "ready": False,
    }
    assert player.refusal("POST", f"{other}play/?market=camel") == "NOT_YOUR_TURN"


def test_a_move_made_on_an_old_picture_of_the_table_is_refused(seat):
    assert Visitor().refusal("POST", f"{seat}play/?market=camel", **{"If-Match": '"old"'}) == "STALE_VERSION"


def test_each_viewer_is_told_the_move_in_their_own_words(seat):
    moved = Visitor().call("POST", f"{seat}play/?market=gold&market=diamonds&own=camel&own=cloth")
    assert moved["news"] == "You exchanged 1 cloth and 1 camel for 1 diamond and 1 gold. Opponent’s turn"
    assert [tuple(flight.values()) for flight in moved["flights"]] == [
        ("gold", "market-0", "hand-0"),
        ("diamonds", "market-2", "hand-0"),
        ("cloth", "hand-0", "market-0"),
        ("camel", "herd-0", "market-2"),
    ]
    assert moved["parts"]["scene"].count('class="card fresh"') == 2
    for viewer, subject, status in [("players/1/", "Your opponent", "Your turn"), ("", "Player 0", "Player 1’s turn")]:
        news = Visitor().call("GET", seat.replace("players/0/", viewer) + "state/")["news"]
        assert news == f"{subject} exchanged 1 cloth and 1 camel for 1 diamond and 1 gold. {status}"


def test_a_poll_that_finds_nothing_new_takes_one_query(django_assert_num_queries):
    host, seat, _, _ = seat_two_friends()
    with django_assert_num_queries(2):
        etag = host.call("GET", f"{seat}state/")["etag"]
    with django_assert_num_queries(1):
        assert host.ask("GET", f"{seat}state/", **{"If-None-Match": etag}).status_code == 304
    with django_assert_num_queries(1):
        host.call("GET", f"{seat}preview/?market=camel")


@pytest.mark.usefixtures("quick_thinking")
def test_a_hint_picks_the_cards_of_a_legal_move(seat):
    player = Visitor()
    picks = "&".join(
        f"{place}={card}" for place, cards in player.call("GET", f"{seat}hint/")["selection"].items() for card in cards
    )
    assert player.call("GET", f"{seat}preview/?{picks}")["ready"]


@pytest.mark.parametrize(
    ("mine", "theirs", "told"),
    [
        ({"tokens": (5,)}, {}, "You won The deck could not refill the market. You Opponent Goods 1 token 5 0 tokens 0"),
        (
            {"tokens": (2,)},
            {"bonuses": (2,)},
            "Your opponent won The deck could not refill the market. With equal points, the",
        ),
        ({"tokens": (1, 1)}, {"tokens": (2,)}, "the most goods tokens decide."),
        ({}, {}, "A draw The deck could not refill the market. You Opponent"),
    ],
)
def test_the_final_count_says_who_won_and_why(seat, mine, theirs, told):
    set_position(seat, table(deck="", players=(Player((), 0, **mine), Player(cards("c"), 0, **theirs))))
    assert told in strip_markup(Visitor().call("POST", f"{seat}play/?market=gold")["parts"]["scene"])


def test_a_rounds_count_stays_until_this_player_moves_in_the_next(api):
    game, _ = start(api, table(deck="", herd=1), rounds=3)
    player, seats = Visitor(), [f"/jaipur{game}/players/{seat}/" for seat in (0, 1)]
    assert "Round 2 · 1–0 Round 1 You won" in strip_markup(
        player.call("POST", f"{seats[0]}play/?market=gold")["parts"]["scene"]
    )
    parts = player.call("POST", f"{seats[1]}play/?market=camel")["parts"]
    assert 'id="count"' not in parts["scene"]
    assert "Round 2 · 0–1" in strip_markup(parts["scene"])
    assert "Round 1 · Your opponent won" in strip_markup(parts["journal"])
    assert 'id="count"' in player.page(seats[0])


def test_the_replay_steps_from_the_deal_to_the_count(api):
    game, _ = start(api, seed=1)
    viewer, replay = Visitor(), f"/jaipur{game}/replay/"
    assert "once the game is over" in viewer.page(replay, 409)
    moves = finish(game).move_count
    for step, number in [("", 0), ("-3", 0), ("soon", 0), ("2", 2), ("9999", moves)]:
        page = viewer.page(f"{replay}?step={step}")
        assert f"Move {number} of {moves}" in page
        assert ('id="verdict"' in page) == (number == moves)


def test_at_the_end_the_mat_counts_the_larger_herd_as_the_total_does(seat):
    set_position(seat, table(deck="", players=(Player((), 2, tokens=(60,), bonuses=(2,)), Player((), 1, tokens=(9,)))))
    player = Visitor()
    scene = player.call("POST", f"{seat}play/?market=gold")["parts"]["scene"]
    for page in (scene, player.page(seat.replace("players/0/", "replay/?step=1"))):
        for told in ("Total 67 9", "67 points", "9 points"):
            assert told in strip_markup(page)
        assert page.count("including 5 for the larger herd") == 1


def test_resigning_adds_no_round_to_the_score(api):
    game, _ = start(api, table(deck="", herd=1), rounds=3)
    player, seat = Visitor(), f"/jaipur{game}/players/0/"
    player.call("POST", f"{seat}play/?market=gold")
    parts = player.call("POST", f"{seat}resign/")["parts"]
    assert "Round 2 · 1–0" in strip_markup(parts["scene"])
    assert "Round 2 · You resigned." in strip_markup(parts["journal"])
    assert "Round 2 · 0–1" in player.page(f"/jaipur{game}/players/1/")
    assert api.call(200, "GET", game)["roundsWon"] == [1, 1]

"""The requests that each move's story tries, and the strategies that lead to their positions.

Within a list, a legal case comes first, so that a route is known to exist before it is asked to refuse anything.
"""

from dataclasses import replace

from grader.specs.jaipur.choices import Case, Strategy
from jaipur import rules


def _take(condition: str = "True", candidates: str = "offered", turn: str = "my_turn") -> Case:
    return Case("take-good", '{"good": good}', condition, candidates, turn)


def _exchange(take: str, give: str, condition: str, candidates: str = "", turn: str = "my_turn") -> Case:
    return Case("exchange", f'{{"take": {take}, "give": {give}}}', condition, candidates, turn)


def _camels(condition: str = '"camel" in market', turn: str = "my_turn") -> Case:
    return Case("take-camels", "None", condition, turn=turn)


def _sell(count: object, condition: str = "True", candidates: str = "hand", turn: str = "my_turn") -> Case:
    return Case("sell", f'{{"good": good, "count": {count}}}', condition, candidates, turn)


def for_each_seat(*cases: Case) -> list[Case]:
    return [replace(case, seat=seat) for seat in rules.SEATS for case in cases]


HAS_ROOM = "len(hand) < 7"
COPIES = "hand.count(good)"
SELLABLE = f"(good in cheap or {COPIES} > 1)"
TWO_FOR_TWO = "len(offered) > 1 and len(spare) > 1"
DISTINCT = "len(set(offered[:2])) == 2 and len(set(spare[:2])) == 2"

TAKE_ONLY: Strategy = (_take(HAS_ROOM),)
TAKE_ANYTHING: Strategy = (_camels(), _take(HAS_ROOM))
_TAKE_A_MATCH = _take(HAS_ROOM, "sorted(offered, key=hand.count, reverse=True)")
_MAKE_HAS_ROOM = _sell(COPIES, SELLABLE, "sorted(hand, key=hand.count)")
SELL_SETS: Strategy = (_sell(3, f"{COPIES} > 2"), _camels('market.count("camel") > 2'), _TAKE_A_MATCH, _MAKE_HAS_ROOM)
# Player 0 gathers leather, the most common good, while player 1 leaves it in the market.
HOARD_LEATHER: Strategy = (
    _take(f'{HAS_ROOM} and seat == 0 and good == "leather"'),
    _sell(COPIES, f'good != "leather" and {SELLABLE} and (seat == 0 or len(hand) == 7)'),
    _camels(),
    _take(f'good != "leather" and {HAS_ROOM} and (seat == 1 or good in cheap or good in hand)'),
    _take(HAS_ROOM),
    _MAKE_HAS_ROOM,
)
EMPTY_PILES: Strategy = (
    _sell(COPIES, f"tokens[good] and {SELLABLE}"),
    _take(HAS_ROOM, "sorted(offered, key=lambda good: len(tokens[good]) or 99)"),
    _camels(),
    _MAKE_HAS_ROOM,
)
# Each cheap good has one card more than it has tokens, so selling them one by one leaves a card for the empty pile.
EMPTY_CHEAP_PILES: Strategy = (
    _sell(1, "good in cheap and tokens[good]"),
    _take(HAS_ROOM, "sorted(offered, key=lambda good: len(tokens[good]) if good in cheap else 99)"),
    _camels(),
    _MAKE_HAS_ROOM,
)
EMPTY_DECK: Strategy = (
    _camels(),
    _take(HAS_ROOM),
    _sell("1 if good in cheap else 2", SELLABLE, "sorted(hand, key=lambda good: -len(tokens[good]))"),
)

ANY_TAKE = _take(HAS_ROOM)
TAKE_GOOD_OPENING = [
    _take("market.count(good) == 1 and good not in hand"),
    _take("market.count(good) == 1 and good in hand"),
    _take("market.count(good) > 1"),
    _take(turn="not my_turn"),
    _take(candidates='["camel"]'),
    _take("good not in hand", "absent"),
    _take("good in hand", "absent"),
    _take(candidates='["banana"]'),
    Case("take-good", "{}"),
]
TAKE_GOOD_LATER = [
    replace(_take(HAS_ROOM, turn="not my_turn"), seat=0),
    *for_each_seat(_take("len(hand) == 7"), _take("len(hand) == 6")),
    _take("len(hand) == 6 and herd > 0"),
    # A twin that is wrongly taken too goes unseen when the deck brings the same good, so this is tried again.
    *for_each_seat(_take(f"{HAS_ROOM} and market.count(good) > 1")),
]

ANY_EXCHANGE = _exchange("offered[:2]", "spare[:2]", TWO_FOR_TWO)
_WITH_CAMEL = _exchange("offered[:2]", '[spare[0], "camel"]', f"len(offered) > 1 and spare and herd > 0 and {HAS_ROOM}")
EXCHANGE_OPENING = [
    _exchange("offered[:2]", "spare[:2]", f"{DISTINCT} and len(set(hand)) == len(hand)"),
    _exchange("offered[:2]", "[good, spare[-1]]", f"len(offered) > 1 and {COPIES} > 1 and good != spare[-1]", "spare"),
    _exchange("offered[:2]", "[good, good]", f"len(offered) > 1 and {COPIES} > 1", "spare"),
    _exchange("[good, good]", "spare[:2]", "market.count(good) > 1 and len(spare) > 1", "offered"),
    _WITH_CAMEL,
    _exchange("offered[:2]", '["camel", "camel"]', "len(offered) > 1 and herd > 1"),
    replace(ANY_EXCHANGE, turn="not my_turn"),
    _exchange("offered[:1]", "spare[:1]", "offered and spare"),
    _exchange("offered[:1]", '["camel"]', "offered and herd > 0"),
    _exchange("[]", "[]", "True"),
    _exchange("offered[:2]", "spare[:1]", "len(offered) > 1 and spare"),
    _exchange("offered[:1]", "spare[:2]", "offered and len(spare) > 1"),
    _exchange("offered[:2]", "spare[:3]", "len(offered) > 1 and len(spare) > 2"),
    _exchange('[offered[0], "camel"]', "spare[:2]", "offered and len(spare) > 1"),
    _exchange('["camel", "camel"]', "spare[:2]", "len(spare) > 1"),
    _exchange("[offered[0], good]", "spare[:2]", "offered and len(spare) > 1 and good not in hand", "absent"),
    _exchange("[good, offered[0]]", "spare[:2]", "offered and len(spare) > 1 and good not in hand", "absent"),
    _exchange("[good, good]", "spare[:2]", "market.count(good) == 1 and len(spare) > 1", "offered"),
    _exchange("offered[:2]", "[spare[0], good]", "len(offered) > 1 and spare and good not in hand", "absent"),
    _exchange("offered[:2]", "[good, spare[0]]", "len(offered) > 1 and spare and good not in hand", "absent"),
    _exchange("offered[:2]", "[good, good]", f"len(offered) > 1 and {COPIES} == 1", "spare"),
    _exchange("offered[:2]", '[spare[0], "camel"]', "len(offered) > 1 and spare and herd == 0"),
    _exchange("offered[:2]", '["camel", "camel"]', "len(offered) > 1 and herd == 1"),
    _exchange("offered[:2]", "[offered[0], spare[0]]", "len(offered) > 1 and spare and offered[0] in hand"),
    _exchange("offered[:2]", "[offered[1], spare[0]]", "len(set(offered)) > 1 and spare and offered[1] in hand"),
    _exchange('[offered[0], "banana"]', "spare[:2]", "offered and len(spare) > 1"),
    _exchange("offered[:2]", '[spare[0], "banana"]', "len(offered) > 1 and spare"),
    _exchange("offered[0]", "spare[0]", "offered and spare"),
    Case("exchange", '{"take": offered}'),
    Case("exchange", '{"give": hand[:2]}'),
    Case("exchange", "{}"),
]
EXCHANGE_FULL_HAND = [
    _exchange("offered[:2]", '[spare[0], "camel"]', "len(hand) == 7 and len(offered) > 1 and spare and herd > 0"),
    _exchange("offered[:2]", '["camel", "camel"]', "len(hand) == 6 and len(offered) > 1 and herd > 1"),
    replace(ANY_EXCHANGE, turn="not my_turn", seat=0),
]
EXCHANGE_LATER = [
    *EXCHANGE_FULL_HAND,
    replace(_WITH_CAMEL, seat=1),
    _exchange("offered[:2]", "spare[:2]", f"len(hand) == 7 and {TWO_FOR_TWO}"),
    _exchange("offered[:3]", "spare[:2]", f"len(offered) > 2 and len(spare) > 1 and {HAS_ROOM}"),
    _exchange(
        "offered[:2]", "spare[:2]", "len(offered) > 2 and offered[1] == offered[2] != offered[0] and len(spare) > 1"
    ),
    _exchange("offered[:2]", '["camel", "camel"]', "len(hand) == 5 and len(offered) > 1 and herd > 2"),
    _exchange(
        "offered[:3]", '[*spare[:2], "camel"]', f"len(offered) > 2 and len(spare) > 1 and herd > 0 and {HAS_ROOM}"
    ),
    _exchange(
        "offered",
        '(spare + ["camel"] * 5)[:5]',
        "len(offered) == 5 and len(spare) + min(herd, 7 - len(hand)) > 4",
    ),
]

ANY_CAMELS = _camels()
CAMELS_OPENING = [
    _camels("herd == 0"),
    _camels("herd > 0"),
    _camels('market.count("camel") > 3'),
    _camels(turn="not my_turn"),
]
CAMELS_ONLY: Strategy = (_camels(),)
CAMELS_AGAIN = [
    replace(_camels(turn="not my_turn"), seat=0),
    replace(_camels('"camel" in market and herd > 0'), seat=1),
    _camels('market.count("camel") == 1'),
    _camels('"camel" not in market'),
]
CAMELS_LATER = [_camels('len(hand) == 7 and "camel" in market'), _camels('market.count("camel") == 5')]

ANY_SALE = _sell(COPIES, SELLABLE)
_PRECIOUS = [good for good in rules.GOODS if rules.get_smallest_sale(good) > 1]
SELL_OPENING = [
    _sell(1, f"good in cheap and {COPIES} == 1"),
    *(_sell(1, f'good == "{good}" and {COPIES} == 1') for good in rules.GOODS),
    _sell(1, f"good in cheap and {COPIES} > 1"),
    _sell(2, f"good in cheap and {COPIES} == 2"),
    _sell(2, f"good not in cheap and {COPIES} == 2"),
    _sell(1, f"good not in cheap and {COPIES} > 1"),
    _sell(COPIES, SELLABLE, turn="not my_turn"),
    _sell(f"{COPIES} + 1", "good in cheap"),
    _sell(2, f"good not in cheap and {COPIES} == 1"),
    _sell(1, "good not in hand", "cheap"),
    _sell(0, "good in cheap"),
    _sell(-1, "good in cheap"),
    _sell(1.5, f"good in cheap and {COPIES} > 1"),
    _sell(2, "herd > 1", '["camel"]'),
    _sell(2, candidates='["banana"]'),
    _sell('"many"', "good in cheap"),
    Case("sell", '{"good": good}', "good in cheap", "hand"),
    Case("sell", '{"count": 2}'),
]
SELL_LATER = [
    replace(_sell(COPIES, SELLABLE, turn="not my_turn"), seat=0),
    *for_each_seat(_sell(3, f"{COPIES} == 3 and len(tokens[good]) > 3")),
    _sell(2, f"{COPIES} == 3 and len(tokens[good]) > 2"),
    *(_sell(2, f'good == "{good}" and {COPIES} == 2 and len(tokens[good]) > 2') for good in _PRECIOUS),
    _sell(3, f'{COPIES} > 2 and (view.get("bonusTokens") or {{}}).get("3") == 0'),
]
SELL_LAST_TOKENS = [
    _sell(1, "good not in cheap and len(tokens[good]) == 1"),
    _sell(COPIES, f"{SELLABLE} and len(tokens[good]) == {COPIES} and len(empty) < 2"),
    _sell(COPIES, f"{SELLABLE} and 0 < len(tokens[good]) < {COPIES} and len(empty) < 2"),
]
SELL_NO_TOKEN = [_sell(COPIES, f"{SELLABLE} and not tokens[good]")]
SELL_LARGE = [[_sell(count, f"min({COPIES}, len(tokens[good])) >= {count}")] for count in (4, 5, 6)]

ANY_MOVES = [ANY_TAKE, ANY_EXCHANGE, ANY_CAMELS, ANY_SALE]
AFTER_THE_END = [
    *(replace(case, turn="over and my_turn") for case in ANY_MOVES),
    *(replace(case, turn="over and not my_turn") for case in ANY_MOVES),
]

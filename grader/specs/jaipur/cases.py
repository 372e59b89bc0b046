"""The requests that each move's story tries, and the strategies that lead to their positions.

Within a list, a legal case comes first, so that a route is known to exist before it is asked to refuse anything.
"""

from dataclasses import replace

from grader.specs.jaipur.choices import Case, Strategy
from jaipur import rules


def _take(when: str = "True", among: str = "offered", turn: str = "mine") -> Case:
    return Case("take-good", '{"good": g}', when, among, turn)


def _exchange(take: str, give: str, when: str, among: str = "", turn: str = "mine") -> Case:
    return Case("exchange", f'{{"take": {take}, "give": {give}}}', when, among, turn)


def _camels(when: str = '"camel" in market', turn: str = "mine") -> Case:
    return Case("take-camels", "None", when, turn=turn)


def _sell(count: object, when: str = "True", among: str = "hand", turn: str = "mine") -> Case:
    return Case("sell", f'{{"good": g, "count": {count}}}', when, among, turn)


def for_each_seat(*cases: Case) -> list[Case]:
    return [replace(case, seat=seat) for seat in rules.SEATS for case in cases]


ROOM = "len(hand) < 7"
HELD = "hand.count(g)"
SELLABLE = f"(g in cheap or {HELD} > 1)"
TWO_FOR_TWO = "len(offered) > 1 and len(spare) > 1"
DISTINCT = "len(set(offered[:2])) == 2 and len(set(spare[:2])) == 2"

TAKE_ONLY: Strategy = (_take(ROOM),)
TAKE_ANYTHING: Strategy = (_camels(), _take(ROOM))
_TAKE_A_MATCH = _take(ROOM, "sorted(offered, key=hand.count, reverse=True)")
_MAKE_ROOM = _sell(HELD, SELLABLE, "sorted(hand, key=hand.count)")
SELL_SETS: Strategy = (_sell(3, f"{HELD} > 2"), _camels('market.count("camel") > 2'), _TAKE_A_MATCH, _MAKE_ROOM)
# Player 0 gathers leather, the most common good, while player 1 leaves it in the market.
HOARD_LEATHER: Strategy = (
    _take(f'{ROOM} and seat == 0 and g == "leather"'),
    _sell(HELD, f'g != "leather" and {SELLABLE} and (seat == 0 or len(hand) == 7)'),
    _camels(),
    _take(f'g != "leather" and {ROOM} and (seat == 1 or g in cheap or g in hand)'),
    _take(ROOM),
    _MAKE_ROOM,
)
EMPTY_PILES: Strategy = (
    _sell(HELD, f"tokens[g] and {SELLABLE}"),
    _take(ROOM, "sorted(offered, key=lambda g: len(tokens[g]) or 99)"),
    _camels(),
    _MAKE_ROOM,
)
# Each cheap good has one card more than it has tokens, so selling them one by one leaves a card for the empty pile.
EMPTY_CHEAP_PILES: Strategy = (
    _sell(1, "g in cheap and tokens[g]"),
    _take(ROOM, "sorted(offered, key=lambda g: len(tokens[g]) if g in cheap else 99)"),
    _camels(),
    _MAKE_ROOM,
)
EMPTY_DECK: Strategy = (
    _camels(),
    _take(ROOM),
    _sell("1 if g in cheap else 2", SELLABLE, "sorted(hand, key=lambda g: -len(tokens[g]))"),
)

ANY_TAKE = _take(ROOM)
TAKE_GOOD_OPENING = [
    _take("market.count(g) == 1 and g not in hand"),
    _take("market.count(g) == 1 and g in hand"),
    _take("market.count(g) > 1"),
    _take(turn="not mine"),
    _take(among='["camel"]'),
    _take("g not in hand", "absent"),
    _take("g in hand", "absent"),
    _take(among='["banana"]'),
    Case("take-good", "{}"),
]
TAKE_GOOD_LATER = [
    replace(_take(ROOM, turn="not mine"), seat=0),
    *for_each_seat(_take("len(hand) == 7"), _take("len(hand) == 6")),
    _take("len(hand) == 6 and herd > 0"),
    # A twin that is wrongly taken too goes unseen when the deck brings the same good, so this is tried again.
    *for_each_seat(_take(f"{ROOM} and market.count(g) > 1")),
]

ANY_EXCHANGE = _exchange("offered[:2]", "spare[:2]", TWO_FOR_TWO)
_WITH_CAMEL = _exchange("offered[:2]", '[spare[0], "camel"]', f"len(offered) > 1 and spare and herd > 0 and {ROOM}")
EXCHANGE_OPENING = [
    _exchange("offered[:2]", "spare[:2]", f"{DISTINCT} and len(set(hand)) == len(hand)"),
    _exchange("offered[:2]", "[g, spare[-1]]", f"len(offered) > 1 and {HELD} > 1 and g != spare[-1]", "spare"),
    _exchange("offered[:2]", "[g, g]", f"len(offered) > 1 and {HELD} > 1", "spare"),
    _exchange("[g, g]", "spare[:2]", "market.count(g) > 1 and len(spare) > 1", "offered"),
    _WITH_CAMEL,
    _exchange("offered[:2]", '["camel", "camel"]', "len(offered) > 1 and herd > 1"),
    replace(ANY_EXCHANGE, turn="not mine"),
    _exchange("offered[:1]", "spare[:1]", "offered and spare"),
    _exchange("offered[:1]", '["camel"]', "offered and herd > 0"),
    _exchange("[]", "[]", "True"),
    _exchange("offered[:2]", "spare[:1]", "len(offered) > 1 and spare"),
    _exchange("offered[:1]", "spare[:2]", "offered and len(spare) > 1"),
    _exchange("offered[:2]", "spare[:3]", "len(offered) > 1 and len(spare) > 2"),
    _exchange('[offered[0], "camel"]', "spare[:2]", "offered and len(spare) > 1"),
    _exchange('["camel", "camel"]', "spare[:2]", "len(spare) > 1"),
    _exchange("[offered[0], g]", "spare[:2]", "offered and len(spare) > 1 and g not in hand", "absent"),
    _exchange("[g, offered[0]]", "spare[:2]", "offered and len(spare) > 1 and g not in hand", "absent"),
    _exchange("[g, g]", "spare[:2]", "market.count(g) == 1 and len(spare) > 1", "offered"),
    _exchange("offered[:2]", "[spare[0], g]", "len(offered) > 1 and spare and g not in hand", "absent"),
    _exchange("offered[:2]", "[g, spare[0]]", "len(offered) > 1 and spare and g not in hand", "absent"),
    _exchange("offered[:2]", "[g, g]", f"len(offered) > 1 and {HELD} == 1", "spare"),
    _exchange("offered[:2]", '[spare[0], "camel"]', "len(offered) > 1 and spare and herd == 0"),
    _exchange("offered[:2]", '["camel", "camel"]', "len(offered) > 1 and herd == 1"),
    _exchange("offered[:2]", "[offered[0], spare[0]]", "len(offered) > 1 and spare and offered[0] in hand"),
    _exchange("offered[:2]", "[offered[1], spare[0]]", "len(set(offered)) > 1 and spare and offered[1] in hand"),
    _exchange('[offered[0], "banana"]', "spare[:2]", "offered and len(spare) > 1"),
    _exchange("offered[:2]", '[spare[0], "banana"]', "len(offered) > 1 and spare"),
    Case("exchange", '{"take": offered}'),
    Case("exchange", '{"give": hand[:2]}'),
    Case("exchange", "{}"),
]
EXCHANGE_FULL_HAND = [
    _exchange("offered[:2]", '[spare[0], "camel"]', "len(hand) == 7 and len(offered) > 1 and spare and herd > 0"),
    _exchange("offered[:2]", '["camel", "camel"]', "len(hand) == 6 and len(offered) > 1 and herd > 1"),
    replace(ANY_EXCHANGE, turn="not mine", seat=0),
]
EXCHANGE_LATER = [
    *EXCHANGE_FULL_HAND,
    replace(_WITH_CAMEL, seat=1),
    _exchange("offered[:2]", "spare[:2]", f"len(hand) == 7 and {TWO_FOR_TWO}"),
    _exchange("offered[:3]", "spare[:2]", f"len(offered) > 2 and len(spare) > 1 and {ROOM}"),
    _exchange(
        "offered[:2]", "spare[:2]", "len(offered) > 2 and offered[1] == offered[2] != offered[0] and len(spare) > 1"
    ),
    _exchange("offered[:2]", '["camel", "camel"]', "len(hand) == 5 and len(offered) > 1 and herd > 2"),
    _exchange("offered[:3]", '[*spare[:2], "camel"]', f"len(offered) > 2 and len(spare) > 1 and herd > 0 and {ROOM}"),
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
    _camels(turn="not mine"),
]
CAMELS_ONLY: Strategy = (_camels(),)
CAMELS_AGAIN = [
    replace(_camels(turn="not mine"), seat=0),
    replace(_camels('"camel" in market and herd > 0'), seat=1),
    _camels('market.count("camel") == 1'),
    _camels('"camel" not in market'),
]
CAMELS_LATER = [_camels('len(hand) == 7 and "camel" in market'), _camels('market.count("camel") == 5')]

ANY_SALE = _sell(HELD, SELLABLE)
_PRECIOUS = [good for good in rules.GOODS if rules.get_smallest_sale(good) > 1]
SELL_OPENING = [
    _sell(1, f"g in cheap and {HELD} == 1"),
    *(_sell(1, f'g == "{good}" and {HELD} == 1') for good in rules.GOODS),
    _sell(1, f"g in cheap and {HELD} > 1"),
    _sell(2, f"g in cheap and {HELD} == 2"),
    _sell(2, f"g not in cheap and {HELD} == 2"),
    _sell(1, f"g not in cheap and {HELD} > 1"),
    _sell(HELD, SELLABLE, turn="not mine"),
    _sell(f"{HELD} + 1", "g in cheap"),
    _sell(2, f"g not in cheap and {HELD} == 1"),
    _sell(1, "g not in hand", "cheap"),
    _sell(0, "g in cheap"),
    _sell(-1, "g in cheap"),
    _sell(2, "herd > 1", '["camel"]'),
    _sell(2, among='["banana"]'),
    _sell('"many"', "g in cheap"),
    Case("sell", '{"good": g}', "g in cheap", "hand"),
    Case("sell", '{"count": 2}'),
]
SELL_LATER = [
    replace(_sell(HELD, SELLABLE, turn="not mine"), seat=0),
    *for_each_seat(_sell(3, f"{HELD} == 3 and len(tokens[g]) > 3")),
    _sell(2, f"{HELD} == 3 and len(tokens[g]) > 2"),
    *(_sell(2, f'g == "{good}" and {HELD} == 2 and len(tokens[g]) > 2') for good in _PRECIOUS),
]
SELL_LAST_BONUS = [_sell(3, f'{HELD} > 2 and (a.get("bonusTokens") or {{}}).get("3") == 0')]
SELL_LAST_TOKENS = [
    _sell(HELD, f"{SELLABLE} and len(tokens[g]) == {HELD} and len(empty) < 2"),
    _sell(HELD, f"{SELLABLE} and 0 < len(tokens[g]) < {HELD} and len(empty) < 2"),
]
SELL_NO_TOKEN = [_sell(HELD, f"{SELLABLE} and not tokens[g]")]
SELL_LARGE = [[_sell(count, f"min({HELD}, len(tokens[g])) >= {count}")] for count in (4, 5, 6)]

ANY_MOVES = [ANY_TAKE, ANY_EXCHANGE, ANY_CAMELS, ANY_SALE]
AFTER_THE_END = [
    *(replace(case, turn="over and mine") for case in ANY_MOVES),
    *(replace(case, turn="over and not mine") for case in ANY_MOVES),
]

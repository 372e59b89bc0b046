"""A student's Jaipur backend, with the mistakes that students make and the liberties that they may take."""

import copy
from collections import Counter
from random import Random

from tests.grader.kit import Refuse, Student

CARDS = {"diamonds": 6, "gold": 6, "silver": 6, "cloth": 8, "spice": 8, "leather": 10, "camel": 8}
TOKENS = {
    "diamonds": [7, 7, 5, 5, 5],
    "gold": [6, 6, 5, 5, 5],
    "silver": [5, 5, 5, 5, 5],
    "cloth": [5, 3, 3, 2, 2, 1, 1],
    "spice": [5, 3, 3, 2, 2, 1, 1],
    "leather": [4, 3, 2, 1, 1, 1, 1, 1, 1],
}
BONUSES = {"3": [1, 1, 2, 2, 2, 3, 3], "4": [4, 4, 5, 5, 6, 6], "5": [8, 8, 9, 10, 10]}
BUGS = {
    "create": """creation answers 200; a game needs no name; creation shows the deck; creation shows the hands;
        four cards are dealt; dealt camels vanish; dealt camels stay in hand; no camels in the first market;
        the deck is not shuffled; a wrong gold token; games share their tokens; eleven camels in the deck;
        the deck lacks two leather; games share their bonus piles; ids are text""",
    "list": "list is an object; list shows whole games; list drops the newest; list keeps finished games",
    "read": """view shows the deck; view shows the other hand; view counts the other hand; view shows the next card;
        view shows the bonus values; view shows the bonus piles aside; always the first hand; always the first herd;
        seats are swapped; unknown game answers 200; any player can be read; view shows the deck as objects""",
    "take-good": """eight cards in hand; six cards in hand; the herd counts as hand; the limit looks at player 0;
        a camel is a good; takes what is not there; takes every copy; take-good out of turn; take-good keeps the turn;
        take-good is not saved; take-good does not refill; take-good leaves its draw in the deck;
        a full hand loses the market's card; take-good on an unknown game answers 400; take-good shows the deck""",
    "exchange": """one for one; uneven exchange; takes more than it gives; exchange takes camels; same good both ways;
        exchange overfills the hand; exchange stops at six; a full hand cannot exchange; gives camels it lacks;
        given camels stay in the herd; camels cannot be given; market twins are not counted; hand twins are not counted;
        only two for two; exchange out of turn; a refused exchange keeps the cards; exchange crashes without give;
        exchange crashes on a word""",
    "take-camels": """takes three camels at most; the herd is overwritten; camels refill one card; no camels is a move;
        a full hand takes no camels; take-camels out of turn; take-camels leaves its draw in the deck;
        camels go to player 0; take-camels accepts any player""",
    "sell": """one silver sells; one of two precious sells; cheap goods need two; sells more than held; sells nothing;
        sells a negative count; sells every copy; lowest token first; one token a sale; no bonus for three;
        bonus for two; four takes the bonus of three; no bonus for six; a short pile crashes; an empty pile crashes;
        an empty bonus pile crashes; sell out of turn; a refused sale passes the turn; sells half a card;
        one precious sells for the last token""",
    "end": """two piles end it; four piles end it; leather does not end it; the deck never ends it;
        an empty deck crashes; no winner is named; the loser wins; no camel token; camel token to the smaller herd;
        equal herds favour player 0; equal herds favour player 1; camel token of 4; camel token of 6;
        only player 0 gets the camel token; bonuses are not counted; a bonus is one point; tokens are not added;
        ties go to player 0; ties go to player 1; the last sale is not counted; take-good after the end;
        the last camels are not counted; camels never end it; the deck ends a card early; a winner from the start;
        exchange after the end; take-camels after the end; sell after the end; ties skip the bonus tokens;
        ties go to fewer bonus tokens; bonuses count twice; a bonus is the number of cards; three earns too much;
        four earns too much; bonuses go to player 0; cards in hand are points;
        only player 1 gets the camel token; take-good never ends it""",
    "delete": """deletion does nothing; deletion clears everything; deleting an unknown game succeeds;
        unknown id deletes the newest; ids follow the number of games""",
}


class JaipurStudent(Student):
    SPEC = "jaipur"
    ROUTES = {
        "POST /games": "create",
        "GET /games": "list_games",
        "DELETE /games/{id}": "delete",
        "GET /games/{id}/players/{player}": "read",
        "POST /games/{id}/players/{player}/take-good": "take_good",
        "POST /games/{id}/players/{player}/exchange": "exchange",
        "POST /games/{id}/players/{player}/take-camels": "take_camels",
        "POST /games/{id}/players/{player}/sell": "sell",
    }
    BUGS = {bug.strip(): story for story, bugs in BUGS.items() for bug in bugs.split(";")}
    VARIATIONS = (
        "either player begins",
        "shuffles what it shows",
        "public extra fields",
        "refuses with 403 and 409 in plain text",
        "bad ids answer 400",
        "deletion answers 204",
        "ends with the last card",
        "refuses a short sale",
        "bonus follows the tokens",
        "nulls in the last market",
        "winner is -1 or null",
        "keeps the last turn",
        "shows everything at the end",
        "a draw goes to player 1",
        "errors name cards",
        "only a read names the winner",
        "nobody's turn at the end",
        "moves answer 201",
        "the camel token is among the tokens",
    )

    def __init__(self, *switches, draws=1, **options):
        super().__init__(*switches, **options)
        self.random = Random(draws)
        self.games = {}
        self.last_id = 0
        self.tokens, self.bonuses = copy.deepcopy((TOKENS, BONUSES))

    def forbid(self, is_illegal, *unless, status=409):
        if is_illegal and not any(map(self.has, unless)):
            if self.has("refuses with 403 and 409 in plain text"):
                raise Refuse(status, b"Non.")
            raise Refuse(400, {"rule": "Sell two diamonds, gold or silver."} if self.has("errors name cards") else None)

    def require(self, is_valid):
        if not is_valid:
            raise Refuse(400)

    def find(self, game_id):
        if not game_id.isdigit() and self.has("bad ids answer 400"):
            raise Refuse(400)
        if not game_id.isdigit() or int(game_id) not in self.games:
            raise Refuse(404)
        return self.games[int(game_id)]

    def deal(self):
        cards = CARDS | ({"camel": 11} if self.has("eleven camels in the deck") else {})
        deck = list(Counter(cards | ({"leather": 8} if self.has("the deck lacks two leather") else {})).elements())
        (Random(3) if self.has("the deck is not shuffled") else self.random).shuffle(deck)
        players = []
        for _ in range(2):
            cards = [deck.pop() for _ in range(4 if self.has("four cards are dealt") else 5)]
            hand = [card for card in cards if card != "camel" or self.has("dealt camels stay in hand")]
            herd = 0 if self.has("dealt camels vanish") else len(cards) - len(hand)
            players.append({"hand": hand, "herd": herd, "tokens": [], "bonuses": []})
        market = ["camel"] * 3
        if self.has("no camels in the first market"):
            deck, market = self.random.sample(deck + market, len(deck) + 3), []
        market += [deck.pop() for _ in range(5 - len(market))]
        return {"deck": deck, "players": players, "market": market}

    def create(self, body):
        self.require(body.get("name") or self.has("a game needs no name"))
        self.last_id = len(self.games) + 1 if self.has("ids follow the number of games") else self.last_id + 1
        summary = {"id": str(self.last_id) if self.has("ids are text") else self.last_id, "name": body.get("name")}
        game = self.games[self.last_id] = summary | self.deal()
        game["tokens"] = self.tokens if self.has("games share their tokens") else copy.deepcopy(TOKENS)
        game["bonuses"] = {size: self.random.sample(pile, len(pile)) for size, pile in BONUSES.items()}
        if self.has("games share their bonus piles"):
            game["bonuses"] = self.bonuses
        game.update(turn=self.random.randrange(2) if self.has("either player begins") else 0, over=False, sold=[])
        if self.has("a wrong gold token"):
            game["tokens"]["gold"][1] = 5
        if self.has("creation shows the deck"):
            summary["pile"] = game["deck"]
        if self.has("creation shows the hands"):
            summary["players"] = game["players"]
        if self.has("public extra fields"):
            summary["market"] = game["market"]
        return (200 if self.has("creation answers 200") else 201), summary

    def list_games(self, _):
        games = [game for game in self.games.values() if not game["over"] or self.has("list keeps finished games")]
        if not self.has("list shows whole games"):
            games = [{"id": game["id"], "name": game["name"]} for game in games]
        if self.has("list drops the newest"):
            games = games[:-1]
        return 200, {"games": games} if self.has("list is an object") else self.arrange(games)

    def delete(self, _, game_id):
        if game_id not in map(str, self.games):
            if self.has("deleting an unknown game succeeds"):
                return 200, None
            if self.has("unknown id deletes the newest") and self.games:
                self.games.popitem()
        self.find(game_id)
        if self.has("deletion clears everything"):
            self.games.clear()
        elif not self.has("deletion does nothing"):
            del self.games[int(game_id)]
        return (204 if self.has("deletion answers 204") else 200), None

    def read(self, _, game_id, player):
        if self.has("unknown game answers 200") and game_id not in map(str, self.games):
            return 200, {}
        game = self.find(game_id)
        if player not in ("0", "1") and not self.has("any player can be read"):
            raise Refuse(400 if self.has("bad ids answer 400") else 404)
        return 200, self.view(game, int(player == "1"))

    def arrange(self, items):
        return self.random.sample(items, len(items)) if self.has("shuffles what it shows") else items

    def view(self, game, seat):
        me, other = game["players"][seat], game["players"][1 - seat]
        if self.has("seats are swapped"):
            me = other
        view = {
            "id": game["id"],
            "name": game["name"],
            "currentPlayerIndex": game["turn"],
            "market": self.arrange(game["market"]),
            "hand": self.arrange((game["players"][0] if self.has("always the first hand") else me)["hand"]),
            "camelsCount": (game["players"][0] if self.has("always the first herd") else me)["herd"],
            "tokens": game["tokens"],
            "bonusTokens": {size: len(pile) for size, pile in game["bonuses"].items()},
        }
        extras = {
            "view shows the deck": lambda: {"_cards": game["deck"]},
            "view shows the deck as objects": lambda: {"pile": [{"type": card} for card in game["deck"]]},
            "the camel token is among the tokens": lambda: {"tokens": game["tokens"] | {"camel": [5]}},
            "nobody's turn at the end": lambda: {"currentPlayerIndex": None} if game["over"] else {},
            "view shows the other hand": lambda: {"opponent": {"cards": other["hand"]}},
            "view counts the other hand": lambda: {"stats": Counter(other["hand"])},
            "view shows the next card": lambda: {"nextCard": game["deck"][-1:]},
            "view shows the bonus values": lambda: {"bonusTokens": game["bonuses"]},
            "view shows the bonus piles aside": lambda: {"_piles": game["bonuses"]},
            "a winner from the start": lambda: {"winnerIndex": 0},
            "winner is -1 or null": lambda: {"winnerIndex": None if int(game["id"]) % 2 else -1},
            "shows everything at the end": lambda: {"game": game} if game["over"] else {},
            "public extra fields": lambda: {
                "deckSize": len(game["deck"]),
                "discard": game["sold"],
                "me": me,
                "goods": list(TOKENS),
                "box": CARDS | {"camel": 11},
                "bonusValues": BONUSES,
                "lastMove": game.get("last"),
                "opponent": {"handSize": len(other["hand"]), "camels": other["herd"], "tokens": other["tokens"]},
            },
        }
        for switch in self.switches & set(extras):
            view |= extras[switch]()
        if game.get("winner") is not None and not self.has("no winner is named"):
            view["winnerIndex"] = game["winner"]
        return view

    def begin(self, action, game_id, player):
        if action == "take-good" and self.has("take-good on an unknown game answers 400"):
            self.require(game_id in map(str, self.games))
        game = self.find(game_id)
        self.require(player in ("0", "1") or (action == "take-camels" and self.has("take-camels accepts any player")))
        seat = int(player == "1")
        self.forbid(game["over"], f"{action} after the end")
        self.forbid(seat != game["turn"], f"{action} out of turn", status=403)
        return game, seat, game["players"][seat]

    def refill(self, game, count, *, peek=False):
        if len(game["deck"]) < count and self.has("an empty deck crashes"):
            raise IndexError
        drawn = game["deck"][::-1][:count]
        if not peek:
            del game["deck"][len(game["deck"]) - len(drawn) :]
        game["market"] += drawn + [None] * (count - len(drawn)) * self.has("nulls in the last market")
        is_out = not game["deck"] if self.has("ends with the last card") else len(drawn) < count
        is_out |= len(game["deck"]) == 1 and self.has("the deck ends a card early")
        game["over"] |= is_out and not self.has("the deck never ends it")

    def finish(self, game, seat, move=None):
        game["last"] = move
        if not (game["over"] and self.has("keeps the last turn")):
            game["turn"] = 1 - seat
        if game["over"] and "winner" not in game:
            game["winner"] = self.find_winner(game["players"])
        view = self.view(game, seat)
        if self.has("only a read names the winner"):
            view.pop("winnerIndex", None)
        return (201 if self.has("moves answer 201") else 200), view

    def take_good(self, body, game_id, player):
        game, seat, me = self.begin("take-good", game_id, player)
        good = body.get("good")
        self.require(good in CARDS)
        self.forbid(good == "camel", "a camel is a good")
        self.forbid(good not in game["market"], "takes what is not there")
        size = len((game["players"][0] if self.has("the limit looks at player 0") else me)["hand"])
        size += me["herd"] * self.has("the herd counts as hand")
        if size == 7 and self.has("a full hand loses the market's card"):
            game["market"].remove(good)
        self.forbid(size >= 7 + self.has("eight cards in hand") - self.has("six cards in hand"))
        if self.has("take-good is not saved"):
            game = copy.deepcopy(game)
        for _ in range(game["market"].count(good) if self.has("takes every copy") else good in game["market"]):
            game["market"].remove(good)
        game["players"][seat]["hand"].append(good)
        if not self.has("take-good does not refill"):
            self.refill(game, 5 - len(game["market"]), peek=self.has("take-good leaves its draw in the deck"))
        game["over"] &= not self.has("take-good never ends it")
        status, view = self.finish(game, seat, body)
        if self.has("take-good keeps the turn"):
            game["turn"] = view["currentPlayerIndex"] = seat
        return status, view | ({"deck": game["deck"]} if self.has("take-good shows the deck") else {})

    def exchange(self, body, game_id, player):
        game, seat, me = self.begin("exchange", game_id, player)
        take, give = body.get("take"), body["give"] if self.has("exchange crashes without give") else body.get("give")
        if isinstance(take, str) and self.has("exchange crashes on a word"):
            raise TypeError
        self.require(isinstance(take, list) and isinstance(give, list) and set(take + give) <= set(CARDS))
        self.forbid(len(take) < len(give), "uneven exchange")
        self.forbid(len(take) > len(give), "uneven exchange", "takes more than it gives")
        self.forbid(min(len(take), len(give)) < 2 - self.has("one for one"))
        self.forbid(len(take) > 2 and self.has("only two for two"))
        self.forbid("camel" in take, "exchange takes camels")
        self.forbid(set(take) & set(give), "same good both ways")
        goods, camels = [card for card in give if card != "camel"], give.count("camel")
        self.forbid(camels and self.has("camels cannot be given"))
        self.forbid(camels > me["herd"], "gives camels it lacks")
        self.forbid(set(goods) - set(me["hand"]))
        self.forbid(Counter(goods) - Counter(me["hand"]), "hand twins are not counted")
        self.forbid(len(me["hand"]) + camels > 7, "exchange overfills the hand")
        self.forbid(camels and len(me["hand"]) + camels == 7 and self.has("exchange stops at six"))
        self.forbid(len(me["hand"]) == 7 and self.has("a full hand cannot exchange"))
        hand = list((Counter(me["hand"]) - Counter(goods)).elements())
        if self.has("a refused exchange keeps the cards"):
            me["hand"] = hand
        self.forbid(set(take) - set(game["market"]))
        self.forbid(Counter(take) - Counter(game["market"]), "market twins are not counted")
        me["hand"] = hand + take
        me["herd"] -= 0 if self.has("given camels stay in the herd") else camels
        game["market"] = list((Counter(game["market"]) - Counter(take)).elements()) + give
        return self.finish(game, seat, body)

    def take_camels(self, _, game_id, player):
        game, seat, me = self.begin("take-camels", game_id, player)
        count = min(game["market"].count("camel"), 3 if self.has("takes three camels at most") else 5)
        self.forbid(not count, "no camels is a move")
        self.forbid(len(me["hand"]) == 7 and self.has("a full hand takes no camels"))
        before = [dict(each) for each in game["players"]]
        owner = game["players"][0] if self.has("camels go to player 0") else me
        owner["herd"] = count + (0 if self.has("the herd is overwritten") else owner["herd"])
        for _ in range(count):
            game["market"].remove("camel")
        count = 1 if self.has("camels refill one card") else count
        self.refill(game, count, peek=self.has("take-camels leaves its draw in the deck"))
        game["over"] &= not self.has("camels never end it")
        if game["over"] and self.has("the last camels are not counted"):
            game["winner"] = self.find_winner(before)
        return self.finish(game, seat)

    def check_sale(self, game, seat, good, count):
        self.require(good in TOKENS and type(count) is int)
        held = game["players"][seat]["hand"].count(good)
        if count > held and self.has("a refused sale passes the turn"):
            game["turn"] = 1 - seat
        self.forbid(count == 0, "sells nothing")
        self.forbid(count < 0, "sells a negative count")
        self.forbid(count > held, "sells more than held")
        if good in ("diamonds", "gold", "silver") and not (good == "silver" and self.has("one silver sells")):
            least = min(2, len(game["tokens"][good])) if self.has("one precious sells for the last token") else 2
            self.forbid((held if self.has("one of two precious sells") else count) < least)
        self.forbid(count == 1 and self.has("cheap goods need two"))
        left = len(game["tokens"][good])
        self.forbid(left < count and self.has("refuses a short sale"))
        if left < count and self.has("a short pile crashes" if left else "an empty pile crashes"):
            raise IndexError
        return held

    def sell(self, body, game_id, player):
        game, seat, me = self.begin("sell", game_id, player)
        good, count = body.get("good"), body.get("count")
        count = int(count) if type(count) is float and self.has("sells half a card") else count
        held = self.check_sale(game, seat, good, count)
        before, pile = copy.deepcopy(game["players"]), game["tokens"][good]
        for _ in range(held if self.has("sells every copy") else min(count, held)):
            me["hand"].remove(good)
            game["sold"].append(good)
        received = min(len(pile), 1 if self.has("one token a sale") else count)
        me["tokens"] += [pile.pop(-1 if self.has("lowest token first") else 0) for _ in range(received)]
        size = received if self.has("bonus follows the tokens") else count
        mistakes = {"no bonus for three": (3, 0), "bonus for two": (2, 3), "four takes the bonus of three": (4, 3)}
        for bug, (right, wrong) in mistakes.items():
            size = wrong if size == right and self.has(bug) else size
        bonuses = game["bonuses"].get(str(size if self.has("no bonus for six") else min(size, 5)))
        if bonuses or (bonuses is not None and self.has("an empty bonus pile crashes")):
            value = bonuses.pop() + 3 * (size < 5 and self.has(f"{'three' if size == 3 else 'four'} earns too much"))
            owner = game["players"][0] if self.has("bonuses go to player 0") else me
            owner["bonuses"].append(count if self.has("a bonus is the number of cards") else value)
        piles = [
            pile
            for name, pile in game["tokens"].items()
            if name != "leather" or not self.has("leather does not end it")
        ]
        game["over"] |= piles.count([]) >= 3 - self.has("two piles end it") + self.has("four piles end it")
        if game["over"] and self.has("the last sale is not counted"):
            game["winner"] = self.find_winner(before)
        return self.finish(game, seat, body)

    def find_winner(self, players):
        ranks = []
        for seat, me in enumerate(players):
            lead = me["herd"] - players[1 - seat]["herd"]
            lead = -lead if self.has("camel token to the smaller herd") else lead
            has_token = lead > 0 or (lead == 0 and self.has(f"equal herds favour player {seat}"))
            if self.has("no camel token") or self.has(f"only player {1 - seat} gets the camel token"):
                has_token = False
            points = has_token * (5 - self.has("camel token of 4") + self.has("camel token of 6"))
            points += (len if self.has("tokens are not added") else sum)(me["tokens"])
            if not self.has("bonuses are not counted"):
                points += (len if self.has("a bonus is one point") else sum)(me["bonuses"])
            points += sum(me["bonuses"]) * self.has("bonuses count twice")
            points += len(me["hand"]) * self.has("cards in hand are points")
            bonuses = 0 if self.has("ties skip the bonus tokens") else len(me["bonuses"])
            bonuses *= -1 if self.has("ties go to fewer bonus tokens") else 1
            favoured = self.has(f"ties go to player {seat}")
            last_word = seat * self.has("a draw goes to player 1")
            ranks.append((points, favoured, bonuses, len(me["tokens"]), last_word))
        if ranks[0] == ranks[1]:
            return None
        return ranks.index((min if self.has("the loser wins") else max)(ranks))

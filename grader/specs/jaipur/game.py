"""A game on the graded server, beside the position that the rules give for it.

Both hands are known from the two seats' views, so the deck's cards are known too, though not their order.
"""

import json
from collections import Counter
from typing import Any

from core.plain.errors import Refusal
from core.plain.phrases import Phrase
from grader.engine import Answer, Session
from grader.specs.jaipur.leaks import check_hidden, find_leak
from grader.specs.jaipur.refills import find_repeating_action
from grader.specs.jaipur.views import (
    MOVES,
    View,
    build_view,
    create_game,
    expect_same,
    get_winner,
    read_seat,
    read_view,
)
from jaipur import rules
from jaipur.rules import Card, Ending, Move, Outcome, Player, Position, Sell

Body = dict[str, Any] | None

# The specification fixes 400 for invalid parameters, and no status for a move that a rule forbids.
REFUSALS = (400, 401, 403, 405, 406, 409, 410, 412, 418, 422, 423)
EFFECTS = {
    "take-good": Phrase("One card goes from the market to the hand, the deck replaces it, and the turn passes."),
    "exchange": Phrase(
        "The cards taken go to the hand, those given go from the hand or the herd to the market, and the turn passes."
    ),
    "take-camels": Phrase("All the market's camels join the herd, the deck replaces them, and the turn passes."),
    "sell": Phrase(
        "Each card sold leaves the hand and takes the highest token left. Three, four, or five cards and more also "
        "take one bonus token. The turn passes."
    ),
}
END_RULE = Phrase(
    "The game ends as soon as three piles of goods tokens are empty or the deck cannot refill the market, not before."
)
BOX_RULE = Phrase("The game has 55 cards: 6 diamonds, 6 gold, 6 silver, 8 cloth, 8 spice, 10 leather and 11 camels.")


class Game:
    """A game played for `story`. A wrong move is still charged to that move's own story."""

    def __init__(self, session: Session, story: str) -> None:
        self.session = session
        self.story = story
        self.id, self.created = create_game(session)
        self.views, self.answers = zip(*(read_seat(session, self.id, seat) for seat in rules.SEATS), strict=True)
        self.position = self.before = self._read_deal()
        self.moves = 0
        self.verified: set[object] = set()  # The game was read again after each of these kinds of move.
        # The stories `create` and `read` report wrong bonus counts or a secret in a new game's view. The checks of the
        # moves then ignore that fault, so that it fails only one story.
        self.began_with_all_bonuses = self.views[0]["bonusTokens"] == build_view(self.position, 0)["bonusTokens"]
        self._began_with_leak = story in MOVES and any(
            find_leak(answer.data, self.position, seat) for seat, answer in enumerate(self.answers)
        )

    def _read_deal(self) -> Position:
        view, answer = self.views[0], self.answers[0]
        with self.session.blame("read"):
            turn = answer.field("currentPlayerIndex", int)
        market = tuple(map(Card, view["market"]))
        first, second = (Player(tuple(map(Card, each["hand"])), each["camelsCount"]) for each in self.views)
        with self.session.blame("create"):
            if turn not in rules.SEATS:
                answer.fail(Phrase("The players are 0 and 1."), {"currentPlayerIndex": 0}, {"currentPlayerIndex": turn})
            answer.expect(len(market), rules.MARKET_SIZE, Phrase("The market starts with five cards."))
            if self.story in ("sell", "end") and not all(view["tokens"].values()):
                answer.fail(Phrase("A new game has all its tokens."), rules.GOODS_TOKENS, view["tokens"])
            for seat, player in enumerate((first, second)):
                if Card.CAMEL in player.hand:
                    self.answers[seat].fail(
                        Phrase("The camels that are dealt go to the herd."),
                        Phrase("a hand without camels"),
                        player.hand,
                    )
        deck = Counter(rules.CARDS) - Counter(market + first.hand + second.hand)
        deck[Card.CAMEL] -= first.herd + second.herd
        piles = tuple(tuple(view["tokens"][good]) for good in rules.GOODS)
        bonuses = tuple(rules.BONUS_TOKENS.values())
        return Position(market, tuple(deck.elements()), (first, second), piles, bonuses, turn)

    def send(self, seat: int, action: str, body: Body, *, verify: bool = False) -> bool:
        """Send a request for a move, legal or not, and check all that follows. Return whether the move was played."""
        self.before = self.position
        try:
            move = rules.read_move(action, body or {})
            after, outcome = rules.apply(self.position, seat, move)
        except Refusal as refusal:
            self._check_refused(seat, action, body, refusal)
            return False
        with self.session.blame("end" if after.ending is Ending.DECK else action):
            answer = self.session.send(MOVES[action], self.id, seat, body=body)
            if answer.status in REFUSALS and self._excuse_refusal(move, outcome):
                return False
            if answer.status in REFUSALS and self._has_gained_winner():
                with self.session.blame("end" if all(self.views[0]["tokens"].values()) else "create"):
                    answer.expect_status(why=END_RULE)
            answer.expect_status(why=Phrase("This move is legal, so it must be played."))
            self._check_played(answer, seat, move, after, outcome)
            # Reading the game once after each kind of move shows whether the server stores that move.
            kind = (action, outcome.bonus_pile, Card.CAMEL in outcome.given)
            is_proven = kind in self.verified or self.session.has_passed(action)
            if (verify or (not is_proven and self.story in (*MOVES, "end"))) and not self.position.ending:
                self.verified.add(kind)
                why = Phrase("Reading the game after the move must show it. {rule}", rule=EFFECTS[action])
                for reader in (1 - seat, seat):
                    self._compare(*read_seat(self.session, self.id, reader), reader, why)
        return True

    def _has_gained_winner(self) -> bool:
        return get_winner(self.answers[0]) is None and get_winner(read_seat(self.session, self.id, 0)[1]) is not None

    def _excuse_refusal(self, move: Move, outcome: Outcome) -> bool:
        if isinstance(move, Sell) and len(outcome.tokens) < move.count:
            self.session.note(Phrase("The server refuses to sell more cards than tokens are left. Ludotheque sells."))
            return True
        if not self.position.deck:
            self._end_with_deck()
            return True
        return False

    def _end_with_deck(self) -> None:
        if self.story == "end":
            self.session.note(
                Phrase("The server ends the game with the deck's last card. Ludotheque plays on until a refill fails.")
            )
        self.position = self.position._replace(ending=Ending.DECK)

    def _check_played(self, answer: Answer, seat: int, move: Move, after: Position, outcome: Outcome) -> None:
        view, action = read_view(answer), move.action.value
        self.moves += 1
        if outcome.drawn and not after.ending:
            after = self._follow_refill(answer, view, move, outcome)
        elif after.ending is Ending.DECK:
            after = after._replace(market=tuple(map(Card, view["market"])))
            if (
                view["market"].count(Card.CAMEL) + sum(player.herd for player in after.players)
                > rules.CARDS[Card.CAMEL]
            ):
                with self.session.blame("create"):
                    answer.fail(BOX_RULE, Phrase("no more of this card"), [Card.CAMEL])
        elif isinstance(move, Sell) and len(outcome.tokens) < move.count:
            after = self._follow_short_sale(view, after, outcome)
        self.position = after
        if not after.deck and not after.ending and get_winner(answer) is not None:
            self._end_with_deck()
        if not self.position.ending and get_winner(answer) is not None and self.story == "end":
            with self.session.blame("end"):
                answer.fail(END_RULE, Phrase("no winner yet"), {"winnerIndex": get_winner(answer)})
        if get_winner(answer) is not None and view["currentPlayerIndex"] != after.turn:
            view["currentPlayerIndex"] = after.turn  # A server that thinks the game is over may keep the turn.
        self._compare(view, answer, seat, EFFECTS[action])
        self._check_hidden(answer, seat, action)

    def _follow_refill(self, answer: Answer, view: View, move: Move, outcome: Outcome) -> Position:
        """Play the move again, with the cards that the server drew on top of the deck."""
        before, action = self.position, move.action.value
        kept, market = Counter(before.market) - Counter(outcome.taken), Counter(map(Card, view["market"]))
        if not kept <= market or market.total() != rules.MARKET_SIZE:
            expected = Phrase(
                "a market with {kept} and {count} from the deck",
                kept=json.dumps(list(kept.elements())),
                count=len(outcome.drawn),
            )
            # If refills have worked for most of the game, a short one means that the deck was dealt too small.
            is_deck_short = kept <= market and market.total() < rules.MARKET_SIZE and len(before.deck) < 15
            with self.session.blame("create" if is_deck_short else action):
                answer.fail(BOX_RULE if is_deck_short else EFFECTS[action], expected, view["market"])
        drawn, deck = market - kept, Counter(before.deck)
        if surplus := drawn - deck:
            culprit = find_repeating_action(self.session)
            why = Phrase("A card that refills the market must leave the deck.") if culprit else BOX_RULE
            with self.session.blame(culprit or "create"):
                answer.fail(why, Phrase("no more of this card"), list(surplus))
        stacked = before._replace(deck=(*drawn.elements(), *(deck - drawn).elements()))
        return rules.apply(stacked, before.turn, move)[0]

    def _follow_short_sale(self, view: View, after: Position, outcome: Outcome) -> Position:
        """Accept a bonus that follows the tokens received, and not the cards sold."""
        before, seat = self.position, self.position.turn
        piles, bonuses = before.bonuses, before.players[seat].bonuses
        if size := rules.get_bonus_pile(len(outcome.tokens)):
            bonuses, piles[size] = bonuses + piles[size][:1], piles[size][1:]
        seller, other = after.players[seat]._replace(bonuses=bonuses), after.players[1 - seat]
        variant = after._replace(
            bonus_piles=tuple(piles.values()), players=(other, seller) if seat else (seller, other)
        )
        if variant != after and view["bonusTokens"] == build_view(variant, seat)["bonusTokens"]:
            self.session.note(
                Phrase("The server's bonus follows the tokens received. Ludotheque counts the cards sold.")
            )
            return variant
        return after

    def _compare(self, view: View, answer: Answer, seat: int, why: Phrase) -> None:
        expected = build_view(self.position, seat)
        if self.position.ending or not self.position.deck:
            expected["currentPlayerIndex"] = view["currentPlayerIndex"]
        if not self.began_with_all_bonuses:
            expected["bonusTokens"] = view["bonusTokens"]
        expect_same(answer, view, expected, why)

    def _check_hidden(self, answer: Answer, seat: int, action: str) -> None:
        if action == self.story and not self._began_with_leak and not self.position.ending:
            check_hidden(answer, answer.data, self.position, seat)

    def _check_refused(self, seat: int, action: str, body: Body, refusal: Refusal) -> None:
        is_over = self.position.ending is not None
        why = Phrase("This move must be refused. {reason}", reason=refusal.description)
        with self.session.blame("end" if is_over else action):
            answer = self.session.send(MOVES[action], self.id, seat, body=body, shown=False)
            if isinstance(refusal, rules.MalformedMove) or answer.status not in (*REFUSALS, *([404] * is_over)):
                answer.expect_status(400, why=why)
            if answer.status not in (400, 404):
                self.session.note(Phrase("The server refuses a move with another status than Ludotheque's 400."))
            self._check_hidden(answer, seat, action)
            answer.call.shown = True
            why = Phrase("A refused move must leave the game as it was.")
            self._compare(*read_seat(self.session, self.id, seat), seat, why)
            answer.call.shown = False

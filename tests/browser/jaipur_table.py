"""Playing Jaipur through its pages, as a person does."""

import re

from tests.browser.checks import expect

ACTIONS = {"take-good", "take-camels", "exchange", "sell"}
# With this seed the market holds two gold beside its camels, and player 1 has cloth, leather and a camel.
SEED = 166


def open_game(site, name="x", **options):
    return f"/games/{site.call('POST', '/games', {'name': name, 'seed': SEED, **options})['id']}"


def deal(page, rival, *, name="", rounds="1"):
    page.get_by_role("radio", name=rival).check()
    page.locator("[name=name]").fill(name)
    page.locator("[name=rounds]").select_option(rounds)
    page.get_by_role("button", name="Deal the cards").click()
    page.wait_for_url("**/players/0/")
    return page


def pick(page, place, *cards):
    for card in cards:
        page.locator(f".pick input[name={place}][value={card}]:not(:checked)").first.click()


def list_picks(page):
    return page.locator(".pick input:checked").evaluate_all("boxes => boxes.map(box => `${box.name} ${box.value}`)")


def press_play(page):
    """Play the picked cards, once the button has said what they do."""
    expect(page.locator("#play")).to_have_attribute("aria-disabled", "false")
    with page.expect_response("**/play/*") as sent:
        page.locator("#play").click()
    assert sent.value.ok
    expect(page.locator("#play")).not_to_have_attribute("aria-busy", "true")


class Trader:
    """Chooses among the legal moves that the API lists, and plays them by clicking cards."""

    def __init__(self, page, site):
        self.page, self.site, self.used = page, site, set()
        self.seat = re.search(r"/games/\d+/players/\d", page.url)[0]
        (cookie,) = (cookie for cookie in page.context.cookies() if cookie["name"].startswith("jaipur-"))
        self.headers = {"X-Seat-Token": cookie["value"]}

    def read(self, path=""):
        return self.site.call("GET", self.seat + path, headers=self.headers)

    def take_turn(self):
        """Wait for this player's turn and play it; false once the game is over."""
        self.page.locator(".status.due, #replay").wait_for()
        moves = self.read("/moves")
        if moves:
            self.play(max(moves, key=self.appeal))
        return bool(moves)

    def appeal(self, move):
        """Prefer each kind of move once, then whatever empties the deck and the piles soonest."""
        haste = {"take-camels": 4, "take-good": 3, "sell": 1.1 * move.get("count", 0), "exchange": 0}
        return move["action"] not in self.used, haste[move["action"]]

    def play(self, move):
        self.used.add(move["action"])
        if move["action"] == "sell":
            pick(self.page, "own", *[move["good"]] * move["count"])
        else:
            pick(self.page, "market", *move.get("take", [move.get("good", "camel")]))
            pick(self.page, "own", *move.get("give", []))
        press_play(self.page)

    def check_the_count(self):
        view, seat = self.read(), int(self.seat[-1])
        totals = [str(view["result"]["players"][each]["total"]) for each in (seat, 1 - seat)]
        expect(self.page.locator("#count tfoot td")).to_have_text(totals)
        verdict = {seat: "You won", None: "A draw"}.get(view.get("winnerIndex"), re.compile("(opponent|bot) won"))
        expect(self.page.locator("#verdict")).to_have_text(verdict)
        expect(self.page.locator("#play")).to_be_hidden()

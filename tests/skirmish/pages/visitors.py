"""The requests that Skirmish's pages send, without a browser."""

import json
import re

from tests.jaipur.pages import visitors


class Visitor(visitors.Visitor):
    game = "skirmish"

    def start(self, *seats, map="sample-10", **fields):
        return super().start(map=map, seats=["here", *seats], **fields)

    def read(self, table, since=""):
        return self.call("GET", f"{table}state/?since={since}")

    def embedded(self, path, name="start"):
        return json.loads(re.search(rf'id="{name}" type="application/json">(.*?)</script>', self.page(path))[1])

    def play(self, table, move, *, seat=None, state=None):
        """Send a move as the page does: to the mover's seat, for the state that it shows."""
        state = state or self.read(table)
        seat = state["field"]["currentPlayerIndex"] if seat is None else seat
        path = f"{table.partition('players/')[0]}players/{seat}/play/?since={state['number']}"
        return self.ask("POST", path, move, **{"If-Match": state["etag"]})


def get_address(table):
    """Return the address that the helpers of `tests.skirmish.games` take."""
    return f"/api/skirmishes/{table.split('/')[3]}"

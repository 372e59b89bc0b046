"""Requests that depend on the cards, written as Python expressions over a seat's view.

The server draws the cards, so the same requests sent again would not show a failure again. Its lines play new games by
the very expressions that the grader evaluated, which is why these are text. No text of the server's is ever evaluated.
"""

import re
import shlex
from dataclasses import dataclass
from functools import cache
from types import CodeType
from typing import Any

from grader.specs.jaipur.views import View
from jaipur import rules

MAX_TRIES = 200
MAX_TURNS = 200
JSON = "-H 'Content-Type: application/json'"
# An expression may use `a`, which is the view, and these names.
NAMES = {
    "goods": repr([good.value for good in rules.GOODS]).replace("'", '"'),
    "cheap": repr([good.value for good in rules.GOODS if rules.get_smallest_sale(good) == 1]).replace("'", '"'),
    "hand": 'sorted(a["hand"])',
    "herd": 'a["camelsCount"]',
    "market": 'a["market"]',
    "tokens": 'a["tokens"]',
    "offered": 'sorted(g for g in market if g and g != "camel")',
    "absent": "[g for g in goods if g not in market]",
    "spare": "[g for g in hand if g not in market]",
    "empty": "[g for g in tokens if not tokens[g]]",
    "over": 'a.get("winnerIndex") in (0, 1) or len(empty) > 2 or len([g for g in market if g]) < 5',
    "mine": 'a.get("currentPlayerIndex") == seat',
}


@dataclass(frozen=True)
class Case:
    """A request to try: `body`, for the first `g` of `among` that makes `when` true. The rules say if it is legal."""

    action: str
    body: str
    when: str = "True"
    among: str = ""
    turn: str = "mine"
    seat: int | None = None

    @property
    def expression(self) -> str:
        when = self.turn if self.when == "True" else f"{self.turn} and {self.when}"
        request = f'("{self.action}", {self.body})'
        return f"[{request} for g in {self.among} if {when}]" if self.among else f"[{request}] if {when} else []"


# A strategy plays the first of its cases that applies. It gives the game up when none does.
Strategy = tuple[Case, ...]


@cache
def _compile(source: str, mode: str) -> CodeType:
    return compile(source, "<case>", mode)


_DEFINITIONS = "\n".join(f"{name} = {value}" for name, value in NAMES.items())


def define_names(view: View, seat: int) -> dict[str, Any]:
    names = {"a": view, "seat": seat}
    exec(_compile(_DEFINITIONS, "exec"), names)
    return names


def choose(cases: Strategy, names: dict[str, Any]) -> tuple[str, Any] | None:
    for case in cases:
        if case.seat in (None, names["seat"]) and (requests := eval(_compile(case.expression, "eval"), names)):
            request: tuple[str, Any] = requests[0]
            return request
    return None


def write_script(case: Case, seat: int, strategy: Strategy, sender: object, reader: int | None, url: str) -> list[str]:
    """Write lines that play until `seat` can try the case, send it as `sender`, and read the view of `reader`."""
    program = [f"found = ({case.expression}) if seat == {seat} else []"]
    if strategy:
        program += ["moves = []", *(f"moves += {step.expression}" for step in strategy)]
    program.append('if found: print("found", json.dumps(found[0][1]))')
    if strategy:
        program.append("elif moves and not over: print(moves[0][0], json.dumps(moves[0][1] or {}))")
        # A finished game is shown to the seat of the case before it is given up.
        program.append(f'else: print("again" if (seat == {seat} if over else mine) else "wait")')
    for name, value in reversed(NAMES.items()):
        if re.search(rf'(?<!["-])\b{name}\b', "\n".join(program)):
            program.insert(0, f"{name} = {value}")
    source = "\n".join(["import json, sys", "a, seat = json.load(sys.stdin), int(sys.argv[1])", *program])
    games = shlex.quote(f"{url}/games")
    curl = "curl -sS -g" if "[" in url else "curl -sS"
    ask = 'read -r MOVE BODY <<< "$({curl} "$GAME/players/{seat}" | python3 -c "$CHOOSE" {seat})"'
    lines = [
        *f"CHOOSE={shlex.quote(source)}".splitlines(),
        f"for TRY in $(seq {MAX_TRIES}); do",
        f"""  ID=$({curl} {games} {JSON} -d '{{"name": "Try"}}' """
        """| python3 -c 'import json, sys; print(json.load(sys.stdin)["id"])') || break""",
        f"  GAME={games}/$ID",
    ]
    if strategy:
        lines += [
            f"  for TURN in $(seq 0 {MAX_TURNS}); do",
            "    SEAT=$((TURN % 2))",
            f"    {ask.format(curl=curl, seat='$SEAT')}",
            '    case "$MOVE" in found) break 2;; again|"") break;; wait) continue;; esac',
            f'    {curl} -o /dev/null "$GAME/players/$SEAT/$MOVE" {JSON} -d "$BODY"',
            "  done",
        ]
    else:
        lines += [f"  {ask.format(curl=curl, seat=seat)}", '  [ "$MOVE" = found ] && break']
    lines.append("done")
    lines.append(rf'''{curl} -w '\n' "$GAME/players/{seat}"''')
    options = "-m 10 -i" if reader is None else r"-w '\n'"
    body = "-X POST" if case.body == "None" else f'{JSON} -d "$BODY"'
    lines.append(f'{curl} {options} "$GAME/players/{sender}/{case.action}" {body}')
    if reader is not None:
        lines.append(f'{curl} -i "$GAME/players/{reader}"')
    return lines

"""The shell lines that bring a failure about again, in new games."""

import re
import shlex

from grader.specs.jaipur.choices import NAMES, Case, Strategy

MAX_TRIES = 200
MAX_TURNS = 200
JSON = "-H 'Content-Type: application/json'"


def write_script(case: Case, seat: int, strategy: Strategy, sender: object, reader: int | None, url: str) -> list[str]:
    """Write lines that play until `seat` can try the case, send it as `sender`, and read the view of `reader`."""
    source = _write_chooser(case, seat, strategy)
    games = shlex.quote(f"{url}/games")
    curl = "curl -sS -g" if "[" in url else "curl -sS"
    ask = 'read -r MOVE BODY <<< "$({curl} "$GAME/players/{seat}" | python3 -S -c "$CHOOSE" {seat})"'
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


def _write_chooser(case: Case, seat: int, strategy: Strategy) -> str:
    """Write a program that reads a view and prints the case's body, or else the strategy's next move."""
    program = [f"requests = ({case.expression}) if seat == {seat} else []"]
    if strategy:
        program += ["moves = []", *(f"moves += {step.expression}" for step in strategy)]
    program.append('if requests: print("found", json.dumps(requests[0][1]))')
    if strategy:
        program.append("elif moves and not over: print(moves[0][0], json.dumps(moves[0][1] or {}))")
        # A finished game is shown to the seat of the case before it is given up.
        program.append(f'else: print("again" if (seat == {seat} if over else my_turn) else "wait")')
    for name, value in reversed(NAMES.items()):
        if re.search(rf'(?<!["-])\b{name}\b', "\n".join(program)):
            program.insert(0, f"{name} = {value}")
    return "\n".join(["import json, sys", "view, seat = json.load(sys.stdin), int(sys.argv[1])", *program])

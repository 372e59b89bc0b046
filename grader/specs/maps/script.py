"""A map is up to 70 kB of JSON, so a failure's lines show its drawing, which a shell function expands."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from core.plain.phrases import Phrase
from grader.engine import Mismatch, Scenario, Session
from grader.engine.curl import write_curl_lines
from grader.engine.shrinking import Counterexample
from grader.specs.maps.drafts import MAP_FIELDS, TILES, Body

_Step = TypeVar("_Step")

LEGEND = Phrase("In a drawing: . floor, # wall, D door, o open door, w water, i ice, S start point, * item, F flag.")
EXPANDER = (
    "expand_map() { python3 -c 'import hashlib,json,sys; m=json.loads(sys.argv[1]); "
    f'R=m["grid"]; T={json.dumps(TILES)}; '
    'C=lambda r,c,t,i: dict(type=t,image=f"assets/{t}.png",item=i and dict(id=i,name=i),positionX=r,positionY=c,'
    "isOccupied=False,isOccupiedByItem=bool(i),player=None); "
    'M=[[C(r,c,T.get(k,"floor"),{"F":"flag","*":f"item-{r}-{c}"}.get(k)) for c,k in enumerate(l)] '
    "for r,l in enumerate(R)]; "
    f"m.update({json.dumps(MAP_FIELDS)},size=len(R),grid=dict(size=len(R),matrix=M),"
    'startPoints=[dict(row=r,col=c) for r,l in enumerate(R) for c,k in enumerate(l) if k=="S"],'
    'items=[c["item"] for l in M for c in l if c["item"]]); '
    'str(m.get("_id"))[:1]=="@" and m.update(_id=hashlib.sha256(m["_id"].encode()).hexdigest()[:24]); '
    'print(json.dumps(m))\' "$1"; }'
)
_OUTLINE = re.compile(r""" -d ('.*"grid": \[)(.*)\]\}'""")


def build_scenario(play: Callable[[Session, Sequence[_Step]], None], steps: Sequence[_Step] = ()) -> Scenario[_Step]:
    """Build a scenario whose failure shows its maps as drawings."""

    def play_with_drawings(session: Session, steps: Sequence[_Step]) -> None:
        try:
            play(session, steps)
        except Mismatch as mismatch:
            counterexample = Counterexample(session, mismatch)
            if any(call.body for call in counterexample.calls):
                session.script, session.caveat = partial(_write_lines, counterexample), LEGEND
            raise

    return Scenario(play_with_drawings, steps)


def _write_lines(counterexample: Counterexample, url: str) -> list[str]:
    calls = [
        replace(call, body=call.body.outline) if isinstance(call.body, Body) else call for call in counterexample.calls
    ]
    lines = write_curl_lines(url, calls, counterexample.session.names, counterexample.mismatch.fault)
    return [EXPANDER, *(_OUTLINE.sub(_write_drawing, line) for line in lines)]


def _write_drawing(outline: re.Match[str]) -> str:
    rows = outline[2].replace(", ", ",\n  ")
    return f""" -d "$(expand_map {outline[1]}\n  {rows}]}}')\""""

"""The examples in the schema. The request bodies are whole maps, so that they can be tried as they stand."""

from typing import Any

from mapeditor import rules
from mapeditor.samples import SAMPLES

_SAMPLE = SAMPLES[0]
_WRITTEN = rules.write_map(_SAMPLE)
_KEY = "65f0c0ffee0ddba11ad5eed5"
_MOMENT = "2026-01-05T10:00:00.000Z"

SENT_GRID = {
    "matrix": [
        [{"type": cell["type"]} | ({"item": cell["item"]} if cell["item"] else {}) for cell in row]
        for row in _WRITTEN["grid"]["matrix"]
    ]
}
SENT_MAP = {field: _WRITTEN[field] for field in ("name", "description", "mode", "startPoints")} | {"grid": SENT_GRID}
MAP: dict[str, Any] = {
    "_id": _KEY,
    "isVisible": False,
    "imageUrl": f"/api/maps/{_KEY}/preview?v=647a11f6c6800",
    "lastModified": _MOMENT,
    **_WRITTEN,
}
SUMMARY = {field: value for field, value in MAP.items() if field != "grid"}
REPORT = {"valid": True, "problems": [], "fairness": rules.write_fairness(rules.measure_fairness(_SAMPLE))}
IMPORT = {"map": _WRITTEN, "report": REPORT}
STROKE = {"grid": SENT_GRID, "changes": [{"row": 0, "col": 4, "type": "wall"}]}
PAINTED = {"cells": rules.write_painted(*rules.paint(_SAMPLE.grid, {rules.Cell(0, 4): rules.Tile.WALL}))}
REVISION = {field: MAP[field] for field in ("name", "description", "mode", "size", "lastModified")} | {
    "number": 1,
    "balance": 1.0,
    "imageUrl": f"/api/maps/{_KEY}/revisions/1/preview?v=647a11f6c6800",
}

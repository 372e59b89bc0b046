"""Times the gallery with 1,000 maps against one page of them, and a stroke in the editor if Chromium is there."""

import json
import shutil
from collections.abc import Iterator
from dataclasses import replace
from importlib.util import find_spec
from statistics import median, quantiles

from benchmarks.report import Figure, seconds
from mapeditor import rules
from mapeditor.samples import SAMPLES
from tests.browser.conftest import BROWSERS
from tests.servers import Server, new_server

FEW, MANY, ROUNDS = 24, 1000, 60
FRAME_MS = 1000 / 60

# This script times each move, with the style and layout that it causes. The mouse must be down already.
SWEEP = """() => {
  const board = document.getElementById("board");
  return [...board.querySelectorAll("[role=gridcell]")].map((cell) => {
    const { x, y, width } = cell.getBoundingClientRect();
    const move = { isPrimary: true, clientX: x + width / 2, clientY: y + width / 2 };
    const started = performance.now();
    board.dispatchEvent(new PointerEvent("pointermove", move));
    board.getBoundingClientRect();
    return performance.now() - started;
  });
}"""


def measure() -> Iterator[Figure]:
    with new_server() as few, new_server() as many:
        _import_maps(few, FEW)
        _import_maps(many, MANY)
        for work, path in (("The gallery", "/maps/"), ("A search", "/maps/?q=map&order=name")):
            pairs = [(_time_request_ms(few, path), _time_request_ms(many, path)) for _ in range(ROUNDS)]
            small, large = map(median, zip(*pairs, strict=True))
            detail = f"{large:.1f} ms against {small:.1f} ms"
            yield Figure(f"{work}, {MANY:,} maps against {FEW}", large / small, "× the time", detail=detail)
        previews = [each["imageUrl"] for each in many.call("GET", f"/game-manager?summary=true&limit={ROUNDS}")]
        yield Figure("Drawing a preview", median(_time_request_ms(many, path) for path in previews), "ms")
        if (chromium := next(filter(None, map(shutil.which, BROWSERS)), None)) and find_spec("playwright"):
            yield _measure_stroke(few, chromium)


def _import_maps(server: Server, count: int) -> None:
    maps = [replace(SAMPLES[number % len(SAMPLES)], name=f"Map {number}") for number in range(count)]
    path = server.folder / "maps.json"
    path.write_text(json.dumps([rules.write_map(each) for each in maps]))
    server.manage("import_maps", path)


def _time_request_ms(server: Server, path: str) -> float:
    return 1000 * seconds(lambda: server.request("GET", path).raise_for_status())


def _measure_stroke(server: Server, chromium: str) -> Figure:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium, args=["--disable-background-networking"]).new_page()
        page.goto(f"{server.url}/maps/new/?size=20")
        page.locator("[value=both]").check()
        page.locator("#cell-0-0").hover()
        page.mouse.down()
        moves = page.evaluate(SWEEP)
        assert page.locator("[data-look^=wall]").count() == len(moves)
    detail = f"median {median(moves):.1f} ms; script, style and layout, without painting"
    work = "A move of a mirrored stroke on 20×20, p95"
    return Figure(work, quantiles(moves, n=20)[-1], "ms", at_most=round(FRAME_MS, 1), detail=detail)

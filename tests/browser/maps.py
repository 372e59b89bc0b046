"""Helpers that drive the map editor as a person does."""

import secrets

from tests.browser.checks import expect
from tests.mapeditor.builders import KEEP, map_body

STALE = ["412"]


def store(server, rows=KEEP, **fields):
    """Store a map under a unique name."""
    return server.call("PUT", "/game-manager", map_body(rows, **{"name": f"Keep {secrets.token_hex(3)}"} | fields))


class Editor:
    def __init__(self, page):
        self.page = page
        self.wait_for_report()

    def wait_for_report(self):
        """Wait until the checklist is about the drawing on the board."""
        expect(self.page.locator("#checklist")).to_have_attribute("aria-busy", "false")

    def cell(self, row, col):
        return self.page.locator(f"#cell-{row}-{col}")

    def centre(self, row, col):
        box = self.cell(row, col).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def choose(self, *values):
        for value in values:
            self.page.locator(f"#studio [value={value}]").click()

    def drag(self, *cells, button="left", release=True):
        self.page.locator("#viewport").scroll_into_view_if_needed()
        self.page.mouse.move(*self.centre(*cells[0]))
        self.page.mouse.down(button=button)
        for cell in cells[1:]:
            self.page.mouse.move(*self.centre(*cell))
        if release:
            self.page.mouse.up(button=button)

    def read_images(self):
        """Return the images of each cell: its piece, if it has one, and its tile."""
        pairs = self.page.locator("[role=gridcell]").evaluate_all("all => all.map(c => [c.id, c.dataset.look])")
        return {_read_cell_id(name): look for name, look in pairs}

    def find_cells_showing(self, image):
        return {cell for cell, look in self.read_images().items() if image in look}

    def find_marked_cells(self, name):
        self.wait_for_report()
        return set(map(_read_cell_id, self.page.locator(f"#board .{name}").evaluate_all("all => all.map(c => c.id)")))

    def list_failed_rules(self):
        self.wait_for_report()
        return set(self.page.locator("[data-state=failed]").evaluate_all("all => all.map(row => row.dataset.rule)"))

    def press(self, name):
        self.page.get_by_role("button", name=name).first.click()

    def save(self):
        self.page.locator("#save").click()
        self.expect_saved()

    def expect_saved(self):
        expect(self.page.locator("#status")).to_have_text("Saved")


def _read_cell_id(name):
    return tuple(map(int, name.split("-")[1:]))

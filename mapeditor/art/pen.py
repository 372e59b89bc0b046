"""A pen that draws in a tile's own coordinates, on a larger sheet that is then reduced to smooth its edges."""

from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

TILE = 64
INK = "#231f33"

_SCALE = 4

Point = tuple[float, float]
Box = tuple[float, float, float, float]
Corners = tuple[bool, bool, bool, bool]


class Pen:
    def __init__(self, background: str = "#00000000") -> None:
        self._sheet = Image.new("RGBA", (TILE * _SCALE, TILE * _SCALE), background)
        self._draw = ImageDraw.Draw(self._sheet)

    def box(self, box: Box, fill: str, radius: float = 0, corners: Corners | None = None) -> None:
        self._draw.rounded_rectangle(_scale_box(box), int(radius * _SCALE), fill, corners=corners)

    def oval(self, box: Box, fill: str) -> None:
        self._draw.ellipse(_scale_box(box), fill)

    def disc(self, centre: Point, radius: float, fill: str) -> None:
        x, y = centre
        self.oval((x - radius, y - radius, x + radius, y + radius), fill)

    def line(self, points: Sequence[Point], fill: str, width: float) -> None:
        self._draw.line([(x * _SCALE, y * _SCALE) for x, y in points], fill, round(width * _SCALE))
        for point in points:
            self.disc(point, width / 2, fill)

    def shape(self, points: Sequence[Point], fill: str, outline: str | None = None) -> None:
        if outline:
            self.line([*points, points[0]], outline, 4)
        self._draw.polygon([(x * _SCALE, y * _SCALE) for x, y in points], fill)

    def text(self, centre: Point, text: str, fill: str, height: int) -> None:
        font = ImageFont.load_default(height * _SCALE)
        self._draw.text((centre[0] * _SCALE, centre[1] * _SCALE), text, fill, font, "mm", stroke_width=_SCALE)

    def fill_with(self, texture: "Pen", stencil: "Pen") -> None:
        """Copy `texture` wherever `stencil` is drawn."""
        self._sheet.paste(texture._sheet, mask=stencil._sheet)

    def finish(self) -> Image.Image:
        return self._sheet.reduce(_SCALE)


def _scale_box(box: Box) -> tuple[int, int, int, int]:
    left, top, right, bottom = (round(edge * _SCALE) for edge in box)
    return left, top, right - 1, bottom - 1

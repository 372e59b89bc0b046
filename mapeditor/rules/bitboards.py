"""Sets of cells as the bits of one integer, so that a rule looks at the whole grid in a few operations."""

from mapeditor.rules.grid import DOORS, GROUND, MARKS, Cell, Grid, Tile


def _build_digit_table(tiles: frozenset[Tile]) -> dict[int, str]:
    return {ord(" "): "0"} | {ord(mark): "1" if tile in tiles else "0" for tile, mark in MARKS.items()}


_WALLS, _GROUND, _DOORS = (
    _build_digit_table(frozenset({Tile.WALL})),
    _build_digit_table(GROUND),
    _build_digit_table(DOORS),
)


class Bitboards:
    """Bit `row * stride + col` is a cell. An empty bit ends each row, so that no shift wraps round an edge."""

    def __init__(self, grid: Grid) -> None:
        marks = " ".join(grid.rows)[::-1]
        self.stride = grid.size + 1
        self.walls = int(marks.translate(_WALLS), 2)
        self.ground = int(marks.translate(_GROUND), 2)
        self.doors = int(marks.translate(_DOORS), 2)

    def list_cells(self, bits: int) -> tuple[Cell, ...]:
        if not bits:
            return ()
        digits = reversed(f"{bits:b}")
        return tuple(Cell(*divmod(index, self.stride)) for index, digit in enumerate(digits) if digit == "1")

    def find_misplaced_doors(self) -> int:
        across = _find_between(self.walls, 1) & _find_between(self.ground, self.stride)
        down = _find_between(self.walls, self.stride) & _find_between(self.ground, 1)
        return self.doors & ~(across | down)

    def find_regions(self) -> list[int]:
        """Return the groups of cells that are not walls and that join by their sides, in reading order."""
        regions, stride = [], self.stride
        remaining = self.ground | self.doors
        while remaining:
            region, grown = 0, remaining & -remaining
            while grown != region:
                region = grown
                grown = (region | region << 1 | region >> 1 | region << stride | region >> stride) & remaining
            regions.append(region)
            remaining ^= region
        return regions


def _find_between(bits: int, step: int) -> int:
    return bits << step & bits >> step

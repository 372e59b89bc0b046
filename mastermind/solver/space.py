"""Number every code of a variant, and count the pins between many guesses and many codes at once."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from mastermind.rules import Code, Pins, Variant

Numbers = NDArray[np.intp]

# A batch is small enough for its working arrays to stay in the processor's cache.
_PAIRS_PER_BATCH = 1 << 17
_GUESSES_PER_BATCH = 1 << 12


class Space:
    """Codes are numbered in the dictionary order of the palette. An outcome is an index into `self.pins`."""

    def __init__(self, variant: Variant) -> None:
        pegs, colors = variant.pegs, variant.colors
        self.variant = variant
        self.size: int = colors**pegs
        self.weights: Numbers = colors ** np.arange(pegs - 1, -1, -1, dtype=np.intp)
        self.digits: NDArray[np.uint8] = np.indices((colors,) * pegs, dtype=np.uint8).reshape(pegs, -1)
        self._tallies = np.stack([(self.digits == color).sum(axis=0, dtype=np.uint8) for color in range(colors)])
        self.guesses: Numbers = np.arange(self.size, dtype=np.intp)
        self.codes: Numbers = self.guesses if variant.duplicates else np.flatnonzero(self._tallies.max(axis=0) == 1)
        self.pins = [Pins(black, total - black) for total in range(pegs + 1) for black in range(total + 1)]
        self.win = len(self.pins) - 1

    def encode(self, code: Code) -> int:
        return int(self.weights @ [self.variant.palette.index(color) for color in code])

    def decode(self, number: int) -> Code:
        return tuple(self.variant.palette[digit] for digit in self.digits[:, number].tolist())

    def compute_outcomes(self, guesses: Numbers, codes: Numbers) -> NDArray[np.uint8]:
        """Return a table of outcomes, with a row for each guess and a column for each code."""
        total = np.zeros((len(guesses), len(codes)), dtype=np.uint8)
        shared = np.empty_like(total)
        for tally in self._tallies:
            # Copying first lets `minimum` use vector instructions, which it does not on a broadcast column.
            shared[:] = tally[guesses, None]
            total += np.minimum(shared, tally[codes], out=shared)
        outcomes = total * (total + np.uint8(1)) // np.uint8(2)
        for peg in self.digits:
            outcomes += (peg[guesses, None] == peg[codes]).view(np.uint8)
        return outcomes

    def split(self, guess: int, codes: Numbers) -> dict[int, Numbers]:
        """Group the codes by the outcome that they give. Each group is called a part."""
        outcomes = self.compute_outcomes(np.array([guess]), codes)[0]
        return {outcome: codes[outcomes == outcome] for outcome in np.flatnonzero(np.bincount(outcomes)).tolist()}

    def count_part_sizes(self, guesses: Numbers, codes: Numbers) -> Iterator[Numbers]:
        """Yield how many codes give each outcome, with a row for each guess, in batches that bound the memory."""
        width = len(self.pins)
        step = min(max(_PAIRS_PER_BATCH // len(codes), 8), _GUESSES_PER_BATCH)
        for start in range(0, len(guesses), step):
            batch = guesses[start : start + step]
            offsets = np.arange(len(batch)) * width
            # Pins are the same both ways round, and NumPy is quickest when the longer side is the last axis.
            if len(batch) > len(codes):
                cells = self.compute_outcomes(codes, batch) + offsets
            else:
                cells = self.compute_outcomes(batch, codes) + offsets[:, None]
            yield np.bincount(cells.ravel(), minlength=len(batch) * width).reshape(-1, width)

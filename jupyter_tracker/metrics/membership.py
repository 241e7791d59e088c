"""Which rows each cohort holds, as bits, and sums over all cohorts at once."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jupyter_tracker.metrics.intervals import divide
from jupyter_tracker.metrics.task import Floats

Words = NDArray[np.uint64]
Mask = NDArray[np.bool_]

# Work proceeds in pieces of about this many array elements, which stay in the processor's cache.
PIECE = 1 << 16


def pack(rows: Mask) -> Words:
    """Row i becomes bit i % 64 of word i // 64."""
    words = np.zeros(-(-len(rows) // 64), "<u8")
    packed = np.packbits(rows, bitorder="little")
    words.view(np.uint8)[: len(packed)] = packed
    return words


def transpose_bits(words: Words) -> Words:
    """Transposes, in place, the 64 x 64 bit matrix that each column of a (64, k) array holds."""
    width, low_halves = 32, 0xFFFFFFFF
    while width:
        pairs = words.reshape(-1, 2, width, words.shape[1])
        first, second = pairs[:, 0], pairs[:, 1]
        swap = first >> np.uint64(width)
        swap ^= second
        swap &= np.uint64(low_halves)
        second ^= swap
        swap <<= np.uint64(width)
        first ^= swap
        width //= 2
        low_halves ^= (low_halves << width) % 2**64
    return words


class Membership:
    """The cohorts of one dataset. Every sum is weighted if the dataset has weights."""

    def __init__(self, masks: Iterable[Mask], rows: int, weights: Floats | None = None) -> None:
        self.rows = rows
        self.weights = weights
        self._raised: dict[int, Membership] = {}
        self.bits: Words = np.array([pack(mask) for mask in masks], "<u8").reshape(-1, -(-rows // 64))
        self.sizes: NDArray[np.int64] = np.bitwise_count(self.bits).sum(axis=1, dtype=np.int64)

    def __len__(self) -> int:
        return len(self.bits)

    def mask(self, cohort: int) -> Mask:
        return np.unpackbits(self.bits[cohort].view(np.uint8), count=self.rows, bitorder="little").view(bool)

    def masks(self) -> Iterator[Mask]:
        return map(self.mask, range(len(self)))

    @cached_property
    def weight(self) -> Floats:
        """Each cohort's total weight."""
        return self.sizes.astype(float) if self.weights is None else self.sums([np.ones(self.rows)])[0]

    @cached_property
    def effective_rows(self) -> Floats:
        """As many unweighted rows as would tell as much."""
        return np.nan_to_num(divide(np.square(self.weight), self.raised(2).weight))

    def raised(self, power: int) -> "Membership":
        """The same cohorts, with the weights raised to a power."""
        if self.weights is None or power == 1:
            return self
        if power not in self._raised:
            other = Membership([], self.rows, self.weights**power if power else None)
            other.bits, other.sizes = self.bits, self.sizes
            self._raised[power] = other
        return self._raised[power]

    def sums(self, series: Sequence[NDArray[Any]]) -> Floats:
        """Each series of finite row values summed over each cohort, shaped (series, cohorts)."""
        return np.asarray(self.powers(series, 1)[0])

    def powers(self, series: Sequence[NDArray[Any]], highest: int) -> Floats:
        """The sums of each power of the values from 1 to `highest`, shaped (powers, series, cohorts)."""
        total = np.zeros((highest * len(series), len(self)))
        step = max(512, 2 * PIECE // max(len(self), highest * len(series), 1) // 64 * 64)
        for start in range(0, self.rows, step) if len(series) else ():
            plain = np.array([row_values[start : start + step] for row_values in series], float)
            values = [plain if self.weights is None else plain * self.weights[start : start + step]]
            while len(values) < highest:
                values.append(values[-1] * plain)
            piece = self.bits[:, start // 64 : (start + step) // 64].view(np.uint8)
            inside = np.unpackbits(piece, axis=1, count=plain.shape[1], bitorder="little")
            total += (np.concatenate(values) if highest > 1 else values[0]) @ inside.astype(float).T
        return total.reshape(highest, len(series), len(self))

    def counts(self, selections: Sequence[Mask]) -> Floats:
        """How much of each selection of rows lies in each cohort, shaped (selections, cohorts)."""
        if self.weights is not None:
            return self.sums(selections)
        total = np.zeros((len(selections), len(self)))
        step = max(1, PIECE // self.bits.shape[1])
        for counts, selection in zip(total, map(pack, selections), strict=True):
            for first in range(0, len(self), step):
                both = self.bits[first : first + step] & selection
                counts[first : first + step] = np.bitwise_count(both).sum(axis=1, dtype=np.uint32)
        return total

    def class_counts(self, codes: NDArray[Any], classes: Sequence[int]) -> Floats:
        """How much of each cohort has each of the given codes, shaped (classes, cohorts)."""
        if len(classes) <= (8 if self.weights is not None else 24):
            return self.counts([codes == code for code in classes])
        total = np.zeros((len(classes), len(self)))
        for cohort, rows in enumerate(map(np.flatnonzero, self.masks())):
            weights = None if self.weights is None else self.weights[rows]
            total[:, cohort] = np.bincount(codes[rows], weights, max(classes) + 1)[list(classes)]
        return total

    @cached_property
    def by_row(self) -> list[Words]:
        """One word per row, with a bit for each cohort; an array for every 64 cohorts.

        Each array ends in a word of zeros, which can stand for a row that is in no cohort.
        """
        blocks = []
        for first in range(0, len(self), 64):
            cohorts = self.bits[first : first + 64]
            block = np.zeros((64, self.bits.shape[1] + 1), np.uint64)
            block[: len(cohorts), :-1] = cohorts
            blocks.append(transpose_bits(block).T.ravel())
        return blocks

"""How a block holds its positions, and the compiled pieces that every sweep uses on them.

For who wins, a position has one bit, which is set if the player to move wins. Otherwise it has a wider cell, which
first gathers what the position's options offer, and then becomes what the position offers in turn:

    Grundy value g   the bit 1 << g, gathered by `or`
    longest game k   k + 1, gathered by `max`
    shortest game k  the largest cell less k, gathered by `max`

Each comes to 0 exactly when it no longer fits. Ranks are unsigned in compiled code: numba would test a signed index
for being negative, and mixes the two kinds into floats.
"""

from typing import Any

import numpy as np

from zeckproof.solve.compiling import inlined
from zeckproof.solve.reference import Measure
from zeckproof.solve.sweep.job import BITS
from zeckproof.solve.sweep.ledger import Array, cell_type

GRUNDY, LONGEST, SHORTEST = 0, 1, 2
WIDE = {"grundy": GRUNDY, "longest": LONGEST, "shortest": SHORTEST}
SPARE_WORDS = 3  # the compiled loops read, and or zeros into, the words just past a run

U = np.uint64
ZERO, ONE, SIX, LAST, WORD, FULL = U(0), U(1), U(6), U(63), U(64), ~U(0)


def blank(size: int, measure: Measure) -> Array:
    return np.zeros(size if measure in WIDE else size // 64 + SPARE_WORDS, cell_type(measure))


def label(cells: Array, place: int, measure: Measure) -> int:
    """A cell as the reference solver would label its position."""
    if measure not in WIDE:
        return int(cells[place // 64]) >> place % 64 & 1
    cell = int(cells[place])
    if measure == "grundy":
        return cell.bit_length() - 1
    return cell - 1 if measure == "longest" else (1 << BITS[measure]) - 1 - cell


def count_bits(cells: Array, size: int) -> int:
    """How many of the first `size` bits are set."""
    whole, rest = divmod(size, 64)
    return int(np.bitwise_count(cells[:whole]).sum()) + (int(cells[whole]) & (1 << rest) - 1).bit_count()


def preset(cells: Array, place: int, measure: Measure, label: int) -> None:
    """Make a cell come to this label, for a position whose moves the sweep does not know."""
    largest = (1 << BITS[measure]) - 1
    if measure not in WIDE:
        cells[place // 64] = int(cells[place // 64]) & ~(1 << place % 64) | label << place % 64
    elif measure == "shortest":
        cells[place] = max(largest + 1 - label, 1)
    else:
        cells[place] = min(label if measure == "longest" else (1 << label) - 1, largest)


@inlined
def word_at(bits: Any, word: Any, shift: Any) -> Any:
    return bits[word] >> shift | bits[word + ONE] << ONE << (LAST - shift)


@inlined
def win_by_moves(wins: Any, here: Any, settled: Any, there: Any, length: Any) -> None:
    """wins[here + k] |= not settled[there + k], for each k below `length`."""
    word, skipped = here >> SIX, here & LAST
    head = min(length, WORD - skipped)
    wins[word] |= (~word_at(settled, there >> SIX, there & LAST) & FULL >> (WORD - head)) << skipped
    word, there, length = word + ONE, there + head, length - head
    source, shift, whole = there >> SIX, there & LAST, length >> SIX
    for k in range(whole):
        wins[word + k] |= ~word_at(settled, source + k, shift)
    wins[word + whole] |= ~word_at(settled, source + whole, shift) & ((ONE << (length & LAST)) - ONE)


@inlined
def gather(cells: Any, here: Any, settled: Any, there: Any, length: Any, measure: int) -> None:
    if measure == GRUNDY:
        for k in range(length):
            cells[here + k] |= settled[there + k]
    else:
        for k in range(length):
            cells[here + k] = max(cells[here + k], settled[there + k])


@inlined
def finished(gathered: Any, measure: int) -> Any:
    """What a position offers, once it has gathered from all its options."""
    if measure == GRUNDY:
        return ~gathered & (gathered + ONE)
    return gathered + ONE if measure == LONGEST else gathered - ONE

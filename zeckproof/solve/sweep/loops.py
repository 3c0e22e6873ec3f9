"""The compiled sweep of one block. It follows the steps in `steps.Steps`, and knows no rule.

Ranks are unsigned throughout: numba would test a signed index for being negative, and mixes the two kinds into floats.
"""

from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import leading_zeros

from zeckproof.solve.compiling import compiled, inlined

MOVES, DESCEND, LEAF = 0, 1, 2
GRUNDY, LONGEST, SHORTEST = 0, 1, 2
LEAF_WORDS = 8

U = np.uint64
ZERO, ONE, SIX, LAST, WORD, FULL = U(0), U(1), U(6), U(63), U(64), ~U(0)


@inlined
def _word_at(bits: Any, word: Any, shift: Any) -> Any:
    return bits[word] >> shift | bits[word + ONE] << ONE << (LAST - shift)


@inlined
def _win_by_moves(wins: Any, here: Any, settled: Any, there: Any, length: Any) -> None:
    """wins[here + k] |= not settled[there + k], for each k below `length`."""
    word, skipped = here >> SIX, here & LAST
    head = min(length, WORD - skipped)
    wins[word] |= (~_word_at(settled, there >> SIX, there & LAST) & FULL >> (WORD - head)) << skipped
    word, there, length = word + ONE, there + head, length - head
    source, shift, whole = there >> SIX, there & LAST, length >> SIX
    for k in range(whole):
        wins[word + k] |= ~_word_at(settled, source + k, shift)
    wins[word + whole] |= ~_word_at(settled, source + whole, shift) & ((ONE << (length & LAST)) - ONE)


@inlined
def _settle_leaf(wins: Any, first: Any, row: Any, length: Any, near: Any, far: Any) -> Any:
    """The highest position not known to win loses, and those that can move to it win. Returns how many lose."""
    base, shift, word = first >> SIX, first & LAST, (length + LAST) >> SIX
    inside = FULL >> ((ZERO - length) & LAST)
    losing = won0 = won1 = won2 = won3 = won4 = won5 = won6 = won7 = ZERO  # this word and those below, in registers
    while word:
        word -= ONE
        undecided = ~(_word_at(wins, base + word, shift) | won0) & inside
        top = row + (word << SIX) + LAST
        while undecided:
            loser = top - leading_zeros(undecided)
            undecided &= ~near[loser]
            losing += ONE
            won0 |= far[loser, 0]
            won1 |= far[loser, 1]
            won2 |= far[loser, 2]
            won3 |= far[loser, 3]
            won4 |= far[loser, 4]
            won5 |= far[loser, 5]
            won6 |= far[loser, 6]
            won7 |= far[loser, 7]
        wins[base + word] |= won0 << shift
        wins[base + word + ONE] |= won0 >> ONE >> (LAST - shift)
        won0, won1, won2, won3, won4, won5, won6, won7, inside = won1, won2, won3, won4, won5, won6, won7, ZERO, FULL
    return losing


@compiled
def win_by_moves(wins: Any, here: int, settled: Any, there: int, length: int) -> None:
    _win_by_moves(wins, U(here), settled, U(there), U(length))


@compiled
def sweep_bits(wins: Any, settled: Any, span: Any, steps: Any, near: Any, far: Any, stuck: Any, stack: Any) -> Any:
    """Finish `wins`, which holds the positions that win by leaving the block. Returns how many positions lose.

    `settled` is `wins` itself, and `stuck` is empty. Given zeros and the table instead, the same steps only mark the
    positions that have a move.
    """
    step, end, base, depth, losing = U(span[0]), U(span[1]), ZERO - U(span[2]), ZERO, ZERO
    while step < end or depth:
        if step == end:
            depth -= ONE
            base, step, end = stack[depth, 0], stack[depth, 1], stack[depth, 2]
            continue
        kind, here, a, b = steps[step, 0], base + steps[step, 1], steps[step, 2], steps[step, 3]
        step += ONE
        if kind == MOVES:
            _win_by_moves(wins, here, settled, base + a, b)
        elif kind == DESCEND:
            stack[depth, 0], stack[depth, 1], stack[depth, 2] = base, step, end
            base, step, end, depth = here, a, b, depth + ONE
        elif stuck.size:
            _win_by_moves(wins, here, stuck, a, b)
        else:
            losing += _settle_leaf(wins, here, a, b, near, far)
    return losing


# A wider cell first gathers what the position's options offer, and then becomes what the position offers in turn:
#   Grundy value g   the bit 1 << g, gathered by `or`
#   longest game k   k + 1, gathered by `max`
#   shortest game k  the largest cell less k, gathered by `max`
# Each comes to 0 exactly when it no longer fits.


@inlined
def _gather(cells: Any, here: Any, settled: Any, there: Any, length: Any, measure: int) -> None:
    if measure == GRUNDY:
        for k in range(length):
            cells[here + k] |= settled[there + k]
    else:
        for k in range(length):
            cells[here + k] = max(cells[here + k], settled[there + k])


@compiled
def gather(cells: Any, here: int, settled: Any, there: int, length: int, measure: int) -> None:
    _gather(cells, U(here), settled, U(there), U(length), measure)


@compiled
def sweep_cells(cells: Any, measure: int, span: Any, steps: Any, starts: Any, options: Any, stack: Any) -> None:
    """Finish `cells`, which have gathered the moves that leave the block."""
    step, end, base, depth = U(span[0]), U(span[1]), ZERO - U(span[2]), ZERO
    while step < end or depth:
        if step == end:
            depth -= ONE
            base, step, end = stack[depth, 0], stack[depth, 1], stack[depth, 2]
            continue
        kind, here, a, b = steps[step, 0], base + steps[step, 1], steps[step, 2], steps[step, 3]
        step += ONE
        if kind == MOVES:
            _gather(cells, here, cells, base + a, b, measure)
        elif kind == DESCEND:
            stack[depth, 0], stack[depth, 1], stack[depth, 2] = base, step, end
            base, step, end, depth = here, a, b, depth + ONE
        else:
            while b:
                b -= ONE
                every = most = U(cells[here + b])
                for k in range(starts[a + b], starts[a + b + ONE]):
                    offer = U(cells[here + options[k]])
                    every, most = every | offer, max(most, offer)
                if measure == GRUNDY:
                    cells[here + b] = ~every & (every + ONE)
                else:
                    cells[here + b] = most + ONE if measure == LONGEST else most - ONE

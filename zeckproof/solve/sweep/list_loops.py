"""The compiled sweep of one block of lists. It follows the steps in `list_tables.Steps`, and knows no rule."""

from typing import Any

from numba.cpython.unsafe.numbers import leading_zeros

from zeckproof.solve.compiling import compiled, inlined
from zeckproof.solve.sweep.cells import FULL, GRUNDY, LAST, ONE, SIX, ZERO, U, finished, gather, win_by_moves, word_at

MOVES, DESCEND, LEAF = 0, 1, 2
LEAF_WORDS = 8


@inlined
def _settle_leaf(wins: Any, first: Any, row: Any, length: Any, near: Any, far: Any) -> Any:
    """The highest position not known to win loses, and those that can move to it win. Returns how many lose."""
    base, shift, word = first >> SIX, first & LAST, (length + LAST) >> SIX
    inside = FULL >> ((ZERO - length) & LAST)
    losing = won0 = won1 = won2 = won3 = won4 = won5 = won6 = won7 = ZERO  # this word and those below, in registers
    while word:
        word -= ONE
        undecided = ~(word_at(wins, base + word, shift) | won0) & inside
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
def read_bits(wins: Any, here: int, settled: Any, there: int, length: int) -> None:
    win_by_moves(wins, U(here), settled, U(there), U(length))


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
            win_by_moves(wins, here, settled, base + a, b)
        elif kind == DESCEND:
            stack[depth, 0], stack[depth, 1], stack[depth, 2] = base, step, end
            base, step, end, depth = here, a, b, depth + ONE
        elif stuck.size:
            win_by_moves(wins, here, stuck, a, b)
        else:
            losing += _settle_leaf(wins, here, a, b, near, far)
    return losing


@compiled
def read_cells(cells: Any, here: int, settled: Any, there: int, length: int, measure: int) -> None:
    gather(cells, U(here), settled, U(there), U(length), measure)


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
            gather(cells, here, cells, base + a, b, measure)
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
                cells[here + b] = finished(every if measure == GRUNDY else most, measure)

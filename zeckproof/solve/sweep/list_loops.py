"""The compiled sweep of a stretch of lists. It follows a `list_schedules.Schedule`, and knows no rule.

A move within a leaf is a row (here, there) of `moves`, and comes after all the moves from `there`.
"""

from typing import Any

from zeckproof.solve.compiling import compiled, inlined
from zeckproof.solve.sweep.cells import FULL, GRUNDY, LAST, ONE, SIX, U, finished, gather, win_by_moves, word_at

LEAF_WORDS = 32
ROW = U(LEAF_WORDS)


def place_in_tile(place: Any) -> Any:
    """The word of a transposed tile that holds this position of all 64 leaves."""
    return place % 64 * LEAF_WORDS + place // 64


@inlined
def _transpose(tile: Any) -> None:
    """A tile has 64 rows of words. In each column, exchange bit b of row r with bit r of row b."""
    step, mask = U(32), FULL >> U(32)
    while step:
        for pair in range(U(32)):
            upper = (pair + (pair & ~(step - ONE))) * ROW
            lower = upper + step * ROW
            for k in range(ROW):
                differ = (tile[upper + k] >> step ^ tile[lower + k]) & mask
                tile[upper + k] ^= differ << step
                tile[lower + k] ^= differ
        step >>= ONE
        mask ^= mask << step


@compiled
def read_bits(wins: Any, here: int, settled: Any, there: int, length: int) -> None:
    win_by_moves(wins, U(here), settled, U(there), U(length))


@compiled
def sweep_bits(wins: Any, settled: Any, base: int, schedule: Any, moves: Any, always: Any, tile: Any) -> None:
    """Finish the stretch that begins at `base`, in which the positions that win by leaving it are marked.

    `settled` is `wins` itself, and `always` is 0. Given zeros and a full word instead, the same steps only mark the
    positions that have a move.
    """
    batches, runs, firsts = schedule
    run = leaf = 0
    for batch in range(len(batches)):
        run_end, leaf_end, size, move, move_end = batches[batch]
        for k in range(U(run), U(run_end)):
            win_by_moves(wins, U(base + runs[k, 0]), settled, U(base + runs[k, 1]), U(runs[k, 2]))
        words = U(size + 63) >> SIX
        for lane in range(leaf_end - leaf):
            first, row = U(base + firsts[leaf + lane]), U(lane) * ROW
            for k in range(words):
                tile[row + k] = word_at(wins, (first >> SIX) + k, first & LAST)
        _transpose(tile)
        for k in range(U(move), U(move_end)):
            tile[moves[k, 0]] |= ~tile[moves[k, 1]] | always
        _transpose(tile)
        for lane in range(leaf_end - leaf):  # the bits past a leaf's end go back as they were read
            first, row = U(base + firsts[leaf + lane]), U(lane) * ROW
            word, shift = first >> SIX, first & LAST
            wins[word] |= tile[row] << shift
            for k in range(words - ONE):
                wins[word + k + ONE] |= tile[row + k + ONE] << shift | tile[row + k] >> ONE >> (LAST - shift)
            wins[word + words] |= tile[row + words - ONE] >> ONE >> (LAST - shift)
        run, leaf = run_end, leaf_end


@compiled
def read_cells(cells: Any, here: int, settled: Any, there: int, length: int, measure: int) -> None:
    gather(cells, U(here), settled, U(there), U(length), measure)


@compiled
def sweep_cells(cells: Any, measure: int, schedule: Any, moves: Any) -> None:
    """Finish `cells`, which have gathered the moves that leave them. Leaves are taken one by one."""
    batches, runs, firsts = schedule
    run = leaf = 0
    for batch in range(len(batches)):
        run_end, leaf_end, size, move, move_end = batches[batch]
        for k in range(U(run), U(run_end)):
            gather(cells, U(runs[k, 0]), cells, U(runs[k, 1]), U(runs[k, 2]), measure)
        for lane in range(leaf, leaf_end):
            first = U(firsts[lane])
            for k in range(U(move), U(move_end)):
                here, offer = first + moves[k, 0], finished(U(cells[first + moves[k, 1]]), measure)
                cells[here] = cells[here] | offer if measure == GRUNDY else max(cells[here], offer)
            for k in range(U(size)):
                cells[first + k] = finished(U(cells[first + k]), measure)
        run, leaf = run_end, leaf_end

"""The compiled sweep of one block of multisets. It reads the three tables below, and knows no rule.

multisets.py explains levels, nodes, lines and planes. A move that touches neither of the two lowest levels is applied
to whole runs of ranks. The others differ from line to line, and are applied a word at a time as a plane is settled.

The lines take most of the time. One costs about the same whatever its length, up to 64, and more for each move that
touches the two lowest levels: there are up to six in the classical game, and hundreds in the accelerated one.
"""

from typing import Any, NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros

from zeckproof.solve.compiling import compiled, inlined
from zeckproof.solve.sweep.cells import LAST, ONE, SIX, WORD, ZERO, U, finished, gather, win_by_moves, word_at
from zeckproof.solve.sweep.ledger import Array
from zeckproof.solve.sweep.multisets import LINE, PLANE


class Nodes(NamedTuple):
    """In a node of level k and room r, the node of room s begins at own[k, r] + inner[k, s]."""

    worth: Array  # [level]
    ways: Array  # [level, room]: the size of a node
    own: Array
    inner: Array
    rising: bool


class Moves(NamedTuple):
    """Those that touch a line come first. Each kind is in order of the highest level changed, and then of value."""

    takes: Array  # [move, level]: copies
    taken: Array  # [move, level]: the value that it takes up to this level
    given: Array
    spans: Array  # [move]: the lowest level touched, the highest changed, and the highest taken from
    starts: Array  # [kind, level]: the first move of that kind to change this level or a higher one


class Lines(NamedTuple):
    """A row is up to 64 positions of a line, with a bit for each. Places count from a plane's start plus its `own`."""

    starts: Array  # [room]: the first row of such a line, which has its highest ranks
    rows: Array  # [row]: its place, and its bits
    entries: Array  # [row, move]: the bits that move out of the row, the place they go to, and those that move within


@inlined
def _allowed(takes: Any, move: int, counts: Any, lowest: int, highest: int) -> bool:
    allowed = True
    for level in range(lowest, highest + 1):
        allowed &= takes[U(move), U(level)] <= counts[U(level)]
    return allowed


@compiled
def sweep(
    cells: Any, block: Any, settled: Any, stretch: Any, nodes: Nodes, moves: Moves, lines: Lines, measure: int | None
) -> None:
    """Apply the moves from the ranks of `block` that end in `stretch`. If that is the block itself, finish its cells.

    `block` is (first, end). `stretch` is (the first rank in `settled`, first, end). `measure` is None for bits.
    """
    worth, ways, own, inner, rising = nodes
    first, end = block
    finishing, top, step = stretch[0] == first, len(worth) - 1, -1 if rising else 1
    counts, held, base = np.zeros(top + 1, np.int64), np.zeros(top + 1, np.int64), np.zeros(top + 1, np.int64)
    stack = np.empty((top + 1, 3), np.int64)
    active = np.empty((moves.starts[1, 0], 3), np.uint64)
    level, room = top, ways.shape[1] - 1
    held[top], base[top], counts[top] = room, own[top, room], room // worth[top] + 1 if rising else -1
    while level <= top:  # through the nodes, highest ranks first
        counts[level] += step
        room = held[level] - counts[level] * worth[level]
        if counts[level] < 0 or room < 0:
            level += 1
            continue
        here, size = base[level] + inner[level, room], ways[level - 1, room]
        if not size or here >= end or here + size <= first:
            continue
        for kind in range(finishing, 2):
            for move in range(moves.starts[kind, level], moves.starts[kind, level + 1]):
                rest = room - moves.taken[move, level - 1]
                if rest >= 0 and _allowed(moves.takes, move, counts, level, moves.spans[move, 2]):
                    there = base[level] + inner[level, rest + moves.given[move, level - 1]]
                    node = (level - 1, rest, here, there)
                    _apply(cells, block, settled, stretch, nodes, moves, move, node, stack, measure)
        if not finishing and first <= here and here + size <= end:
            continue  # the moves below this level stay in the block
        level -= 1
        held[level], base[level] = room, here + own[level, room]
        if level > PLANE:
            counts[level] = room // worth[level] + 1 if rising else -1
            continue
        within, found = _moves_of_plane(block, nodes, moves, counts, held, base[PLANE], active)
        _settle_plane(cells, U(base[PLANE] - first), room, worth[PLANE], rising, lines, active, within, found, measure)
        level += 1


@inlined
def _apply(
    cells: Any,
    block: Any,
    settled: Any,
    stretch: Any,
    nodes: Nodes,
    moves: Moves,
    move: int,
    node: Any,
    stack: Any,
    measure: int | None,
) -> None:
    """One move, throughout a node whose upper counts allow it.

    `node` is its level, its room less what the move takes there, its first rank, and that of the node it is moved to.
    """
    worth, ways, own, inner, rising = nodes
    level, rest, here, there = node
    start, lowest = level, max(moves.spans[move, 0], LINE)
    while True:
        room, after = rest + moves.taken[move, level], rest + moves.given[move, level]
        size, size_after = ways[level, room], ways[level, after]
        if here < block[1] and block[0] < here + size and there < stretch[2] and stretch[1] < there + size_after:
            if level > lowest:
                stack[level, 0], stack[level, 1], stack[level, 2] = (
                    rest,
                    here + own[level, room],
                    there + own[level, after],
                )
                here = stack[level, 1] + inner[level, rest + moves.taken[move, level - 1]]
                there = stack[level, 2] + inner[level, rest + moves.given[move, level - 1]]
                level -= 1
                continue
            # The positions that hold too few of the terms that the rank grows with come first.
            taken, given = moves.taken[move, level - 1], moves.given[move, level - 1]
            here += size - ways[level, rest + taken if rising else room - taken]
            there += size_after - ways[level, rest + given if rising else after - given]
            skip = max(0, block[0] - here, stretch[1] - there)
            length = min(ways[level, rest], block[1] - here, stretch[2] - there) - skip
            if length > 0:
                here, there = here + skip - block[0], there + skip - stretch[0]
                if measure is None:
                    win_by_moves(cells, U(here), settled, U(there), U(length))
                else:
                    gather(cells, U(here), settled, U(there), U(length), measure)
        while level < start and stack[level + 1, 0] < worth[level + 1]:
            level += 1
        if level == start:
            return
        stack[level + 1, 0] = rest = stack[level + 1, 0] - worth[level + 1]
        here = stack[level + 1, 1] + inner[level + 1, rest + moves.taken[move, level]]
        there = stack[level + 1, 2] + inner[level + 1, rest + moves.given[move, level]]


@inlined
def _moves_of_plane(block: Any, nodes: Nodes, moves: Moves, counts: Any, held: Any, base: int, active: Any) -> Any:
    """List the moves on lines that stay in the block. Returns how many stay in their line, which come first, and all.

    A row of `active` has the move, the place of the plane that it leads to, and the most room of a line that allows it.
    """
    within = found = ZERO
    for move in range(U(moves.starts[1, 0])):
        highest = moves.spans[move, 1]
        if held[PLANE] >= moves.taken[move, PLANE] and _allowed(
            moves.takes, move, counts, PLANE + 1, moves.spans[move, 2]
        ):
            there = base
            for level in range(U(PLANE), U(max(highest, PLANE))):
                room, after = U(held[level]), U(held[level] + moves.given[move, level] - moves.taken[move, level])
                there += nodes.own[level, after] + nodes.inner[level + ONE, after]
                there -= nodes.own[level, room] + nodes.inner[level + ONE, room]
            if (
                there - nodes.own[PLANE, U(held[PLANE] + moves.given[move, PLANE] - moves.taken[move, PLANE])]
                < block[1]
            ):
                active[found, 0], active[found, 1] = move, there - block[0]
                active[found, 2] = held[PLANE] - moves.taken[move, PLANE] + moves.taken[move, LINE]
                within, found = within + U(highest <= LINE), found + ONE
    return within, found


@inlined
def _settle_plane(
    cells: Any,
    base: Any,
    room: int,
    worth: int,
    rising: bool,
    lines: Lines,
    active: Any,
    within: Any,
    found: Any,
    measure: int | None,
) -> None:
    starts, rows, entries = lines
    left, step = (U(room % worth), U(worth)) if rising else (U(room), U(-worth))
    for _ in range(room // worth + 1):
        for row in range(starts[left], starts[left + ONE]):
            here, inside = base + rows[row, 0], rows[row, 1]
            if measure is None:
                won = word_at(cells, here >> SIX, here & LAST)
                for k in range(found):
                    legal = entries[row, active[k, 0], 0]
                    if legal and left <= active[k, 2]:
                        there = active[k, 1] + entries[row, active[k, 0], 1]
                        won |= ~word_at(cells, there >> SIX, there & LAST) & legal
                won = inside ^ _losers(inside & ~won, left, row, lines, active, within)
                cells[here >> SIX] |= won << (here & LAST)
                cells[(here >> SIX) + ONE] |= won >> ONE >> (LAST - (here & LAST))
            else:
                for k in range(found):
                    legal = entries[row, active[k, 0], 0]
                    if legal and left <= active[k, 2]:
                        there, skip = active[k, 1] + entries[row, active[k, 0], 1], U(trailing_zeros(legal))
                        gather(cells, here + skip, cells, there + skip, WORD - U(leading_zeros(legal)) - skip, measure)
                bit = WORD - U(leading_zeros(inside))
                while bit:
                    bit -= ONE
                    for k in range(within):
                        if entries[row, active[k, 0], 2] >> bit & ONE and left <= active[k, 2]:
                            gather(cells, here + bit, cells, base + entries[row, active[k, 0], 1] + bit, ONE, measure)
                    cells[here + bit] = finished(U(cells[here + bit]), measure)
        left += step


@inlined
def _losers(undecided: Any, left: Any, row: Any, lines: Lines, active: Any, within: Any) -> Any:
    """Of the bits with no winning move out of their row: the highest loses, and those that can move to it win."""
    _, rows, entries = lines
    if within == ONE and entries[row, active[0, 0], 1] - rows[row, 0] == ONE and left <= active[0, 2]:
        # The only move is to the next bit, so each chain of such moves loses at its top and at every other bit below.
        chained = undecided & undecided >> ONE & entries[row, active[0, 0], 2]
        losers, linked = undecided ^ chained, chained & chained >> ONE
        for jump in range(1, 6):
            losers |= linked & losers >> U(1 << jump)
            linked &= linked >> U(1 << jump)
        return losers
    losers = ZERO
    while undecided:
        loser = ONE << (LAST - U(leading_zeros(undecided)))
        losers, undecided = losers | loser, undecided ^ loser
        for k in range(within):
            if left <= active[k, 2]:
                distance = entries[row, active[k, 0], 1] - rows[row, 0]
                undecided &= ~(loser >> (distance & LAST) & entries[row, active[k, 0], 2])
    return losers


@compiled
def mark_stuck(wins: Any, first: int, end: int, nodes: Nodes, moves: Moves) -> None:
    """Set the bits of the positions with no move. A node is passed over as soon as its upper counts allow one."""
    worth, ways, own, inner, _ = nodes
    top = len(worth) - 1
    counts, held, base = np.zeros(top + 1, np.int64), np.zeros(top + 1, np.int64), np.zeros(top + 1, np.int64)
    level, room = top, ways.shape[1] - 1
    held[top], base[top], counts[top] = room, own[top, room], -1
    while level <= top:
        counts[level] += 1
        room = held[level] - counts[level] * worth[level]
        movable = False
        for move in range(len(moves.spans)):
            if moves.takes[move, level] and not moves.taken[move, level - 1]:
                movable |= _allowed(moves.takes, move, counts, level, moves.spans[move, 2])
        if room < 0 or movable:
            level += 1
            continue
        here, size = base[level] + inner[level, room], ways[level - 1, room]
        if size and here < end and first < here + size:
            if level == 1:
                wins[(here - first) >> 6] |= ONE << U((here - first) & 63)
            else:
                level -= 1
                held[level], base[level], counts[level] = room, here + own[level, room], -1

"""An order in which to settle the lists that share a suffix, 64 leaves at a time.

A leaf is a short run of positions: the highest ones with some longer suffix. Leaves of one kind have the same moves
within them. A batch holds leaves of one kind, none of which has a move into another, so they are settled side by side.

Each leaf has one bit of every word, so one operation makes the same move in all of them. In a small job few leaves are
ready at once, and most bits go unused. In a large one, the leaves' own moves and those between them take equal time.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from zeckproof.solve.compiling import compiled
from zeckproof.solve.sweep.ledger import Array
from zeckproof.solve.sweep.lists import Lists
from zeckproof.solve.sweep.ranking import Suffix

LANES = 64  # leaves in a batch: one for each bit of a word


class Kind(NamedTuple):
    """The positions in a leaf, and where its moves begin and end in a table of them all."""

    size: int
    move: int
    move_end: int


class Schedule(NamedTuple):
    batches: Array  # for each batch: where its runs end, where its leaves end, and their kind
    runs: Array  # (here, there, length): moves from a leaf into positions that earlier batches settled
    firsts: Array  # the first rank of each leaf


class Parts(NamedTuple):
    """Runs of positions that share a suffix, lowest first, and the moves between them."""

    firsts: Array  # the first rank of each, and then the end of the last
    suffixes: list[Suffix]
    suffix_of: Array  # for each part, a place in `suffixes`
    runs: Array  # (here, there, length), each from a single part
    starts: Array  # where the runs of each part begin, and then where the last ones end


def cut_up(ranking: Lists, suffix: Suffix, size: int, most: int) -> Parts:
    """The highest `size` positions with the suffix, in parts of at most `most`. Ranks count from the first of them."""
    below = ranking.counts[suffix.room] - size
    waiting = {suffix: [np.array([-below])]}  # the ranks at which each suffix begins
    found, runs = dict[Suffix, Array](), [np.empty((0, 3), np.int64)]
    while waiting:
        bases, tail = np.concatenate(waiting.pop(suffix := max(waiting))), ranking.tail(suffix, most)
        if tail < ranking.counts[suffix.room]:
            found[suffix] = bases + tail
        lower = [branch for branch in ranking.branches(suffix) if below <= branch.offset < tail]
        for offset, longer, _ in lower:
            waiting.setdefault(longer, []).append(bases + offset)
        own = np.array([run for branch in lower for run in branch.runs], np.int64).reshape(-1, 3)
        runs.append((own + bases[:, None, None] * (1, 1, 0)).reshape(-1, 3))
        below = 0
    firsts = np.concatenate([*found.values(), [size]])
    order = np.argsort(firsts)
    suffix_of = np.repeat(np.arange(len(found)), [len(some) for some in found.values()])[order[:-1]]
    return Parts(firsts[order], list(found), suffix_of, *_cut(np.concatenate(runs), firsts[order]))


def _met(firsts: Array, begins: Array, lengths: Array) -> tuple[Array, Array]:
    """For each run of ranks, the first part that it meets and the one after the last."""
    return np.searchsorted(firsts, begins, "right") - 1, np.searchsorted(firsts, begins + lengths)


def _cut(runs: Array, firsts: Array) -> tuple[Array, Array]:
    """The runs, cut where a part ends and listed part by part, and where those of each part begin."""
    here, there, length = runs.T
    low, high = _met(firsts, here, length)
    run = np.repeat(np.arange(len(runs)), high - low)
    part = np.arange(len(run)) + (high - np.cumsum(high - low))[run]
    order = np.argsort(part, kind="stable")
    run, part = run[order], part[order]
    begin, end = np.maximum(here[run], firsts[part]), np.minimum((here + length)[run], firsts[part + 1])
    pieces = np.column_stack([begin, begin + (there - here)[run], end - begin])
    return pieces, np.searchsorted(part, np.arange(len(firsts)))


def schedule_of(leaves: Parts, kinds: Mapping[Suffix, Kind]) -> Schedule:
    table, kind_of_suffix = np.unique([kinds[suffix] for suffix in leaves.suffixes], axis=0, return_inverse=True)
    kind_of = kind_of_suffix.ravel()[leaves.suffix_of]
    low, high = _met(leaves.firsts, leaves.runs[:, 1], leaves.runs[:, 2])
    queues = np.searchsorted(np.sort(kind_of), np.arange(len(table)))
    turn, order = np.zeros((2, len(kind_of)), np.int64)
    _arrange(kind_of, leaves.starts, low, high, np.zeros_like(turn), queues, queues.copy(), turn, order)
    order = order[::-1]
    last = np.flatnonzero(np.diff(turn[order], append=-1))  # of each batch
    counts = np.diff(leaves.starts)[order]
    ends = np.cumsum(counts)
    runs = leaves.runs[np.arange(ends[-1]) + np.repeat(leaves.starts[order + 1] - ends, counts)]
    batches = np.column_stack([ends[last], last + 1, table[kind_of[order[last]]]])
    return Schedule(batches, runs.astype(np.int32), leaves.firsts[order])


@compiled
def _arrange(
    kind_of: Any, starts: Any, low: Any, high: Any, ready: Any, heads: Any, tails: Any, turn: Any, order: Any
) -> None:
    """Make the batches from the last to the first: fill in `order`, and the number of each leaf's batch in `turn`.

    A run ends in the leaves from its `low` up to its `high`. A leaf is ready once all that move to it have a batch.
    Until then its `turn` is minus the number of runs that it waits for, and next it is the turn when it became ready.
    `ready` has a queue for each kind. A full batch is taken if there is one, or else the kind that has waited longest.
    """
    for run in range(len(low)):
        for target in range(low[run], high[run]):
            turn[target] -= 1
    for leaf in range(len(turn)):
        if turn[leaf] == 0:
            ready[tails[kind_of[leaf]]] = leaf
            tails[kind_of[leaf]] += 1
    now = done = 0
    while done < len(turn):
        kind, earliest = 0, now + 1
        for other in range(len(heads)):
            if heads[other] < tails[other]:
                since = -1 if tails[other] - heads[other] >= LANES else turn[ready[heads[other]]]
                if since < earliest:
                    kind, earliest = other, since
        for _ in range(min(LANES, tails[kind] - heads[kind])):
            leaf = ready[heads[kind]]
            order[done], turn[leaf] = leaf, now
            heads[kind], done = heads[kind] + 1, done + 1
            for run in range(starts[leaf], starts[leaf + 1]):
                for target in range(low[run], high[run]):
                    turn[target] += 1
                    if turn[target] == 0:
                        turn[target], ready[tails[kind_of[target]]] = now, target
                        tails[kind_of[target]] += 1
        now += 1

"""Random games on multisets whose rules repeat a term, are last resorts or lose value. Importing this imports numba.

A rule such as `(1,) * (2 * m)` → `(2,) * m` has a move for each m, far too many to list at every turn. But they form a
chain: each takes all that the one before it takes. So the legal moves are the first few of each chain, and a binary
search counts them.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position, Repeating, Rule
from zeckproof.solve.compiling import compiled, inlined
from zeckproof.solve.counting.counts import MOST_INDICES, MOST_WINDOWS, top_index
from zeckproof.solve.counting.heaviest import Ints
from zeckproof.solve.sampling.batches import ENDLESS, Player

MOST_MOVES = 1_000_000  # in the table
MOST_TRIED = 20_000_000  # by a generous estimate, in making it

Copies = Sequence[tuple[int, int]]  # some indices, each with a number of copies


class Exchange(NamedTuple):
    """A move, on counts."""

    takes: Copies
    change: Copies
    last_resort: bool


def by_chains(game: Rewriting, start: Position) -> Player | None:
    """None if the moves are too many for a table, or if one raises the value, so that nothing bounds the counts."""
    total = game.value(start)
    top = top_index(game, total)
    if top > MOST_INDICES or sum(_ways(rule, top, 1) for rule in game.rules) > MOST_WINDOWS:
        return None
    if sum(_ways(rule, top, total) for rule in game.rules) > MOST_TRIED:
        return None
    values = {index: game.sequence(index) for index in range(1, top + 1)}
    moves = []
    for move in islice(_exchanges(game, values, total), MOST_MOVES + 1):
        if any(index > top for index, _ in move.change) or _worth(move.change, values) > 0:
            return None
        moves.append(move)
    if len(moves) > MOST_MOVES:
        return None

    firsts = [k for k, move in enumerate(moves) if k == 0 or not _continues(moves[k - 1], move)]
    ordinary = sum(not moves[k].last_resort for k in firsts)
    bounds = np.array([*firsts, len(moves)], np.int64)
    takes = _table([move.takes for move in moves])
    change = _table([move.change for move in moves])
    twin = _twins(moves)
    counts = np.bincount(np.array(start, np.int64), minlength=top + 1)

    def player(stream: Generator, limit: Ints, lengths: Ints) -> None:
        _play_chains(takes, change, twin, bounds, ordinary, counts, stream, limit, lengths)

    return player


def _ways(rule: Rule, top: int, most_copies: int) -> int:
    """How many values the rule's variables have, with indices up to `top` and counts up to `most_copies`."""
    counts = len(rule.multiples) if isinstance(rule, Repeating) else 0
    ways: int = top ** (len(rule.variables) - counts) * most_copies**counts
    return ways


def _worth(copies: Copies, values: Mapping[int, int]) -> int:
    return sum([values[index] * count for index, count in copies])


def _exchanges(game: Rewriting, values: Mapping[int, int], total: int) -> Iterator[Exchange]:
    """The moves that a position worth at most `total` could make, with the last resorts at the end."""
    most_copies = {index: total // value for index, value in values.items()}
    for rule in sorted(game.rules, key=lambda rule: rule.last_resort):
        for takes, gives in rule._exchanges(most_copies):
            if _worth(list(takes.items()), values) <= total:
                net = [(index, gives.get(index, 0) - takes.get(index, 0)) for index in sorted({*takes, *gives})]
                change = tuple((index, count) for index, count in net if count)
                yield Exchange(tuple(takes.items()), change, rule.last_resort)


def _continues(before: Exchange, move: Exchange) -> bool:
    takes = dict(move.takes)
    takes_no_less = all(takes.get(index, 0) >= count for index, count in before.takes)
    return takes_no_less and move.last_resort == before.last_resort


def _table(rows: Sequence[Copies]) -> Ints:
    """[move, place]: an index and a count. Short rows are filled with 0 copies of the unused index 0."""
    width = max(map(len, rows), default=0)
    filled = [[*row, *[(0, 0)] * (width - len(row))] for row in rows]
    return np.array(filled, np.int64).reshape(len(rows), width, 2)


def _twins(moves: Sequence[Exchange]) -> Ints:
    """For each move, the last one before it that makes the same change, or −1."""
    latest: dict[Copies, int] = {}
    twins = []
    for number, move in enumerate(moves):
        twins.append(latest.get(move.change, -1))
        latest[move.change] = number
    return np.array(twins, np.int64)


@inlined
def _is_legal(takes: Ints, counts: Ints, move: int) -> bool:
    legal = True
    for place in range(takes.shape[1]):
        legal &= counts[takes[move, place, 0]] >= takes[move, place, 1]
    return legal


@inlined
def _legal_in_chain(takes: Ints, counts: Ints, first: int, beyond: int) -> int:
    if not _is_legal(takes, counts, first):
        return 0
    legal, illegal = first, beyond
    while illegal - legal > 1:
        middle = (legal + illegal) >> 1
        if _is_legal(takes, counts, middle):
            legal = middle
        else:
            illegal = middle
    return illegal - first


@compiled
def _play_chains(
    takes: Ints,
    change: Ints,
    twin: Ints,
    bounds: Ints,
    ordinary: int,
    start: Ints,
    stream: Generator,
    limit: Ints,
    lengths: Ints,
) -> None:
    """Chain k has the moves from bounds[k] up to bounds[k + 1]. The first `ordinary` chains are no last resort."""
    legal = np.zeros(len(bounds) - 1, np.int64)
    for game in range(len(lengths)):
        counts = start.copy()
        moves = 0
        while True:
            known = 0
            for chain in range(len(legal)):
                if chain == ordinary and known:
                    break
                legal[chain] = _legal_in_chain(takes, counts, bounds[chain], bounds[chain + 1])
                known += legal[chain]
            if not known:
                break
            pick = int(stream.random() * known)
            chain = 0
            while pick >= legal[chain]:
                pick -= legal[chain]
                chain += 1
            move = bounds[chain] + pick
            earlier = twin[move]
            while earlier >= 0 and not _is_legal(takes, counts, earlier):
                earlier = twin[earlier]
            if earlier >= 0:  # the same move under another rule: draw again
                continue
            moves += 1
            if moves > limit[0]:
                lengths[game] = ENDLESS
                return
            for place in range(change.shape[1]):
                counts[change[move, place, 0]] += change[move, place, 1]
        lengths[game] = moves

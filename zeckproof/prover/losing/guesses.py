"""Guesses at the table of lost positions: the lightest positions are solved, and a formula is fitted to them."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from zeckproof.games.heaps import Heaps, Sizes
from zeckproof.kernel.terms import TRUE, Term, all_of
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover.heaps.fitting import fitted
from zeckproof.prover.heaps.fitting.classes import fitted_on_a_slice
from zeckproof.prover.heaps.measures import falling_weights
from zeckproof.prover.heaps.tables import Sample, numbers_in
from zeckproof.prover.proposals import searched_once

POSITIONS = 25_000  # that are solved, as the data
POSITIONS_ON_ONE_INDEX = 2000
MOST_MOVES = 1_000_000  # from all those positions
WEIGHTS = [(1, most) for most in (1, 2, 4, 8, 16, 64, 10**6)]


class Table(NamedTuple):
    """Of the positions that meet `region`, just those that meet `lost` are lost."""

    region: Term
    lost: Term


@searched_once
def weights_for(game: Heaps) -> list[int]:
    """A positive weight for each count, such that every move lowers the total."""
    weights = falling_weights(game, WEIGHTS)
    if weights is None:
        raise NotProved("no weight on the indices falls with every move")
    return weights


def tables(game: Heaps, sliced: bool) -> Iterator[Table]:
    """In the counts, which are the game's heaps. First for all positions, and then for each slice, the widest first."""
    sample = _lightest(game)
    for lost in fitted(game.heaps, sample, numbers_in(game)):
        yield Table(TRUE, lost)
    for limits in _slices(game.heaps) if sliced else ():
        if (on_slice := fitted_on_a_slice(game.heaps, sample, limits)) is not None:
            yield Table(all_of(game.heaps[place] <= most for place, most in limits.items()), on_slice)


def _slices(counts: Sequence[Term]) -> Iterator[dict[int, int]]:
    """In a slice a few counts, but never the first, are at most 2, 1 or 0."""
    for few in range(1, len(counts)):
        for places in combinations(range(1, len(counts)), few):
            for most in (2, 1, 0):
                yield dict.fromkeys(places, most)


def _lightest(game: Heaps) -> Sample:
    """These positions, and not those in a box, since every move from one of them leads to another."""
    import numpy as np

    weights = weights_for(game)
    wanted = POSITIONS if len(weights) > 1 else POSITIONS_ON_ONE_INDEX
    lost: dict[Sizes, bool] = {}
    by_weight = {0: {(0,) * len(weights)}}
    moves = 0
    while len(lost) < wanted and moves < MOST_MOVES:
        weight = min(by_weight)
        for counts in sorted(by_weight.pop(weight)):
            options = game.successors(counts)
            moves += len(options)
            lost[counts] = not any(lost[option] for option in options) if options else not game.misere
            for place, more in enumerate(weights):
                heavier = (*counts[:place], counts[place] + 1, *counts[place + 1 :])
                by_weight.setdefault(weight + more, set()).add(heavier)
    return Sample(np.array(list(lost)), np.array(list(lost.values())))

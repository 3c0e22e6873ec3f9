"""A quantity that every move lowers, by guessing weights and learning from the moves that they fail on.

In a game where a move takes (a, b) to (a − 1, b + 2), the weights 1, 1 fail. That move asks for w₁ > 2·w₂, and the
next guess is 3·a + b. If no weights serve, the heaps are compared one after another, as words are in a dictionary.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, permutations

from zeckproof.games.arithmetic import ONE, summed, term_of
from zeckproof.games.heaps import Heaps
from zeckproof.kernel.terms import INT, Term, all_of, implies, variable
from zeckproof.kernel.theorems import NotProved, smaller
from zeckproof.prover.heaps.models import Values, solve
from zeckproof.prover.lemmas import Lemma, lemma, unfold
from zeckproof.prover.proposals import searched_once
from zeckproof.semantics.heaps import Measure, formulas_of

WEIGHTS = [(0, 1), (0, 2), (0, 4), (-1, 1), (0, 16), (0, 1024), (-64, 64)]  # the least and the greatest, in turn
MOST_CONSTANT = 10**12
GUESSES = 24
MOST_ORDERS = 48


@searched_once
def find_measure(game: Heaps) -> Measure:
    whole = (summed(game.heaps),)
    if _failure(game, whole) is None:
        return whole
    if weights := falling_weights(game, WEIGHTS):
        return _with_least_constant(game, weights)
    for measure in islice(_by_order(game), MOST_ORDERS):
        if _failure(game, measure) is None:
            return measure
    raise NotProved("no weights on the heaps, and no order of them, fall with every move")


@cache
def falls(game: Heaps, measure: Measure) -> Lemma:
    legal = formulas_of(game).is_legal
    return lemma("every move lowers the measure", implies(legal, _is_lowered(game, measure))).by(unfold(legal), depth=0)


def _is_lowered(game: Heaps, measure: Measure) -> Term:
    return smaller([game.at(part, formulas_of(game).after) for part in measure], measure)


def _failure(game: Heaps, measure: Measure) -> Values | None:
    """A move that does not lower the measure."""
    return solve(formulas_of(game).legal_in_full & ~_is_lowered(game, measure))


def falling_weights(game: Heaps, ranges: Sequence[tuple[int, int]]) -> list[int] | None:
    """A weight for each heap, within the first of the ranges that serves, such that every move lowers the total.

    A negative weight serves only if the total stays above −MOST_CONSTANT, as where a rising heap has a bound.
    """
    weights = [variable(f"weight {place}", INT) for place in range(len(game.heaps))]
    demands: list[Term] = []
    for least, most in ranges:
        within = all_of((weight >= least) & (weight <= most) for weight in weights)
        while len(demands) <= GUESSES + len(game.kinds) and (guess := solve(within & all_of(demands))) is not None:
            guessed = [guess[weight] for weight in weights]
            move = _failure(game, _weighed(game, guessed, MOST_CONSTANT))
            if move is None:
                return guessed
            before, after = (
                summed(move.get(heap, 0) * weight for heap, weight in zip(heaps, weights, strict=True))
                for heaps in (game.heaps, formulas_of(game).after)
            )
            demands.append((after + MOST_CONSTANT >= 0) & (after < before))
    return None


def _weighed(game: Heaps, weights: Sequence[int], constant: int) -> Measure:
    return (term_of(dict(zip(game.heaps, weights, strict=True)) | {ONE: constant}),)


def _with_least_constant(game: Heaps, weights: Sequence[int]) -> Measure:
    """The total of the weights, raised just enough to stay at least 0: in a race to thirty, 30 − n."""

    def serves(constant: int) -> bool:
        return _failure(game, _weighed(game, weights, constant)) is None

    constant = 0 if min(weights) >= 0 else bisect_left(range(MOST_CONSTANT), True, key=serves)
    return _weighed(game, weights, constant)


def _by_order(game: Heaps) -> Iterator[Measure]:
    for order in permutations(game.heaps):
        yield order
        yield (summed(game.heaps), *order[:-1])

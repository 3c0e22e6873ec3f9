"""A quantity that every move lowers, by guessing weights and learning from the moves that they fail on.

In a game where a move takes (a, b) to (a − 1, b + 2), the weights 1, 1 fail. That move asks for w₁ > 2·w₂, and the
next guess is 3·a + b. If no weights serve, the heaps are compared one after another, as words are in a dictionary.
"""

from collections.abc import Iterator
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
MOST_CONSTANT = 10**6
GUESSES = 24
MOST_ORDERS = 48


@searched_once
def find_measure(game: Heaps) -> Measure:
    whole = (summed(game.heaps),)
    if _failure(game, whole) is None:
        return whole
    for measure in _by_weights(game):
        return measure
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
    legal = formulas_of(game).legal.body
    assert legal is not None
    return solve(legal & ~_is_lowered(game, measure))


def _by_weights(game: Heaps) -> Iterator[Measure]:
    weights = [variable(f"weight {place}", INT) for place in range(len(game.heaps))]
    constant = variable("constant", INT)
    demands: list[Term] = []
    ranges = list(WEIGHTS)
    for _ in range(GUESSES + len(WEIGHTS)):
        least, most = ranges[0]
        small = all_of((weight >= least) & (weight <= most) for weight in weights)
        shifted = (constant >= 0) & (constant <= (MOST_CONSTANT if least < 0 else 0))
        guess = solve(small & shifted & all_of(demands))
        if guess is None:
            ranges.pop(0)
            if not ranges:
                return
            continue
        form = {heap: guess[weight] for heap, weight in zip(game.heaps, weights, strict=True)}
        measure = (term_of(form | {ONE: guess[constant]}),)
        move = _failure(game, measure)
        if move is None:
            yield measure
            return
        before, after = (
            summed(move.get(heap, 0) * weight for heap, weight in zip(heaps, weights, strict=True)) + constant
            for heaps in (game.heaps, formulas_of(game).after)
        )
        demands.append((after >= 0) & (after < before))


def _by_order(game: Heaps) -> Iterator[Measure]:
    for order in permutations(game.heaps):
        yield order
        yield (summed(game.heaps), *order[:-1])

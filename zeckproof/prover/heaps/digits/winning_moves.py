"""Explicit winning moves, once an automaton is known to accept just the lost positions.

The number that the mover chooses is guessed from a short list of terms, such as least_term(n) in Fibonacci Nim. A few
guesses that serve every small position are then proved to serve all, with a branch for each.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, reduce
from itertools import permutations
from math import nan
from typing import Any, NamedTuple

from zeckproof.games.arithmetic import form_of, plus, term_of, tidied
from zeckproof.games.heaps import Heaps, Kind, Sizes
from zeckproof.kernel.evaluation import CALLS, evaluate_with
from zeckproof.kernel.terms import Term, any_of, free_variables, lift, substitute
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover.heaps import tables
from zeckproof.prover.heaps.budgets import digit_budget
from zeckproof.prover.heaps.digits.argument import by_digits
from zeckproof.prover.heaps.digits.proofs import DigitProver
from zeckproof.prover.heaps.digits.sentences import OnTracks
from zeckproof.prover.lemmas import Lemma
from zeckproof.prover.proposals import searched_once
from zeckproof.semantics.digit_words import least_term, nim_sum, zeckendorf_shift
from zeckproof.semantics.digits import BINARY, ZECKENDORF, Numeration
from zeckproof.semantics.heaps import Move

MOST_MOVES = 8


class WinningMoves(NamedTuple):
    moves: tuple[Move, ...]
    theorem: Lemma  # one of them wins
    nodes: int
    edges: int


class _Guess(NamedTuple):
    kind: Kind
    chosen: Mapping[Term, Term]  # a term in the heaps for the number that this kind of move mentions, if any


@searched_once
def winning_moves(game: Heaps) -> WinningMoves:
    """Raises NotProved if none are found."""
    found = by_digits(game)
    lost, numeration = found.induction.lost, found.automaton.numeration
    prover = DigitProver(numeration, digit_budget())
    moves, serving = [], []
    for kind, chosen in _guesses(game, lost, numeration):
        after = tuple(tidied(substitute(size, chosen)) for size in kind.after)
        moves.append(Move(after, tuple(chosen.get(number, lift(0)) for number in game.chosen)))
        serving.append(substitute(kind.when, chosen) & game.at(game.allowed & lost, after))
    branches = prover.branches(found.excused)
    for serves in serving:
        flat = OnTracks(serves)
        branches += prover.branches(flat.with_ties, list(flat.values), flat.witnesses_are_the_values)
    served = prover.always(branches, found.excused | any_of(serving), game.heaps)
    stated = found.induction.one_wins(moves, [served, found.why_excused])
    stated.theorem()
    return WinningMoves(tuple(moves), stated, prover.nodes, prover.edges)


def _guesses(game: Heaps, lost: Term, numeration: Numeration) -> list[_Guess]:
    """A greedy cover of the small positions that have a winning move."""
    small = _SmallPositions(game, lost)
    served: dict[frozenset[int], _Guess] = {}
    for place, kind in enumerate(game.kinds):
        for chosen in _choices(game, kind, numeration):
            served.setdefault(small.served_by(place, list(chosen.values())), _Guess(kind, chosen))
    left = set(range(len(small.positions)))
    cover: list[frozenset[int]] = []
    while left:
        best = max(served, key=lambda some: len(some & left), default=frozenset())
        if len(cover) == MOST_MOVES or not best & left:
            raise NotProved("no short list of moves serves the small positions")
        cover.append(best)
        left -= best
    for some in list(cover):
        if some <= frozenset[int]().union(*(other for other in cover if other is not some)):
            cover.remove(some)
    return [guess for some, guess in served.items() if some in cover]


def _choices(game: Heaps, kind: Kind, numeration: Numeration) -> Iterator[dict[Term, Term]]:
    """Values for the chosen number that make it, or a heap after the move, one of `_terms`."""
    numbers = game.chosen_in(kind)
    if not numbers:
        yield {}
    if len(numbers) != 1:
        return
    (number,) = numbers
    for term in _terms(game.heaps, numeration):
        for target in (*kind.after, number):
            rest = form_of(target)
            sign = rest.pop(number, 0)
            solved = term_of(plus(plus({}, form_of(term), sign), rest, -sign))
            if abs(sign) == 1 and number not in set(free_variables(solved)):
                yield {number: solved}


def _terms(heaps: Sequence[Term], numeration: Numeration) -> Iterator[Term]:
    """The plainest first."""
    linear = [*heaps, *(larger - smaller for larger, smaller in permutations(heaps, 2))]
    for term in [lift(0), *linear]:
        yield from (term, term + 1, term - 1, 1 - term)
    if numeration is BINARY and len(heaps) > 2:
        for left_out in heaps:
            others = reduce(nim_sum, [heap for heap in heaps if heap is not left_out])
            yield from (others, 1 - others)
    if numeration is ZECKENDORF:
        for term in [*linear, *(term - 1 for term in linear)]:
            shifted = zeckendorf_shift(term)
            yield from (least_term(term), shifted, shifted + 1, shifted - term)


class _SmallPositions:
    """Those that have a winning move, by their places in `positions`."""

    def __init__(self, game: Heaps, lost: Term) -> None:
        self._game = game
        self._known: dict[Any, Any] = {(): CALLS}
        is_lost = cache(lambda position: self._value(lost, position))
        self.positions: list[Sizes] = []
        self._winning: list[set[tuple[int, Sizes]]] = []  # the place of each move's kind, and the numbers chosen
        for position, _ in tables.lost_positions(game, tables.small_side(game)).listed():
            if winning := {(kind, chosen) for after, kind, chosen in game.options(*position) if is_lost(after)}:
                self.positions.append(position)
                self._winning.append(winning)

    def _value(self, term: Term, position: Sizes) -> Any:
        return evaluate_with(self._known, term, dict(zip(self._game.heaps, position, strict=True)))

    @cache
    def _column(self, part: Term) -> Any:
        """Its value at each position. No automaton reads a negative argument, so there it has none."""
        import numpy as np

        values = []
        for position in self.positions:
            is_readable = part.op != "call" or all(self._value(argument, position) >= 0 for argument in part.args)
            values.append(self._value(part, position) if is_readable else nan)
        return np.array(values, float)

    def served_by(self, kind: int, chosen: Sequence[Term]) -> frozenset[int]:
        import numpy as np

        values = np.zeros((len(self.positions), len(chosen)))
        for place, term in enumerate(chosen):
            values[:, place] = sum(coefficient * self._column(part) for part, coefficient in form_of(term).items())
        return frozenset(k for k, row in enumerate(values.tolist()) if (kind, tuple(row)) in self._winning[k])

"""Where games end: the certificates of `final-position`, and the positions that they name."""

from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from zeckproof.games.recurrence import Recurrence
from zeckproof.games.rewriting import Rewriting
from zeckproof.kernel.functions import Bool, Function, Int, Lists, define
from zeckproof.kernel.terms import Runs, Term, lift
from zeckproof.semantics.lists import length, listed, n
from zeckproof.semantics.strategies import all_moves
from zeckproof.semantics.sums import value_of


@dataclass(frozen=True)
class AtTheGreedy:
    """Every game ends at the greedy decomposition of its value."""


class AmongFew(NamedTuple):
    """The game on n ends at the greedy decomposition of its value into these indices alone."""

    indices: frozenset[int]
    modulus: int  # the value counts modulo this; 0 for exactly

    def counts(self, F: Recurrence, value: Any) -> dict[int, Any]:
        """The copies of each index, for a value that is a number or a term."""
        counts = {}
        left = value % self.modulus if self.modulus else value
        for index in sorted(self.indices, key=F, reverse=True):
            counts[index] = left // F(index) if F(index) > 1 else left
            left = left % F(index)
        return counts

    def position(self, game: Rewriting, start: Term) -> Term:
        """The final position, as a term in n."""
        F = game.sequence
        value = n if game.starts is None and F(1) == 1 else value_of(F)(start)
        counts = self.counts(F, value)
        return listed(Runs(tuple((lift(index), counts[index]) for index in sorted(counts))))


@dataclass(frozen=True)
class Confluent:
    """Any two moves from one position can be brought together again. It does not say where games end."""


Ending = AtTheGreedy | AmongFew | Confluent


@cache
def lasting(game: Rewriting, start: Term) -> Function:
    """For a start that is a term in n."""

    @define
    def lasts(n: Int, moves: Int, *, G: Lists) -> Bool:
        """Some finished game on n has just so many moves."""
        return all_moves(game).finishes(start, G) & (length(G) == moves)

    return lasts

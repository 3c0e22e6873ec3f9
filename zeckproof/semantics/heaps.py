"""The formulas of a heap game. A turn chooses the next position, and the numbers that its kind of move mentions."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from zeckproof.games.heaps import Heaps, Kind
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import BOOL, FALSE, INT, Term, all_of, any_of, implies, lift, substitute, variable

Measure = tuple[Term, ...]  # terms in the heaps, compared as words are in a dictionary


class Move(NamedTuple):
    """One move from each position, by terms in its heaps."""

    after: tuple[Term, ...]
    chosen: tuple[Term, ...]


class HeapFormulas:
    def __init__(self, game: Heaps) -> None:
        self.game = game
        self.after = tuple(variable(f"{heap.label}′", INT) for heap in game.heaps)
        self.choice = self.after + game.chosen
        some_kind = any_of(game.condition(kind) & self._leaves(kind) for kind in game.kinds)
        self.legal_in_full = game.allowed & some_kind
        about = "The primed heaps are one move from the others, when the mover chooses the numbers that come last."
        self.legal = Function("legal", game.heaps + self.choice, BOOL, lambda: self.legal_in_full, about=about)
        self.is_legal = self.legal(*self.legal.params)
        about = "The player to move has a move."
        self.can_move = Function("can_move", game.heaps, BOOL, lambda: self.is_legal, self.choice, about=about)

    def _leaves(self, kind: Kind) -> Term:
        return all_of(heap == size for heap, size in zip(self.after, kind.after, strict=True))

    def allows(self, move: Move) -> Term:
        """That the move is legal, written out."""
        return substitute(self.legal_in_full, dict(zip(self.choice, move.after + move.chosen, strict=True)))

    @cache
    def wins(self, measure: Measure) -> Function:
        """The kernel defines it only if every move lowers the measure. Its meaning does not depend on which."""
        heaps = self.game.heaps
        outright = ~self.can_move(*heaps) if self.game.misere else FALSE
        about = "The player to move can force a win: some move leaves a position from which the opponent cannot."
        if self.game.misere:
            about += " A player with no move has won."

        def text() -> Term:
            return outright | (self.is_legal & ~wins(*self.after))

        wins: Function = Function("wins", heaps, BOOL, text, self.choice, measure, about=about)
        return wins

    def lost_exactly(self, measure: Measure, lost: Term) -> Term:
        return implies(self.game.allowed, ~self.wins(measure)(*self.game.heaps) == lost)

    def one_wins(self, measure: Measure, moves: Sequence[Move]) -> Term:
        """That from a won position which has a move, one of these moves is legal and leaves a lost position."""
        game, wins = self.game, self.wins(measure)
        serves = any_of(self.legal(*game.heaps, *move.after, *move.chosen) & ~wins(*move.after) for move in moves)
        over = ~self.can_move(*game.heaps) if game.misere else FALSE
        return implies(game.allowed, ~wins(*game.heaps) | over | serves)


formulas_of = cache(HeapFormulas)


@cache
def beside_a_nim_heap(game: Heaps) -> Heaps:
    """The mover plays either in the game or on one more heap. That is lost just when the heap is the Grundy value."""
    taken = {number.label for number in game.heaps + game.chosen}
    heap, stones = (variable(_fresh(name, taken), INT) for name in "hj")
    kinds = [Kind((*kind.after, heap), kind.when) for kind in game.kinds]
    kinds.append(Kind((*game.heaps, heap - stones), stones >= 1))
    return Heaps((*game.heaps, heap), (*game.chosen, stones), tuple(kinds), game.where)


def _fresh(name: str, taken: set[str]) -> str:
    while name in taken:
        name += name[0]
    return name


class Periodic(NamedTuple):
    """A sequence from n = 0: the values in `first`, then those in `cycle` for ever. None stands for no position."""

    first: tuple[int | None, ...]
    cycle: tuple[int | None, ...]

    def shortest(self) -> "Periodic":
        """The same sequence with the least period, from the least n.

        >>> Periodic((5, 1), (0, 1, 0, 1)).shortest()
        Periodic(first=(5,), cycle=(1, 0))
        """
        first, cycle = self
        period = next(p for p in range(1, len(cycle) + 1) if cycle[p:] + cycle[:p] == cycle)
        cycle = cycle[:period]
        while first and first[-1] == cycle[-1]:
            first, cycle = first[:-1], cycle[-1:] + cycle[:-1]
        return Periodic(first, cycle)

    def takes(self, n: Term, value: int) -> Term:
        """That the sequence has this value at n ≥ 0."""
        start, period = len(self.first), len(self.cycle)
        early = any_of(n == place for place, found in enumerate(self.first) if found == value)
        residues = sorted(place % period for place, found in enumerate(self.cycle, start) if found == value)
        later = any_of(n % period == residue for residue in residues) if period > 1 else lift(bool(residues))
        has_exceptions = any(place % period in residues and found != value for place, found in enumerate(self.first))
        return early | ((n >= start) & later if has_exceptions else later)

    def graph(self, n: Term, h: Term) -> Term:
        """That h is the value at n."""
        if not self.first and len(self.cycle) > 1 and self.cycle == tuple(range(len(self.cycle))):
            return h == n % len(self.cycle)
        values = sorted({value for value in self.first + self.cycle if value is not None})
        return any_of((h == value) & self.takes(n, value) for value in values)

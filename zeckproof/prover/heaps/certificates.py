"""What the arguments about heap games hand over, and how they fail."""

from typing import NamedTuple

from zeckproof.games.heaps import Sizes
from zeckproof.kernel.terms import Term
from zeckproof.kernel.theorems import NotProved
from zeckproof.semantics.digits import Automaton
from zeckproof.semantics.heaps import Measure, Move, Periodic


class ByFormula(NamedTuple):
    measure: Measure
    lost: Term
    moves: tuple[Move, ...]  # from each other position, one of them wins


class ByAutomaton(NamedTuple):
    measure: Measure
    automaton: Automaton
    sentence: int | None  # the place in `sentences` of one that says the same
    nodes: int  # the size of the proof: sets of facts about the digits read so far
    edges: int  # and steps from one fact to another
    moves: tuple[Move, ...] = ()  # if any were found: from each other position, one of them wins


class GrundyValues(NamedTuple):
    measure: Measure
    values: Periodic


class WrongGuess(NotProved):
    """A step of the argument is false at this position. The guess is wrong there, or at a smaller one."""

    def __init__(self, position: Sizes) -> None:
        super().__init__(f"the guess fails at {position if len(position) > 1 else position[0]}")
        self.position = position

"""From a table of lost positions to the winner of the game on n, if that depends on n modulo a period."""

from collections.abc import Sequence
from typing import NamedTuple

from zeckproof.kernel.evaluation import evaluate
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover.endings import starts_among
from zeckproof.prover.lemmas import Lemma
from zeckproof.prover.losing.search import LostPositions
from zeckproof.prover.proposals import Proposal
from zeckproof.prover.starts import at_the_start, is_a_position
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.semantics.lists import P
from zeckproof.semantics.multisets import only
from zeckproof.semantics.starts import start_of

LONGEST_PERIOD = 100


class Period(NamedTuple):
    """A certificate: from `first` on, player 2 wins just when n modulo `length` is among `second_player`."""

    length: int
    first: int
    second_player: tuple[int, ...]


def propose_period(logic: Vocabulary, table: LostPositions, proved: Lemma) -> Proposal[Period]:
    """`proved` is the theorem of the table. Raises NotProved if that gives no period."""
    game, start = logic.game, start_of(logic.game)
    starts = [game.start(size) for size in range(1, 4 * LONGEST_PERIOD)]
    covered = only(table.indices)(P) & table.region
    if start is None or not all(evaluate(covered, {P: position}) for position in starts):
        raise NotProved("it is read off losing-positions, but that table does not cover every start")
    period = _least_period([evaluate(table.lost, {P: position}) for position in starts])
    hints = [
        proved(P=start),
        is_a_position(game, start)(),
        starts_among(logic, start, table.indices)(),
        at_the_start(game, start, table.lost),
    ]
    return Proposal(period, hints)


def _least_period(lost: Sequence[bool]) -> Period:
    """`lost[k]` is about n = k + 1. The least period of its second half, and the least n from which that holds."""
    for length in range(1, LONGEST_PERIOD + 1):
        breaks = [k + 1 for k in range(len(lost) - length) if lost[k] != lost[k + length]]
        first = max(breaks, default=0) + 1
        if first <= len(lost) // 2:
            residues = sorted(size % length for size in range(first, first + length) if lost[size - 1])
            return Period(length, first, tuple(residues))
    raise NotProved(f"losing-positions gives the winners no period up to {LONGEST_PERIOD}")

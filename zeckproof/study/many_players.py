"""A spec's claim that nobody wins among any p ≥ 3. If its proof fails, the solver looks for a winner."""

from functools import cached_property

from zeckproof.prover.examples import Values
from zeckproof.prover.lemmas import Lemma
from zeckproof.semantics.lists import n
from zeckproof.semantics.players import a, p
from zeckproof.solve.players import teams_of
from zeckproof.study.question import Inquiry
from zeckproof.study.small_winners import COUNTEREXAMPLES, small_winners
from zeckproof.verdicts.proofs import Proof

PLAYERS_TRIED = range(3, 7)


class NobodyWins(Proof):
    def __init__(self, inquiry: Inquiry, stated: Lemma, first: int) -> None:
        super().__init__(stated, inquiry.logic, inquiry.owners)
        self._played, self._first = inquiry.game, first

    @cached_property
    def _false_at(self) -> Values | None:
        for players in PLAYERS_TRIED:
            winners = small_winners(self._played, teams_of(players, None), COUNTEREXAMPLES, COUNTEREXAMPLES)
            for size, winner in winners.items():
                if size >= self._first and winner is not None:
                    return {n: size, p: players, a: winner}
        return None

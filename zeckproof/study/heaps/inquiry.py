"""The questions asked of one heap game, with the answers so far."""

from zeckproof.games.heaps import Heaps
from zeckproof.prover.heaps.measures import falls, find_measure
from zeckproof.prover.lemmas import Lemma
from zeckproof.semantics.heaps import formulas_of
from zeckproof.study.question import AnyInquiry
from zeckproof.verdicts.proofs import Proof


class HeapInquiry(AnyInquiry):
    game: Heaps

    def __init__(self, name: str, game: Heaps, owners: dict[Lemma, str]) -> None:
        super().__init__(name, game, owners)
        self.logic = formulas_of(game)

    def proof(self, stated: Lemma) -> Proof:
        """One that uses the measure rests on `terminates`, even if another process answers that question."""
        self.owners.setdefault(falls(self.game, find_measure(self.game)), f"{self.name}/terminates")
        return super().proof(stated)

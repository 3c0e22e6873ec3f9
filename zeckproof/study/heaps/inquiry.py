"""The questions asked of one heap game, with the answers so far."""

from zeckproof.games.heaps import Heaps
from zeckproof.prover.lemmas import Lemma
from zeckproof.semantics.heaps import formulas_of
from zeckproof.study.question import AnyInquiry


class HeapInquiry(AnyInquiry):
    game: Heaps

    def __init__(self, name: str, game: Heaps, owners: dict[Lemma, str]) -> None:
        super().__init__(name, game, owners)
        self.logic = formulas_of(game)

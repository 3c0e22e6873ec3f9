"""Whether all games from one start end alike: proved for all n if that can be done, and otherwise searched."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from zeckproof.claims.checks.endings import OneEnding
from zeckproof.claims.checks.proofs import Proof
from zeckproof.claims.findings import Check, Finding, Verdict
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover.endings import Ending, ending_of
from zeckproof.prover.lemmas import Lemma
from zeckproof.prover.vocabulary import Vocabulary

QUICK = 1500  # positions that are searched even when there is a proof


class FinalPosition(Check):
    ceiling = Verdict.CHECKED  # what a game is expected to reach: not every true statement has a proof that is found
    in_kernel = True

    def __init__(self, logic: Vocabulary, proof: Callable[[Lemma], Proof], terminates: str) -> None:
        self.logic, self._proof, self._terminates = logic, proof, terminates

    @cached_property
    def argument(self) -> tuple[Ending, list[Proof]] | str:
        """Where finished games end, and that every game is finished in the end; or why there is no proof."""
        try:
            ends, _ = self.logic.ends()
        except NotProved:
            return "the game is not proved to end"
        if isinstance(ending := ending_of(self.logic), str):
            return ending
        return ending, [self._proof(stated) for stated in (ending.general or ending.lemma, ends) if stated]

    def proofs(self) -> list[Check]:
        return [] if isinstance(self.argument, str) else list(self.argument[1])

    def run(self, deep: bool) -> Finding:
        small = OneEnding(self.logic.game, QUICK).run(deep)
        if small.verdict is Verdict.REFUTED:
            return small
        if not isinstance(self.argument, str):
            ending, proofs = self.argument
            there, ends = (proof.run(deep) for proof in proofs)
            if there.verdict is ends.verdict is Verdict.PROVED:
                return replace(
                    there,
                    detail=f"at {ending.words}",
                    depends_on=tuple(dict.fromkeys([*there.depends_on, self._terminates])),
                    data={"found": {"greedy": ending.greedy}},
                )
        return OneEnding(self.logic.game).run(deep)

"""Whether all games from one start end alike: proved for all n if that can be done, and otherwise searched."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from zeckproof.claims.checks.endings import OneEnding
from zeckproof.claims.checks.proofs import Proof
from zeckproof.claims.findings import Check, Finding, Verdict
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover.endings import Ending, ending_of
from zeckproof.prover.lemmas import Lemma
from zeckproof.prover.rejoining import by_rejoining
from zeckproof.prover.vocabulary import Vocabulary

QUICK = 1500  # positions that are searched even when there is a proof


class Argument(NamedTuple):
    words: str
    greedy: bool
    alike: Lemma  # that finished games end alike
    ends: Lemma  # that every game is finished in the end


class FinalPosition(Check):
    ceiling = Verdict.CHECKED  # what a game is expected to reach: not every true statement has a proof that is found
    in_kernel = True

    def __init__(self, logic: Vocabulary, proof: Callable[[Lemma], Proof], terminates: str) -> None:
        self.logic, self._proof, self._terminates = logic, proof, terminates

    @cached_property
    def argument(self) -> Argument | str:
        """Or why there is none."""
        try:
            ends, _ = self.logic.ends()
        except NotProved:
            return "the game is not proved to end"
        if isinstance(ending := ending_of(self.logic), Ending) and (stated := ending.general or ending.lemma):
            only = "" if ending.general else "; this is about the games on n, and no other start"
            return Argument(f"at {ending.words}{only}", ending.greedy, stated, ends)
        try:
            (stated := by_rejoining(self.logic)).theorem()
        except NotProved as error:
            return f"{ending}; {error}"
        return Argument("since any two moves from one position can be brought together again", False, stated, ends)

    def proofs(self) -> list[Check]:
        return [] if isinstance(self.argument, str) else list(map(self._proof, self.argument[2:]))

    def run(self, deep: bool) -> Finding:
        small = OneEnding(self.logic.game, QUICK).run(deep)
        if small.verdict is Verdict.REFUTED:
            return small
        if not isinstance(self.argument, str):
            alike, ends = (proof.run(deep) for proof in self.proofs())
            if alike.verdict is ends.verdict is Verdict.PROVED:
                return replace(
                    alike,
                    detail=self.argument.words,
                    depends_on=tuple(dict.fromkeys([*alike.depends_on, self._terminates])),
                    data={"found": {"greedy": self.argument.greedy}},
                )
        return OneEnding(self.logic.game).run(deep)

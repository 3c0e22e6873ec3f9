"""A theorem names a strategy, but is about the strategy that had the name when the theorem was stated."""

from dataclasses import replace

from zeckproof.games.strategies import Strategy
from zeckproof.kernel.functions import functions_in, with_all_they_use
from zeckproof.semantics.strategies import moves_under
from zeckproof.verdicts.findings import Check, Finding, Verdict
from zeckproof.verdicts.judging import Claim
from zeckproof.verdicts.proofs import Proof


class Outdated(Check):
    ceiling = Verdict.PROVED

    def __init__(self, strategy: str) -> None:
        self.strategy = strategy

    def run(self, deep: bool) -> Finding:
        why = f"it is about strategy {self.strategy!r}, which has since been changed: run the claim's cell again"
        return Finding(Verdict.UNKNOWN, (), why)


def without(strategy: Strategy, claim: Claim) -> Claim:
    """The claim once this strategy has been replaced."""
    statements = [check.lemma.statement for check in claim.by if isinstance(check, Proof)]
    used = [f for statement in statements for f in with_all_they_use(functions_in(statement))]
    if used and (old := moves_under(strategy)) and {old.move, old.can_move, old.next} & set(used):
        return replace(claim, by=(Outdated(strategy.name),), support=())
    return claim

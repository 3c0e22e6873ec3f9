"""That every rule applies somewhere."""

from zeckproof.claims.findings import Check, Finding, Verdict
from zeckproof.games.rewriting import Rewriting
from zeckproof.kernel.notation import show
from zeckproof.prover.examples import is_contradictory, windows_of


class GuardsCanHold(Check):
    """Anything at all can be proved about a rule that never applies."""

    ceiling = Verdict.PROVED

    def __init__(self, game: Rewriting) -> None:
        self.game = game

    def run(self, deep: bool) -> Finding:
        examples = {rule.name: next(windows_of(rule), None) for rule in self.game.rules}
        for rule in self.game.rules:
            if examples[rule.name] is None:
                why = "can never hold" if is_contradictory(rule.condition) else "was not seen to hold"
                detail = f"contradictory hypotheses: the guard of rule {rule.name!r} {why}: {show(rule.condition)}"
                return Finding(Verdict.UNKNOWN, ("z3",), detail)
        return Finding(Verdict.PROVED, (), data={"guards_hold_at": {k: list(w or ()) for k, w in examples.items()}})

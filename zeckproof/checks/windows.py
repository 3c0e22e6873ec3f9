"""Windows that a rule applies to, and the check that every rule has one."""

from collections.abc import Iterator

from zeckproof.checks.findings import Check, Finding, Verdict
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position, Rule
from zeckproof.logic import models
from zeckproof.terms.notation import show


def windows_of(rule: Rule) -> Iterator[Position]:
    """The obvious ones, or else one that z3 finds."""
    found = False
    for window in rule.telling_windows():
        found = True
        yield window
    if not found and (values := models.find(rule.condition)) is not None:
        window = rule.window([values.get(v, 1) for v in rule.variables])
        if rule.rewrite(window) is not None:
            yield window


class GuardsCanHold(Check):
    """Anything at all can be proved about a rule that never applies."""

    ceiling = Verdict.PROVED

    def __init__(self, game: Rewriting) -> None:
        self.game = game

    def run(self, deep: bool) -> Finding:
        examples = {rule.name: next(windows_of(rule), None) for rule in self.game.rules}
        for rule in self.game.rules:
            if examples[rule.name] is None:
                why = "can never hold" if models.is_contradictory(rule.condition) else "was not seen to hold"
                detail = f"contradictory hypotheses: the guard of rule {rule.name!r} {why}: {show(rule.condition)}"
                return Finding(Verdict.UNKNOWN, ("z3",), detail)
        return Finding(Verdict.PROVED, (), data={"guards_hold_at": {k: list(w or ()) for k, w in examples.items()}})

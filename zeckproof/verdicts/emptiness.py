"""That a proved statement says something. Anything at all can be proved from a premise that nothing meets.

These places are looked at, and no others:

- The outer premises: a in `implies(a, b)`, also in a chain or a conjunction of these. Values that meet them must be
  found.
- A premise further in: under `|` or `if_`, or written `~a | b`, `~(a & ~b)` or `if_(a, b, True)`. It fails if z3, or
  the claim's own proof, shows that it contradicts what holds at that place.
- The premises in a definition that the conclusion calls, if it does not recurse. They fail if all of them do so.
- A premise in any definition that the claim uses. It fails if z3 shows it contradictory, whatever the arguments.
- A conclusion that is just `true` by the time it is a formula, as `lift(2) + 2 == 4` is.
- A rule whose moves the claim mentions. It must be seen to apply somewhere.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position, Rule
from zeckproof.kernel.functions import Function, functions_in, with_all_they_use
from zeckproof.kernel.terms import BOOL, TRUE, Term, all_of, any_of, negation, substitute
from zeckproof.notation.formulas import show
from zeckproof.prover.examples import is_contradictory, windows_of
from zeckproof.semantics.strategies import rules_of
from zeckproof.verdicts.findings import Check, Finding, Verdict


@cache
def _example(rule: Rule) -> Position | None:
    return next(windows_of(rule), None)


def dead_rule(rules: Sequence[Rule]) -> str | None:
    for rule in rules:
        if _example(rule) is None:
            why = "can never hold" if is_contradictory(rule.condition) else "was not seen to hold"
            return f"contradictory hypotheses: the guard of rule {rule.name!r} {why}: {show(rule.condition)}"
    return None


class GuardsCanHold(Check):
    ceiling = Verdict.PROVED

    def __init__(self, game: Rewriting) -> None:
        self.game = game

    def run(self, deep: bool) -> Finding:
        if why := dead_rule(self.game.rules):
            return Finding(Verdict.UNKNOWN, ("z3",), why)
        game = self.game
        examples = {rule.name: list(_example(rule) or ()) for rule in self.game.rules}
        for rule in game.rules:
            if rule.last_resort:
                # More terms only give the ordinary rules more to do, so it is enough to try the left side alone.
                free = (w for w in windows_of(rule) if any(move.rule is rule for move in game.moves(game.position(w))))
                if (window := next(free, None)) is None:
                    why = f"rule {rule.name!r} was not seen to apply: an ordinary rule applies to its own left side"
                    return Finding(Verdict.UNKNOWN, ("search",), why)
                examples[rule.name] = list(window)
        return Finding(Verdict.PROVED, (), data={"guards_hold_at": examples})


def why_empty(statement: Term, can_hold: Callable[[Term], bool], cannot_hold: Callable[[Term], bool]) -> str | None:
    """Why a true statement may say nothing, given a search for an example of a premise, and one for a disproof."""
    used = with_all_they_use(functions_in(statement))
    if why := dead_rule([rule for function in used for rule in rules_of(function)]):
        return why
    outer = list(_outer(statement, TRUE))
    for premise, conclusion in outer:
        if _is_true(conclusion):
            return "its conclusion is just `true`: Python or plain arithmetic decided it before it became a formula"
        if premise is not TRUE and not can_hold(premise):
            why = "contradictory hypotheses" if cannot_hold(premise) else "found nothing that meets"
            return f"{why}: {show(premise)}"
    for premise, conclusion in outer:
        inner = [condition for condition, _ in _conclusions(conclusion, premise, None) if condition is not None]
        opened = [condition for condition, _ in _conclusions(conclusion, premise, None, opening=True)]
        conditions = [condition for condition in opened if condition is not None]
        if len(conditions) == len(opened):
            inner.append(any_of(conditions))
        for condition in dict.fromkeys(inner):
            if not can_hold(condition) and cannot_hold(condition):
                return f"contradictory hypotheses: {show(condition)}"
    return next(filter(None, map(_idle_premise, used)), None)


@cache
def _idle_premise(function: Function) -> str | None:
    """A definition serves many calls, so its premises are judged for any arguments."""
    if function.body is not None and function.sort == BOOL and not rules_of(function):
        for condition, _ in _conclusions(function.body, TRUE, None):
            if condition is not None and is_contradictory(condition):
                return f"contradictory hypotheses in the definition of {function.name}: {show(condition)}"
    return None


def _is_true(formula: Term) -> bool:
    """Whether nothing is left of it but `true`, or calls of functions that are defined as that."""
    return all(
        part is TRUE
        or (part.op == "call" and (f := part.label).body is not None and f not in f.uses and _is_true(f.body))
        for _, part in _conclusions(formula, TRUE, None)
    )


def _outer(formula: Term, known: Term) -> Iterator[tuple[Term, Term]]:
    """The statement as a list of "premise ⇒ conclusion"."""
    if formula.op == "=>":
        yield from _outer(formula.args[1], known & formula.args[0])
    elif formula.op == "and":
        for part in formula.args:
            yield from _outer(part, known)
    else:
        yield known, formula


def _conclusions(
    formula: Term, known: Term, premise: Term | None, *, opening: bool = False
) -> Iterator[tuple[Term | None, Term]]:
    """Each innermost part that the formula asserts, after all that must hold for its nearest premise to be met.

    With `opening`, this looks into the definitions that do not recurse.
    """
    parts: list[tuple[Term, Term, bool]]  # each with what it is asserted under, and whether that is a premise
    match formula.op, formula.args:
        case "=>", (given, conclusion):
            parts = [(conclusion, given, True)]
        case "and", _:
            parts = [(part, TRUE, False) for part in formula.args]
        case "or", _:
            last = max(reversed(formula.args), key=lambda part: (part.op != "not", part.op in ("=>", "and", "ite")))
            others = [part for part in formula.args if part is not last]
            parts = [(last, all_of(map(negation, others)), any(part.op == "not" for part in others))]
        case "ite", (condition, then, otherwise):
            parts = [(then, condition, otherwise is TRUE), (otherwise, ~condition, then is TRUE)]
        case "=", (left, right) if left.sort == BOOL and (left is TRUE or right is TRUE):
            parts = [(right if left is TRUE else left, TRUE, False)]
        case "not", (inner,) if inner.op in ("and", "or", "not"):
            parts = [(negation(inner), TRUE, False)]
        case "call", _ if opening and (f := formula.label).body is not None and not f.some and f not in f.uses:
            parts = [(substitute(f.body, f.at(formula.args)), TRUE, False)]
        case _:
            yield premise, formula
            return
    for part, under, is_premise in parts:
        if part is not TRUE or len(parts) == 1:
            yield from _conclusions(part, known & under, known & under if is_premise else premise, opening=opening)

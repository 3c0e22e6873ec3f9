"""One equation: proved within the fragment, tested outside it, and refuted only by values that are certain."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice
from typing import Any

import sympy

from zeckproof.evidence.algebra.forms import Outside
from zeckproof.evidence.algebra.fragment import Fragment
from zeckproof.evidence.algebra.samples import SEED, Values, allowed, at_in_words, samples
from zeckproof.evidence.algebra.sides import Equation
from zeckproof.evidence.algebra.values import Evaluation, Unavailable, Undefined, written
from zeckproof.notation.formulas import show
from zeckproof.prover import examples
from zeckproof.prover.lemmas import Lemma
from zeckproof.verdicts.findings import Finding, Step, Verdict


def _samples(equation: Equation) -> Iterator[Values]:
    both = sympy.Tuple(equation.left, equation.right)
    return samples(both.free_symbols, both.atoms(sympy.Rational))


def settle(equation: Equation) -> tuple[Finding, list[Lemma]]:
    """The finding on one equation, and the side conditions that the kernel proved for it."""

    trial = _Trial(equation)
    if failure := trial.on(_samples(equation)):
        return failure, []
    fragment = Fragment(equation.left, equation.right)
    try:
        fragment.prove()
    except Outside as why:
        # Where the kernel failed is a good place to look for a counterexample.
        found = {} if fragment.doubt is None else examples.find(fragment.doubt) or {}
        terms = {x: fragment.terms.get(generator) for x, generator in fragment.symbols.items()}
        known = {x: Fraction(found[term]) for x, term in terms.items() if term is not None and term in found}
        suspects = [values | known for values in islice(_samples(equation), 3)]
        return trial.on(suspects if known else ()) or trial.without_proof(str(why)), []
    steps = [Step(shown.name, show(shown.statement), "inference") for shown in fragment.lemmas]
    steps.append(Step(equation.name, str(equation), "sympy"))
    return Finding(Verdict.PROVED, ("sympy",), steps=tuple(steps)), fragment.lemmas


class _Trial:
    """Both sides of an equation, evaluated at values of its variables."""

    def __init__(self, equation: Equation) -> None:
        self.equation = equation
        self.agreed = 0  # samples
        self.rough = False  # whether some of those were only estimates
        self.obstacle = "no sample meets the assumptions"

    def _finding(self, verdict: Verdict, detail: str, **more: Any) -> Finding:
        return Finding(verdict, ("sympy",), f"{self.equation.name}: {detail}", formula=str(self.equation), **more)

    def on(self, tried: Iterable[Values]) -> Finding | None:
        """What is wrong at the first sample that shows something wrong. A refutation comes before a doubt."""
        failures = []
        for values in tried:
            if allowed(values) and (failure := self._at(values)):
                if failure.verdict is Verdict.REFUTED:
                    return failure
                failures.append(failure)
        return failures[0] if failures else None

    def _at(self, values: Values) -> Finding | None:

        evaluation = Evaluation()
        sides = {}
        undefined = {}
        where = at_in_words(values)
        try:
            for side in ("left", "right"):
                try:
                    sides[side] = evaluation.value(getattr(self.equation, side), values)
                except Undefined as why:
                    undefined[side] = why
            if not sides:
                raise Unavailable(f"neither side has a value: {undefined['left']}")
            for side, reason in undefined.items():
                advice = ". Narrow the symbols, as in Symbol('n', integer=True, positive=True)" if values else ""
                return self._finding(Verdict.UNKNOWN, f"the {side} side has no value{where}: {reason}{advice}")
            agree = evaluation.agree(*sides.values())
        except Unavailable as why:
            self.obstacle = str(why)
            return None
        if agree:
            self.agreed = self.agreed + 1
            self.rough = self.rough or evaluation.rough
            return None
        shown = {side: written(value) for side, value in sides.items()}
        if evaluation.rough or not self.equation.stated:
            what = "is estimated to fail" if evaluation.rough else "is false"
            return self._finding(Verdict.UNKNOWN, f"{self.equation} {what}{where}: {' against '.join(shown.values())}")
        found = {str(x): int(y) if y.denominator == 1 else str(y) for x, y in values.items()}
        return self._finding(Verdict.REFUTED, f"{self.equation} is false{where}", counterexample=found | shown)

    def without_proof(self, why: str) -> Finding:
        if not self.agreed:
            return self._finding(Verdict.UNKNOWN, f"not proved, since {why}; and not tested, since {self.obstacle}")
        how = "estimates of the sides agree" if self.rough else "the sides agree"
        step = Step(self.equation.name, str(self.equation), "tested")
        detail = f"{how}, but it is not proved, since {why}"
        return self._finding(Verdict.TESTED, detail, samples=self.agreed, seed=SEED, steps=(step,))

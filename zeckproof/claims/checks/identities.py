"""Identities: proved within a fragment, tested outside it, and refuted only by values that are certain."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import islice, product
from typing import TYPE_CHECKING, Any

from zeckproof.claims import formulas
from zeckproof.claims.checks.proofs import Proof
from zeckproof.claims.checks.symbolic import to_sympy
from zeckproof.claims.findings import Check, Finding, Step, Trust, Verdict
from zeckproof.claims.running import run_check
from zeckproof.errors import SpecError
from zeckproof.kernel.closures import steady
from zeckproof.kernel.notation import show
from zeckproof.kernel.terms import Term
from zeckproof.prover import examples
from zeckproof.prover.lemmas import Lemma

if TYPE_CHECKING:
    from zeckproof.claims.algebra.sides import Equation

SMALL = [*map(Fraction, (0, 1, 2, 3, 4, 5, 8, -1, -2)), Fraction(1, 2)]
LARGER = [*map(Fraction, (6, 7, 12, 31, 100, 1009, -3, -7, -100)), Fraction(-1, 2), Fraction(-7, 3), Fraction(22, 7)]
SAMPLES, SEED = 60, 0  # small values in order, and as many again at random

Values = dict[Any, Fraction]


class Algebra(Check):
    def __init__(self, equations: Callable[..., Any], terms: Sequence[Term] = ()) -> None:
        self.equations, self.terms = equations, terms
        self._verdict: Verdict | None = None
        self._lemmas: list[Lemma] = []

    @cached_property
    def ceiling(self) -> Verdict:  # type: ignore[override]
        """Outside the fragment `tested` is the best there is, so it is what a claim expects by default."""
        verdict = self._verdict or run_check(self, deep=False).verdict
        return Verdict.TESTED if verdict is Verdict.TESTED else Verdict.PROVED

    def proofs(self) -> list[Check]:
        if self._verdict is None:
            run_check(self, deep=False)
        return [Proof(shown) for shown in self._lemmas]

    def run(self, deep: bool) -> Finding:
        from zeckproof.claims.algebra.sides import equations_of

        self._verdict, self._lemmas = Verdict.UNKNOWN, []
        given = to_sympy(*self.terms)
        steps = [
            Step("read from the statement", show(term), "sympy")
            for term, expression in zip(self.terms, given, strict=True)
            if not expression.is_Symbol
        ]
        equations = equations_of(lambda: self.equations(*given))
        findings, lemmas = zip(*map(_settle, equations), strict=True)
        worst: Finding = max(findings, key=lambda finding: finding.verdict.weakness)
        self._verdict = worst.verdict
        if not worst.verdict.supports:
            return worst
        self._lemmas = [shown for some in lemmas for shown in some]
        trusts: tuple[Trust, ...] = ("kernel", "sympy") if self._lemmas else ("sympy",)
        return replace(
            worst,
            engines=("z3", "cvc5") * bool(self._lemmas) + ("sympy",),
            detail="; ".join(finding.detail for finding in findings if finding.detail),
            formula="; ".join(map(str, equations)),
            written=formulas.identities(equations),
            steps=(*steps, *(step for finding in findings for step in finding.steps)),
            trusts=trusts if worst.verdict is Verdict.PROVED else (),
        )


def _settle(equation: "Equation") -> tuple[Finding, list[Lemma]]:
    from zeckproof.claims.algebra.forms import Outside
    from zeckproof.claims.algebra.fragment import Fragment

    trial = _Trial(equation)
    if failure := trial.on(_samples(equation)):
        return failure, []
    fragment = Fragment(equation.left, equation.right)
    try:
        fragment.prove()
    except Outside as why:
        # Where the kernel failed is a good place to look for a counterexample.
        found = {} if fragment.doubt is None else examples.find(fragment.doubt) or {}
        known = {x: found[term] for x, g in fragment.symbols.items() if (term := fragment.terms.get(g)) in found}
        suspects = [values | {x: Fraction(y) for x, y in known.items()} for values in islice(_samples(equation), 3)]
        return trial.on(suspects if known else ()) or trial.without_proof(str(why)), []
    steps = [Step(shown.name, show(shown.statement), "inference") for shown in fragment.lemmas]
    steps.append(Step(equation.name, str(equation), "sympy"))
    return Finding(Verdict.PROVED, ("sympy",), steps=tuple(steps)), fragment.lemmas


class _Trial:
    """Both sides of an equation, evaluated at values of its variables."""

    def __init__(self, equation: "Equation") -> None:
        self.equation, self.agreed, self.obstacle, self.rough = equation, 0, "no sample meets the assumptions", False

    def _finding(self, verdict: Verdict, detail: str, **more: Any) -> Finding:
        return Finding(verdict, ("sympy",), f"{self.equation.name}: {detail}", formula=str(self.equation), **more)

    def on(self, samples: Iterable[Values]) -> Finding | None:
        """What is wrong at the first sample that shows something wrong. A refutation comes before a doubt."""
        failures = []
        for values in samples:
            if _allowed(values) and (failure := self._at(values)):
                if failure.verdict is Verdict.REFUTED:
                    return failure
                failures.append(failure)
        return failures[0] if failures else None

    def _at(self, values: Values) -> Finding | None:
        from zeckproof.claims.algebra.values import Evaluation, Unavailable, Undefined, written

        evaluation, sides, undefined = Evaluation(), {}, {}
        where = (" at " if values else "") + ", ".join(f"{x} = {y}" for x, y in values.items())
        try:
            for side in ("left", "right"):
                try:
                    sides[side] = evaluation.value(getattr(self.equation, side), values)
                except Undefined as why:
                    undefined[side] = why
            if not sides:
                raise Unavailable(f"neither side has a value: {undefined['left']}")
            for side, reason in undefined.items():
                advice = ". Narrow the symbols, as in Symbol('n', integer=True, positive=True)" * bool(values)
                return self._finding(Verdict.UNKNOWN, f"the {side} side has no value{where}: {reason}{advice}")
            agree = evaluation.agree(*sides.values())
        except Unavailable as why:
            self.obstacle = str(why)
            return None
        if agree:
            self.agreed, self.rough = self.agreed + 1, self.rough or evaluation.rough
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


def _allowed(values: Values) -> bool:
    """Whether the values agree with what was assumed of their variables."""
    import sympy

    numbers = {x: sympy.Rational(y.numerator, y.denominator) for x, y in values.items()}
    return all(getattr(y, f"is_{k}", None) == v for x, y in numbers.items() for k, v in x.assumptions0.items())


def _samples(equation: "Equation") -> Iterator[Values]:
    import sympy

    both = sympy.Tuple(equation.left, equation.right)
    unknowns = sorted(both.free_symbols, key=str)
    # An identity often changes its nature next to a number that it mentions.
    near = {Fraction(x + d) for c in both.atoms(sympy.Rational) for x in (c.p, -c.p, c.q) for d in (-2, -1, 0, 1, 2)}
    small, every = (
        [[y for y in dict.fromkeys(numbers) if _allowed({x: y})] for x in unknowns]
        for numbers in (SMALL, [*SMALL, *LARGER, *sorted(near, key=lambda y: (abs(y), y))])
    )
    rows = list(islice(product(*small), SAMPLES))
    if all(every):
        rng = random.Random(SEED)
        rows += product(*every) if len(every) == 1 else [tuple(map(rng.choice, every)) for _ in range(SAMPLES)]
    for row in dict.fromkeys(rows):
        yield dict(zip(unknowns, row, strict=True))


def algebra(equations: Callable[..., Any], *, of: Term | Sequence[Term] = ()) -> Check:
    """`equations` returns two sympy expressions that should be equal, or yields (name, left, right) triples.

    It is called with each term in `of` as a sympy expression, so that it can work on the very expression that a
    lemma states. Defined functions arrive as undefined sympy functions of the same name.
    """
    terms = tuple(of) if isinstance(of, list | tuple) else (of,)
    for term in terms:
        if not isinstance(term, Term):
            raise SpecError(f"of= takes a term or a list of terms, such as a lemma's statement, not {term!r}")
    return Algebra(steady(equations), terms)

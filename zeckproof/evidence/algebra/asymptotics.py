"""From a proved inequality to its form up to O(n).

The kernel has no logarithm. A bound mentions instead an index m, and `logarithm` shows that m = log n + O(1).
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property
from typing import Any, NamedTuple

from zeckproof.errors import SpecError
from zeckproof.evidence.algebra.symbolic import to_sympy
from zeckproof.kernel.functions import functions_in
from zeckproof.kernel.terms import (
    INT,
    REAL,
    Like,
    Term,
    all_of,
    free_variables,
    implies,
    lift,
    split_offset,
    substitute,
    subterms,
)
from zeckproof.kernel.theorems import NotProved, confirm
from zeckproof.notation.definitions import definitions, written_statement
from zeckproof.notation.formulas import big_o, logarithm_named, marked_text, show
from zeckproof.notation.words import separated
from zeckproof.prover.lemmas import Lemma, lemma
from zeckproof.verdicts.findings import Check, Finding, Step, Verdict
from zeckproof.verdicts.proofs import Proof

LARGE = 10**9  # a premise that holds from here on holds for all large n


class Refused(Exception):
    """Why a lemma does not give the form asked for. The form may still be true."""


class Inequality(NamedTuple):
    premises: frozenset[Term]
    low: Term
    high: Term


def _conclusions(statement: Term, known: frozenset[Term] = frozenset()) -> Iterator[tuple[frozenset[Term], Term]]:
    """Each thing that the statement asserts, with its premises."""
    if statement.op == "=>":
        premise, conclusion = statement.args
        yield from _conclusions(conclusion, known | set(premise.args if premise.op == "and" else [premise]))
    elif statement.op == "and":
        for part in statement.args:
            yield from _conclusions(part, known)
    else:
        yield known, statement


def _inequalities(statement: Term) -> Iterator[Inequality]:
    for premises, said in _conclusions(statement):
        if said.op in ("<", "<=", "=") and said.args[0].sort in (INT, REAL):
            low, high = (side.args[0] if side.op == "to_real" else side for side in said.args)
            yield Inequality(premises, low, high)
            if said.op == "=":
                yield Inequality(premises, high, low)


@cache
def _eventually(n: Term, condition: Term) -> Lemma | None:
    """The lemma that a condition on n alone holds for all large n, if the kernel proves it."""
    if functions_in(condition) or set(free_variables(condition)) - {n}:
        return None
    stated = lemma("a premise holds for all large n", implies(n >= LARGE, condition))
    try:
        confirm(stated.statement, stated.theorem(), ())
    except NotProved:
        return None
    return stated


class _Reading(NamedTuple):
    formula: str
    lemmas: list[Lemma]
    shown: Term  # the formula, for reports to typeset


class _FromLemmas(Check):
    """A formula that follows from lemmas by a step which the kernel cannot state."""

    ceiling = Verdict.PROVED
    in_kernel = True
    step: Step
    label: str  # of the formula, in a report

    def read(self) -> _Reading:
        raise NotImplementedError

    def proofs(self) -> list[Check]:
        try:
            return [Proof(used) for used in self.read().lemmas]
        except Refused:
            return []

    def run(self, deep: bool) -> Finding:
        try:
            formula, lemmas, shown = self.read()
        except Refused as why:
            return Finding(Verdict.UNKNOWN, (), str(why))
        steps, depends_on = [], list[str]()
        for used in dict.fromkeys(lemmas):
            finding = Proof(used).run(deep)
            if finding.verdict is not Verdict.PROVED:
                detail = f"it needs “{used.name}”: {finding.detail}"
                return Finding(Verdict.UNKNOWN, finding.engines, detail, formula=formula)
            depends_on += [*finding.depends_on, *filter(None, [used.claim])]
            rule = used.theorem().derivation.rule
            steps.append(Step(used.name, show(used.statement), rule, marked_text(used.statement)))
        return Finding(
            Verdict.PROVED,
            ("z3", "cvc5", "sympy"),
            formula=formula,
            steps=(*steps, replace(self.step, statement=formula, written=marked_text(shown))),
            depends_on=tuple(dict.fromkeys(depends_on)),
            trusts=("kernel", "sympy"),
            written=written_statement(f"{self.label}, from “{lemmas[0].name}”", shown),
            definitions=definitions([shown, *(used.statement for used in lemmas)]),
        )


class Logarithm(_FromLemmas):
    step = Step("take logarithms", "", "asymptotics")
    label = "in logarithms"

    def __init__(self, between: Lemma, base: Term, exists: Lemma) -> None:
        self.between, self.base, self.exists = between, base, exists
        said = list(_inequalities(between.statement))
        pairs = [
            (a, b)
            for a in said
            for b in said
            if a.high is b.low and a.high.op == "var" and a.premises == b.premises
            if a.low.op == b.high.op == "call" and a.low.label is b.high.label and len(a.low.args) == 1
        ]
        for below, above in pairs:
            m, least = split_offset(below.low.args[0])
            same, most = split_offset(above.high.args[0])
            if m is same and m.op == "var" and m.sort == below.high.sort == INT and m is not below.high:
                self.n = below.high
                self.m = m
                self.premises = below.premises
                self.power = below.low.label
                self.offsets = least, most
                return
        raise SpecError(f"lemma {between.name!r} must put n between two powers, as in power(m) ≤ n < power(m + 1)")

    @cached_property
    def name(self) -> str:
        (base,) = to_sympy(self.base)
        golden = (base**2 - base - 1).expand() == 0
        return "log_φ" if golden else f"log_{base}" if base.is_Integer else f"log_({show(self.base)})"

    @cached_property
    def _powers(self) -> list[Lemma]:
        m, power = self.m, self.power
        given = [p for p in subterms(self.between.statement) if p in self.premises]
        exponents = lemma("no exponent is negative", implies(all_of(given), m + min(self.offsets) >= 0))
        exponents.examples = self.between.examples  # it has the same premises
        return [
            lemma("the powers start at 1, and the base is above 1", (power(0) == 1) & (self.base > 1)),
            lemma("each power is the base times the last", implies(m >= 0, power(m + 1) == self.base * power(m))),
            exponents,
        ]

    def read(self) -> _Reading:
        n, m, (least, most) = self.n, self.m, self.offsets
        if set(free_variables(*self.premises)) - {n, m}:
            raise Refused(f"the premises of “{self.between.name}” may mention only {n} and {m}")
        said = list(_conclusions(self.exists.statement))
        given = all_of(p for p in subterms(self.exists.statement) if any(p in known for known, _ in said))
        indices = [t for t in subterms(self.exists.statement) if t.sort == INT]
        fits = any({substitute(p, {m: t}) for p in self.premises} <= {c for _, c in said} for t in indices)
        if not fits or not (large := _eventually(n, given & (n >= 1))):
            raise Refused(f"“{self.exists.name}” does not give every large {n} an {m} for “{self.between.name}”")
        formula = f"{show(m + least)} ≤ {self.name} {n} ≤ {show(m + most)}"
        premises = [p for p in subterms(self.between.statement) if p in self.premises]
        log = logarithm_named(self.name)(n)
        shown = implies(all_of(premises), (m + least <= log) & (log <= m + most))
        lemmas = [self.between, self.exists, large, *self._powers]
        return _Reading(f"{' ∧ '.join(map(show, premises))} ⇒ {formula}", lemmas, shown)


class Asymptotic(_FromLemmas):
    step = Step("drop what is O(n)", "", "asymptotics")
    label = "the asymptotic form"

    def __init__(self, proved: Lemma, form: Term, n: Term, log: Logarithm | None) -> None:
        self.proved = proved
        self.form = form
        self.n = n
        self.log = log
        claimed = list(_inequalities(form))
        if len(claimed) != 1 or len(list(_conclusions(form))) != 1:
            raise SpecError("the form is one inequality, with any premises: implies(..., length(G) <= n**2 / 2)")
        (self.claimed,) = claimed

    def read(self) -> _Reading:
        said = list(_inequalities(self.proved.statement))
        _, low, high = self.claimed
        refusal = Refused(f"“{self.proved.name}” bounds neither {show(low)} nor {show(high)}")
        if any(s.low is high or s.high is low for s in said):
            refusal = Refused(f"“{self.proved.name}” is a bound in the other direction")
        readings = [(s.premises, low, "≤", s.high, high) for s in said if s.low is low]
        readings += [(s.premises, high, "≥", s.low, low) for s in said if s.high is high]
        for reading in readings:
            try:
                return self._follows(*reading)
            except Refused as why:
                refusal = why
        raise refusal

    def _follows(self, premises: frozenset[Term], term: Term, way: str, bound: Term, form: Term) -> _Reading:
        n, log, stated = self.n, self.log, self.claimed.premises
        lemmas = [self.proved, *(log.read().lemmas if log else ())]
        if log and not log.premises <= premises:
            raise Refused(f"“{self.proved.name}” lacks the premises that make {log.m} a logarithm")
        if log and log.m in set(free_variables(term, *stated)):
            raise Refused(f"{log.m} stands for a logarithm, so only the bound may mention it")
        for premise in (p for p in subterms(self.proved.statement) if p in premises - stated):
            if not (log and premise in log.premises):
                if not (large := _eventually(n, premise)):
                    raise Refused(f"“{self.proved.name}” needs {show(premise)}: make that a premise of the form")
                lemmas.append(large)
        ordered = [p for p in subterms(self.form) if p in stated]
        if _eventually(n, ~all_of(p for p in ordered if set(free_variables(p)) <= {n} and not functions_in(p))):
            raise Refused(f"no large {n} meets the premises, so O({n}) says nothing")
        found, wanted = self._leading(bound), self._leading(form)
        if not _same(found, wanted):
            raise Refused(
                f"“{self.proved.name}” gives {show(term)} {way} {self._written(found)}, not {self._written(wanted)}"
            )
        given = " ∧ ".join(f"({show(p)})" if p.op in ("or", "=>", "ite") else show(p) for p in ordered)
        limit = substitute(form, {log.m: logarithm_named(log.name)(n)} if log else {}) + big_o(n)
        shown = term <= limit if way == "≤" else term >= limit
        formula = separated([given, f"{show(term)} {way} {self._written(found)}"], " ⇒ ")
        return _Reading(formula, lemmas, implies(all_of(ordered), shown) if ordered else shown)

    def _leading(self, bound: Term) -> dict[tuple[int, int], Any]:
        """The coefficient of each nᵃ·(log n)ᵇ that is not O(n). What is left of the bound is O(n)."""
        import sympy

        size, logarithm = sympy.Dummy(), sympy.Dummy()
        bounded: list[Any] = []  # each stands for something that is O(1)

        def error() -> Any:
            bounded.append(sympy.Dummy())
            return bounded[-1]

        def read(term: Term) -> Any:
            if term is self.n:
                return size
            if self.log and term is self.log.m:
                return logarithm + error()
            if term.op in ("+", "-", "*"):
                a, b = map(read, term.args)
                return a * b if term.op == "*" else a + b if term.op == "+" else a - b
            if term.op == "to_real":
                return read(term.args[0])
            if term.op == "div":
                return read(term.args[0]) / term.args[1].label + error()
            if term.op == "mod":
                return error()
            if term.op == "const":
                return sympy.Rational(term.label)
            if term.op == "sqrt" and (under := read(term.args[0])).is_number and under.is_nonnegative:
                return sympy.sqrt(under)
            raise Refused(f"{show(term)} is not known to be O({self.n}), or a polynomial in {self.n} and its logarithm")

        leading = {}
        for (a, b, *errors), c in sympy.Poly(read(bound), size, logarithm, *bounded, domain="EX").terms():
            if a > 1 or (a == 1 and b > 0):
                if any(errors):
                    raise Refused(f"in {show(bound)}, rounding makes an error that is not known to be O({self.n})")
                leading[a, b] = c
        return leading

    def _written(self, leading: dict[tuple[int, int], Any]) -> str:
        text = ""
        for (a, b), c in sorted(leading.items(), reverse=True):
            size = str(abs(c)).replace("sqrt", "√").replace("*", "·").replace("-", "−")
            factors = [size if abs(c).is_Integer else f"({size})"] if abs(c) != 1 else []
            factors.append(f"{self.n}" + {1: "", 2: "²", 3: "³"}.get(a, f"^{a}"))
            if self.log and b:
                factors.append(f"{self.log.name} {self.n}" if b == 1 else f"({self.log.name} {self.n})^{b}")
            text += (" − " if c < 0 else " + ") + "·".join(factors)
        return f"{text} + O({self.n})".removeprefix(" + ").strip()


def _same(a: dict[tuple[int, int], Any], b: dict[tuple[int, int], Any]) -> bool:
    from zeckproof.evidence.algebra.forms import is_zero_number

    return all(is_zero_number(a.get(key, 0) - b.get(key, 0)) for key in {*a, *b})


def logarithm(between: Lemma, *, base: Like, exists: Lemma) -> Logarithm:
    """That an index m is the logarithm of n, to within a constant.

    `between` says that, under its premises, power(m + a) ≤ n ≤ power(m + b). The kernel is asked to show that `power`
    gives the powers of `base`. `exists` says that some m meets those premises, for every large n.
    """
    if not (isinstance(between, Lemma) and isinstance(exists, Lemma)):
        raise SpecError("logarithm takes lemmas, as in logarithm(between_powers, base=2, exists=some_index_fits)")
    number = lift(base, REAL)
    if free_variables(number) or functions_in(number):
        raise SpecError(f"the base of a logarithm is a number, not {show(number)}")
    return Logarithm(between, number, exists)


def asymptotic(proved: Lemma, form: Term, *, n: Term, log: Logarithm | None = None) -> Check:
    """That the inequality `form` holds up to O(n), because the lemma proves one that differs from it by O(n).

    With `log`, its index m stands in `form` for the logarithm of n.
    """
    if not (isinstance(proved, Lemma) and isinstance(form, Term)):
        raise SpecError("asymptotic takes a lemma and a formula, as in asymptotic(bound, length(G) <= n**2 / 2, n=n)")
    if not (isinstance(n, Term) and n.op == "var" and n.sort == INT):
        raise SpecError(f"n= takes the integer variable that grows, not {n!r}")
    if log is not None and not (isinstance(log, Logarithm) and log.n is n):
        raise SpecError(f"log= takes a logarithm(...) of {n}")
    return Asymptotic(proved, form, n, log)

"""Identities as evidence. sympy is imported only when one is read."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from zeckproof.errors import SpecError
from zeckproof.evidence.algebra.symbolic import to_sympy
from zeckproof.kernel.terms import Term
from zeckproof.notation.definitions import written_identities
from zeckproof.notation.formulas import show
from zeckproof.notation.words import separated
from zeckproof.prover.lemmas import Lemma
from zeckproof.verdicts.as_stated import as_stated
from zeckproof.verdicts.findings import Check, Finding, Step, Trust, Verdict
from zeckproof.verdicts.proofs import Proof
from zeckproof.verdicts.runner import run_check

if TYPE_CHECKING:
    from zeckproof.evidence.algebra.stated import Identity


class Algebra(Check):
    ceiling = Verdict.PROVED

    def __init__(self, function: Callable[..., Any], terms: Sequence[Term], symbols: Mapping[str, Any]) -> None:
        self.function, self.terms, self.symbols = function, terms, symbols
        self._lemmas: list[Lemma] | None = None  # the side conditions, once it has been run

    @cached_property
    def _identity(self) -> "Identity":
        from zeckproof.evidence.algebra.stated import Identity

        return Identity(self.function, to_sympy(*self.terms), self.symbols)

    def proofs(self) -> list[Check]:
        if self._lemmas is None:
            run_check(self, deep=False)
        return [Proof(shown) for shown in self._lemmas or ()]

    def run(self, deep: bool) -> Finding:
        from zeckproof.evidence.algebra.settling import settle

        self._lemmas = []
        equations = self._identity.equations
        formula = "; ".join(map(str, equations))
        if why := self._identity.disagreement():
            return Finding(Verdict.UNKNOWN, ("sympy",), why, formula=formula)
        findings, lemmas = zip(*map(settle, equations), strict=True)
        worst: Finding = max(findings, key=lambda finding: finding.verdict.weakness)
        if not worst.verdict.supports:
            return worst
        self._lemmas = [shown for some in lemmas for shown in some]
        trusts: tuple[Trust, ...] = ("kernel", "sympy") if self._lemmas else ("sympy",)
        steps = [Step("read from the statement", show(term), "sympy") for term in self.terms if term.op != "var"]
        return replace(
            worst,
            engines=("z3", "cvc5", "sympy") if self._lemmas else ("sympy",),
            detail=separated(finding.detail for finding in findings),
            formula=formula,
            written=written_identities(equations),
            steps=(*steps, *(step for finding in findings for step in finding.steps)),
            trusts=trusts if worst.verdict is Verdict.PROVED else (),
        )


def algebra(equations: Callable[..., Any], *, of: Term | Sequence[Term] = (), **symbols: Any) -> Check:
    """`equations` returns two sympy expressions that should be equal, or yields (name, left, right) triples.

    It is called with each term in `of` as a sympy expression, so that it can work on the very expression that a lemma
    states, and with the `symbols` by name. A symbol may be given by its assumptions, as in n="nonnegative integer".
    The function is also called with numbers, and must then give what its symbolic sides come to.

    >>> print(algebra(lambda n: ((n + 1) ** 2, n**2 + 2 * n + 1), n="integer").run(deep=False).verdict)
    proved
    """
    terms = tuple(of) if isinstance(of, list | tuple) else (of,)
    for term in terms:
        if not isinstance(term, Term):
            raise SpecError(f"of= takes a term or a list of terms, such as a lemma's statement, not {term!r}")
    return Algebra(as_stated(equations), terms, symbols)


def identity_of(function: Callable[..., Any], **symbols: Any) -> Check:
    """As `algebra`, but the sides are read at once, so that a slip is refused on its own line."""
    check = Algebra(as_stated(function), (), symbols)
    with suppress(NameError):  # it calls a helper that comes later in the file
        _ = check._identity
    return check

"""Which theorems a claim has in Lean, and what of its argument they leave out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from zeckproof.host.surroundings import spec_code, surroundings_of
from zeckproof.host.verification import Verification
from zeckproof.kernel.terms import Term
from zeckproof.ordering import needs_first
from zeckproof.report.theorems import IN_VIEW
from zeckproof.verdicts.emptiness import GuardsCanHold
from zeckproof.verdicts.findings import Verdict
from zeckproof.verdicts.judging import Claim
from zeckproof.verdicts.proofs import Proof

_TRUSTED = {"sympy": "a step by sympy", "solver": "small games that the reference solver played out"}


@dataclass(eq=False)
class Entry:
    claim: Claim
    proofs: list[Proof]
    outside: list[str]  # the steps that are not the kernel's
    asides: list[Proof] = field(default_factory=list)  # the proofs that only serve a step by sympy
    results: list[Proof] = field(default_factory=list)  # the proofs that state it; the others are its steps
    needs: list["Entry"] = field(default_factory=list)  # the claims that it declares it depends on, directly or not
    theorems: list[str] = field(default_factory=list)
    unclosed: list[str] = field(default_factory=list)  # the kernel's steps that Lean does not have
    accepted: bool | None = None  # whether Lean built its theorems from the three axioms alone

    @property
    def left_out(self) -> list[str]:
        inherited = (f"in {other.claim.id}, {step}" for other in self.needs for step in other.unclosed)
        return list(dict.fromkeys([*self.outside, *self.unclosed, *inherited]))

    @property
    def checked(self) -> bool | None:
        whole = bool(self.theorems) and not self.left_out and all(other.accepted for other in self.needs)
        return self.accepted and whole

    def to_json(self) -> dict[str, Any]:
        return {"id": self.claim.id, "theorems": self.theorems, "left_out": self.left_out, "checked": self.checked}


def entries(runner: Verification, claims: Sequence[Claim]) -> dict[Claim, Entry]:
    """For these claims and those that they declare they depend on. A theorem that a proof uses is part of the proof."""
    found: dict[Claim, Entry] = {}

    def declared(claim: Claim) -> list[Claim]:
        if claim not in found:
            found[claim] = _entry(runner, claim)
        return [runner.claims[id] for id in claim.depends_on] if found[claim].proofs else []

    for claim in needs_first(claims, declared):
        found[claim].needs = [found[needed] for needed in needs_first(declared(claim), declared)]
    return found


def may_have_proofs(claim: Claim) -> bool:
    """A search or a simulation can take long, and has nothing for Lean whatever it finds."""
    return any(check.in_kernel or check.ceiling is Verdict.PROVED for check in claim.by)


def _entry(runner: Verification, claim: Claim) -> Entry:
    if not may_have_proofs(claim):
        return Entry(claim, [], ["all of it: its evidence is no proof"])
    result = runner.result(claim)
    proofs = list[Proof]()
    asides = list[Proof]()
    if not result.verdict.supports:
        return Entry(claim, [], [f"all of it: its verdict is {result.verdict}"])
    for check, finding in zip(claim.by, result.evidence.by, strict=True):
        if finding.verdict is Verdict.PROVED:
            with spec_code(surroundings_of(check)):
                (asides if "sympy" in finding.trusts else proofs).extend(
                    p for p in check.proofs() if isinstance(p, Proof)
                )
    if not (proofs or asides or result.verdict is Verdict.PROVED):
        return Entry(claim, [], [f"all of it: its verdict is {result.verdict}"])
    outside = list(_outside(runner, claim))
    outside += [f"in {other.id}, {step}" for other in runner.rests_on(claim) for step in _outside(runner, other)]
    distinct: dict[Term, Proof] = {}
    for proof in proofs + asides:
        distinct.setdefault(proof.lemma.statement, proof)
    results = [proof for proof in distinct.values() if proof not in asides]
    if len(results) > IN_VIEW:  # where sympy draws the conclusion, the theorems that it starts from are the result
        results = [p for p in results if any(p.lemma.statement is a.lemma.statement for a in asides)] or results
    return Entry(claim, list(dict.fromkeys([*results, *distinct.values()])), outside, asides, results)


def _outside(runner: Verification, claim: Claim) -> Iterator[str]:
    yield from (f"the assumption “{words}”" for words in claim.assumes)
    for check, finding in zip(claim.by, runner.evidence(claim).by, strict=True):
        yield from (f"the assumption “{words}”" for words in finding.assumes)
        if finding.verdict is not Verdict.PROVED:
            yield f"a part that is {finding.verdict}, not proved"
        elif others := [trust for trust in finding.trusts if trust != "kernel"]:
            yield from (
                _TRUSTED[trust] + (f": {finding.formula}" if trust == "sympy" else "").rstrip(": ") for trust in others
            )
        elif not isinstance(check, GuardsCanHold) and not check.proofs():  # that guard is no step of the argument
            yield "a check that is no proof by the kernel"

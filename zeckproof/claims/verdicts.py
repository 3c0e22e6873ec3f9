"""A claim, and the verdict that its evidence earns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, get_args

from zeckproof.claims.findings import Check, Finding, Trust, Verdict, plain, weakest

ENGINES = ("z3", "cvc5", "sympy", "hypothesis", "crosshair", "search", "simulation")

Address = tuple[str, int]  # a claim's id, and a check's place among its checks


@dataclass(frozen=True, eq=False)
class Claim:
    """Every check in `by` is needed, so the weakest decides. Those in `support` can only bring the claim down."""

    id: str
    statement: str
    by: tuple[Check, ...]
    support: tuple[Check, ...] = ()
    source: str = ""
    expect: Verdict | None = None
    assumes: tuple[str, ...] = ()
    depends_on: tuple[str, ...] = ()
    new: bool = False
    latex: str = ""
    written_at: str = ""

    @property
    def checks(self) -> tuple[Check, ...]:
        return self.by + self.support


@dataclass(frozen=True)
class Evidence:
    """What the checks of one claim found, in the order of `by` and of `support`."""

    by: tuple[Finding, ...]
    support: tuple[Finding, ...]

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self.by + self.support

    @property
    def deciding(self) -> tuple[Finding, ...]:
        return self.by + tuple(f for f in self.support if not f.verdict.supports)

    @property
    def verdict(self) -> Verdict:
        return weakest([f.verdict for f in self.deciding])


@dataclass(frozen=True)
class Result:
    claim: Claim
    evidence: Evidence
    verdict: Verdict
    expected: Verdict
    detail: str
    range: Mapping[str, Any] | None
    depends_on: tuple[str, ...]
    assumes: tuple[str, ...]
    trusts: tuple[Trust, ...]

    @property
    def ok(self) -> bool:
        """Whether the claim came out as expected. `unknown` never does."""
        if self.expected is Verdict.REFUTED:
            return self.verdict is Verdict.REFUTED
        return self.verdict.weakness <= self.expected.weakness

    @property
    def engines(self) -> list[str]:
        return [e for e in ENGINES if any(e in finding.engines for finding in self.evidence.findings)]

    @property
    def counterexample(self) -> Mapping[str, Any] | None:
        return next((f.counterexample for f in self.evidence.findings if f.verdict is Verdict.REFUTED), None)

    @property
    def observed(self) -> list[Mapping[str, Any]]:
        """A row for each case in which the claim's function gave values to `observed`."""
        tables = [rows for f in self.evidence.findings if isinstance(rows := f.data.get("rows"), list)]
        return [row for rows in tables for row in rows if isinstance(row, Mapping)]

    def to_json(self) -> dict[str, Any]:
        found = [f.data["found"] for f in self.evidence.by if self.trusts and "found" in f.data]
        roles = (("needed", self.evidence.by), ("support", self.evidence.support))
        return {
            "id": self.claim.id,
            "statement": self.claim.statement,
            "source": self.claim.source,
            "verdict": self.verdict.value,
            "expected": self.expected.value,
            "ok": self.ok,
            "engines": self.engines,
            "range": self.range,
            "depends_on": list(self.depends_on),
            "assumes": list(self.assumes),
            "trusts": list(self.trusts),
            "counterexample": self.counterexample,
            "detail": self.detail,
            "new": self.claim.new,
            **({"found": plain(found[0])} if found else {}),
            "evidence": [{"role": role, **f.to_json()} for role, findings in roles for f in findings],
        }


def direct_dependencies(claim: Claim, evidence: Evidence) -> tuple[str, ...]:
    """Those it declares, and those whose theorems its proofs were seen to use."""
    return tuple(dict.fromkeys([*claim.depends_on, *(d for f in evidence.by for d in f.depends_on)]))


def judge(claim: Claim, evidence: Evidence, rests_on: Sequence[tuple[Claim, Evidence]]) -> Result:
    """A claim is no stronger than the weakest thing it rests on, directly or not."""
    everything = [(claim, evidence), *rests_on]
    needed = [f for _, e in everything for f in e.deciding]
    assumers: list[Claim | Finding] = [*(c for c, _ in everything), *needed]
    assumes = tuple(dict.fromkeys(step for part in assumers for step in part.assumes))
    trust = [Verdict.CONDITIONAL] if assumes else []
    expected = claim.expect or weakest([check.ceiling for c, _ in everything for check in c.by] + trust)
    fallen = [c.id for c, e in rests_on if not e.verdict.supports]
    if not evidence.verdict.supports:
        verdict = evidence.verdict
        detail = next(f.detail for f in evidence.findings if f.verdict is verdict)
    elif fallen:
        verdict, detail = Verdict.UNKNOWN, f"it rests on {fallen[0]}, which has not been shown to hold"
    else:
        verdict = weakest([e.verdict for _, e in everything] + trust)
        detail = "; ".join(dict.fromkeys(f.detail for f in evidence.by if f.detail))
    checked = [f.range for _, e in everything for f in e.by if f.range and f.verdict is verdict]
    is_proof = verdict in (Verdict.PROVED, Verdict.CONDITIONAL)
    trusts = tuple(name for name in get_args(Trust) if is_proof and any(name in f.trusts for f in needed))
    return Result(
        claim,
        evidence,
        verdict,
        expected,
        detail,
        _common(checked),
        direct_dependencies(claim, evidence),
        assumes,
        trusts,
    )


def _common(ranges: Sequence[Mapping[str, Any]]) -> dict[str, Any] | None:
    """For each variable, the values that every range covers."""
    common: dict[str, Any] = {}
    for covered in ranges:
        for name, extent in covered.items():
            common[name] = _overlap(common.get(name, extent), extent)
    return common or None


def _overlap(a: Any, b: Any) -> Any:
    if isinstance(a, list) and isinstance(b, list):
        low, high = max(a[0], b[0]), min(a[1], b[1])
        return [low, high] if low <= high else {"values": []}
    listed, other = (b, a) if isinstance(a, list) else (a, b)
    allowed = range(other[0], other[1] + 1) if isinstance(other, list) else other["values"]
    return {"values": [value for value in listed["values"] if value in allowed]}

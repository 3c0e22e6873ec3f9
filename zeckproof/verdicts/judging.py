"""A claim, and the verdict that its evidence earns."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, get_args

from zeckproof.notation.outcomes import counterexample_lines, show_range
from zeckproof.notation.prose import Argument
from zeckproof.notation.tables import Row, View
from zeckproof.notation.words import counted, one_line, separated, shortened
from zeckproof.verdicts.findings import Check, Finding, Trust, Verdict, plain, weakest

ENGINES = ("z3", "cvc5", "sympy", "hypothesis", "crosshair", "search", "simulation")

Address = tuple[str, int]  # a claim's id, and a check's place among its checks


LONGEST_LINE = 300  # characters in a line of a result at a prompt


@dataclass(frozen=True, eq=False, repr=False)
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
    sketch: str = ""  # the author's proof in words, which nothing checks
    written_at: str = ""
    automatic: bool = False  # then its words are those of the theorem that is proved, which may say more

    def __repr__(self) -> str:
        return f"The claim {self.id}: {self.statement}"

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


@dataclass(frozen=True, repr=False)
class Result:
    """A claim with its verdict, and all that limits the verdict."""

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
    def argument(self) -> Argument | None:
        """The proof in words, if the claim is proved by one automatic argument."""
        stating = [finding for finding in self.evidence.by if finding.formula]  # a guard states nothing
        if self.verdict is not Verdict.PROVED or len(stating) != 1:
            return None
        return stating[0].argument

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

    @property
    def samples(self) -> int:
        """How many were tried, if the verdict rests on samples."""
        if self.verdict is not Verdict.TESTED:
            return 0
        return sum(finding.samples or 0 for finding in self.evidence.by)

    def notes(self) -> list[str]:
        """All that a reader needs in order not to overrate the verdict."""
        notes = [] if self.ok else [f"FAILED: expected {self.expected}"]
        notes.append(show_range(self.range))
        if self.samples:
            notes.append(counted(self.samples, "sample"))
        notes += [f"assumes: {step}" for step in self.assumes]
        if not self.verdict.supports:
            notes += [self.detail, *counterexample_lines(self.counterexample or {}, last=3)]
        return [shortened(one_line(note), LONGEST_LINE) for note in notes if note]

    def row(self, *, with_statement: bool) -> Row:
        """For a table of results."""
        row = {"claim": self.claim.id, "verdict": self.verdict.value}
        if with_statement:
            row["statement"] = self.claim.statement
        trusts = [f"trusts {', '.join(self.trusts)}"] if self.trusts else []
        return row | {"notes": "; ".join(self.notes() + trusts)}

    def __repr__(self) -> str:
        trusts = f" (trusts {', '.join(self.trusts)})" if self.trusts else ""
        first = f"{self.claim.id}: {self.verdict}{trusts}"
        return "\n  ".join([first, shortened(self.claim.statement, LONGEST_LINE), *self.notes()])

    def _repr_html_(self) -> str:
        return View("", [self.row(with_statement=True)]).html()

    def to_json(self) -> dict[str, Any]:
        """The claim as `verify --format json` prints it."""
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


@dataclass(frozen=True)
class Footing:
    """What the evidence of several claims comes to, taken together."""

    verdict: Verdict  # the weakest that any got
    ceiling: Verdict  # the weakest that any could hope for
    fallen: str  # the id of one that has not been shown to hold, if there is one
    assumes: tuple[str, ...]
    trusts: frozenset[Trust]
    ranges: Mapping[Verdict, Mapping[str, Any]]  # what all the findings with that verdict cover

    @staticmethod
    def of(claim: Claim, evidence: Evidence) -> "Footing":
        """Of one claim, without those that it rests on."""
        assumes = [*claim.assumes, *(step for finding in evidence.deciding for step in finding.assumes)]
        ranges: dict[Verdict, Mapping[str, Any]] = {}
        for finding in evidence.by:
            if finding.range:
                ranges[finding.verdict] = _common(ranges.get(finding.verdict, {}), finding.range)
        return Footing(
            evidence.verdict,
            weakest([check.ceiling for check in claim.by]),
            "" if evidence.verdict.supports else claim.id,
            tuple(dict.fromkeys(assumes)),
            frozenset(name for finding in evidence.deciding for name in finding.trusts),
            ranges,
        )

    def __add__(self, other: "Footing") -> "Footing":
        ranges = dict(self.ranges)
        for verdict, covered in other.ranges.items():
            ranges[verdict] = _common(ranges.get(verdict, {}), covered)
        return Footing(
            weakest([self.verdict, other.verdict]),
            weakest([self.ceiling, other.ceiling]),
            self.fallen or other.fallen,
            tuple(dict.fromkeys(self.assumes + other.assumes)),
            self.trusts | other.trusts,
            ranges,
        )


def judge(claim: Claim, evidence: Evidence, footing: Footing) -> Result:
    """The claim's result. It is no stronger than the `footing` of itself and all it rests on, directly or not."""
    on_trust = Verdict.CONDITIONAL if footing.assumes else Verdict.PROVED
    if not evidence.verdict.supports:
        verdict = evidence.verdict
        detail = next(f.detail for f in evidence.findings if f.verdict is verdict)
    elif footing.fallen:
        verdict = Verdict.UNKNOWN
        detail = f"it rests on {footing.fallen}, which has not been shown to hold"
    else:
        verdict = weakest([footing.verdict, on_trust])
        detail = separated(dict.fromkeys(f.detail for f in evidence.by))
    is_proof = verdict in (Verdict.PROVED, Verdict.CONDITIONAL)
    if claim.automatic and is_proof:
        claim = replace(claim, statement=evidence.by[0].words)
    return Result(
        claim,
        evidence,
        verdict,
        claim.expect or weakest([footing.ceiling, on_trust]),
        detail,
        footing.ranges.get(verdict),
        direct_dependencies(claim, evidence),
        footing.assumes,
        tuple(name for name in get_args(Trust) if is_proof and name in footing.trusts),
    )


def _common(one: Mapping[str, Any], other: Mapping[str, Any]) -> dict[str, Any]:
    """For each variable, the values that both ranges cover."""
    return {**one, **{name: _overlap(one.get(name, extent), extent) for name, extent in other.items()}}


def _overlap(a: Any, b: Any) -> Any:
    if isinstance(a, list) and isinstance(b, list):
        low, high = max(a[0], b[0]), min(a[1], b[1])
        return [low, high] if low <= high else {"values": []}
    listed, other = (b, a) if isinstance(a, list) else (a, b)
    if other == listed:
        return listed
    allowed = range(other[0], other[1] + 1) if isinstance(other, list) else other["values"]
    return {"values": [value for value in listed["values"] if value in allowed]}

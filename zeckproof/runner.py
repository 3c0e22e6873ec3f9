"""Running claims."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import redirect_stdout

from zeckproof import progress
from zeckproof.checks.findings import Check, Finding, Verdict
from zeckproof.claims import Claim, Evidence, Result, direct_dependencies, judge
from zeckproof.errors import SpecError, TooLarge, describe
from zeckproof.spec import Spec


class Runner:
    """Runs each claim's checks at most once, and those of the claims it rests on."""

    def __init__(self, specs: Iterable[Spec], deep: bool = False) -> None:
        self.specs, self.deep = list(dict.fromkeys(specs)), deep
        self.claims: dict[str, Claim] = {}
        self._evidence: dict[str, Evidence] = {}
        for claim in (claim for spec in self.specs for claim in spec.claims):
            if self.claims.setdefault(claim.id, claim) is not claim:
                raise SpecError(f"two claims have the id {claim.id}: give their games different names")
        for claim in self.claims.values():
            for missing in (d for d in claim.depends_on if d not in self.claims):
                raise SpecError(f"{claim.id} depends on {missing}, which is not among the claims loaded")

    def evidence(self, claim: Claim) -> Evidence:
        if claim.id not in self._evidence:
            self._evidence[claim.id] = gather(claim, self.deep)
        return self._evidence[claim.id]

    def rests_on(self, claim: Claim) -> list[Claim]:
        """The claims that this one needs, directly or not."""
        found = [claim]
        for known in found:
            # A theorem of a claim that is not loaded was still proved in full by the kernel.
            needed = [self.claims[d] for d in direct_dependencies(known, self.evidence(known)) if d in self.claims]
            found += [c for c in needed if c not in found]
        return found[1:]

    def result(self, claim: Claim) -> Result:
        return judge(claim, self.evidence(claim), [(c, self.evidence(c)) for c in self.rests_on(claim)])

    def results(self, claims: Sequence[Claim] | None = None) -> Iterator[Result]:
        claims = list(self.claims.values()) if claims is None else claims
        with progress.task("claims", len(claims)) as advance:
            for claim in claims:
                yield self.result(claim)
                advance(1)


def gather(claim: Claim, deep: bool) -> Evidence:
    return Evidence(*(tuple(_run(check, deep) for check in checks) for checks in (claim.by, claim.support)))


def _run(check: Check, deep: bool) -> Finding:
    try:
        with redirect_stdout(sys.stderr):  # a spec's own prints must not end up in the results
            return check.run(deep)
    except (TooLarge, MemoryError) as error:
        return Finding(Verdict.UNKNOWN, (), f"out of budget: {describe(error)}")
    except (Exception, SystemExit) as error:
        return Finding(Verdict.UNKNOWN, (), f"crashed: {describe(error)}")


def verify(*specs: Spec, deep: bool = False) -> list[Result]:
    """The result of every claim in the specs."""
    return list(Runner(specs, deep).results())

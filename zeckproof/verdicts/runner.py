"""Running checks, one after another, and judging the claims."""

from collections.abc import Iterable
from ctypes import ArgumentError
from dataclasses import replace

from zeckproof.errors import SpecError, TooLarge, describe
from zeckproof.ordering import needs_first
from zeckproof.verdicts import shortcuts
from zeckproof.verdicts.as_stated import spec_functions_run
from zeckproof.verdicts.findings import Check, Finding, Verdict
from zeckproof.verdicts.judging import Address, Claim, Evidence, Footing, Result, direct_dependencies, judge


def run_check(check: Check, deep: bool) -> Finding:
    """The check's finding, with the shortcuts that it used. Whatever goes wrong becomes `unknown`."""
    uses: list[shortcuts.Use] = []
    token = shortcuts.uses.set(uses)
    try:
        with spec_functions_run() as run:
            try:
                finding = check.run(deep)
            finally:
                if not all(use.proved for use in uses):
                    run.distrust()
    except (TooLarge, MemoryError) as error:
        return Finding(Verdict.UNKNOWN, (), f"out of budget: {describe(error)}")
    except (Exception, SystemExit) as error:
        if isinstance(error, ArgumentError) and "KeyboardInterrupt" in str(error):  # Ctrl-C during a call into z3
            raise KeyboardInterrupt from None
        return Finding(Verdict.UNKNOWN, (), f"crashed: {describe(error)}")
    finally:
        shortcuts.uses.reset(token)
    backing = [use.shortcut.claim for use in uses if use.shortcut.claim]
    assumed = [use.assumption for use in uses if not use.proved]
    return replace(
        finding,
        depends_on=tuple(dict.fromkeys([*finding.depends_on, *backing])),
        assumes=tuple(dict.fromkeys([*finding.assumes, *assumed])),
    )


class Runner:
    """Runs each claim's checks at most once, and those of the claims it rests on."""

    def __init__(self, claims: Iterable[Claim], deep: bool = False) -> None:
        self.deep = deep
        self.claims: dict[str, Claim] = {}
        self._evidence: dict[str, Evidence] = {}
        self._footings: dict[str, Footing] = {}
        for claim in claims:
            if self.claims.setdefault(claim.id, claim) is not claim:
                raise SpecError(f"two different claims have the id {claim.id}: give their games different names")
        for claim in self.claims.values():
            for id in claim.depends_on:
                if id not in self.claims:
                    raise SpecError(f"{claim.id} depends on {id}, which is not among the claims loaded")

    def check_at(self, address: Address) -> Check:
        id, place = address
        return self.claims[id].checks[place]

    def finding(self, address: Address) -> Finding:
        """What that check finds."""
        return run_check(self.check_at(address), self.deep)

    def evidence(self, claim: Claim) -> Evidence:
        if claim.id not in self._evidence:
            found = [self.finding((claim.id, place)) for place in range(len(claim.checks))]
            self._evidence[claim.id] = Evidence(tuple(found[: len(claim.by)]), tuple(found[len(claim.by) :]))
        return self._evidence[claim.id]

    def _needs(self, id: str) -> list[str]:
        claim = self.claims[id]
        # A theorem of a claim that is not loaded was still proved in full by the kernel.
        return [needed for needed in direct_dependencies(claim, self.evidence(claim)) if needed in self.claims]

    def rests_on(self, claim: Claim) -> list[Claim]:
        """The claims that this one needs, directly or not, each before those that it needs in turn."""
        return [self.claims[id] for id in reversed(needs_first([claim.id], self._needs)[:-1])]

    def result(self, claim: Claim) -> Result:
        self._settle_footing(claim.id)
        return judge(claim, self.evidence(claim), self._footings[claim.id])

    def _settle_footing(self, goal: str) -> None:
        """One round is enough, unless claims rest on each other. Then it goes on until nothing changes."""
        order = needs_first([goal], lambda id: [] if id in self._footings else self._needs(id))
        new = [id for id in order if id not in self._footings]
        footings = {id: Footing.of(self.claims[id], self._evidence[id]) for id in new}
        before = None
        while footings != before:
            before = dict(footings)
            for id in new:
                for needed in self._needs(id):
                    footings[id] += footings.get(needed) or self._footings[needed]
        self._footings |= footings

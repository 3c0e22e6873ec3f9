"""Running claims."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import AbstractContextManager, ExitStack, contextmanager
from os import PathLike
from typing import Any

from zeckproof import progress
from zeckproof.claims.findings import Check, Finding
from zeckproof.claims.running import run_check
from zeckproof.claims.surroundings import Surroundings, spec_code, surroundings_of
from zeckproof.claims.verdicts import Address, Claim, Evidence, Result, direct_dependencies, judge
from zeckproof.errors import InputError, SpecError
from zeckproof.kernel.values import Listed

# Hands some of the checks to other processes, in the order given, to be run by the function.
# Cancelling a future takes its check back.
Offering = Callable[
    [Mapping[Address, Check], Callable[[Address], Finding]], AbstractContextManager[dict[Address, Future[Finding]]]
]


class Runner:
    """Runs each claim's checks at most once, and those of the claims it rests on."""

    def __init__(self, specs: Iterable[Any], deep: bool = False, offering: Offering | None = None) -> None:
        self.specs, self.deep, self._offering = list(dict.fromkeys(specs)), deep, offering
        self.claims: dict[str, Claim] = {}
        self._found: dict[Address, Finding] = {}
        self._offered: dict[Address, Future[Finding]] = {}
        self._own: deque[Address] = deque()
        self._surroundings: dict[str, Surroundings | None] = {}  # for checks that have none of their own
        for spec in self.specs:
            with spec_code(surroundings_of(spec)):
                claims = spec.claims
            for claim in claims:
                if self.claims.setdefault(claim.id, claim) is not claim:
                    raise SpecError(f"two claims have the id {claim.id}: give their games different names")
            # The standard claims belong to the game's file. A claim that a program adds to the game does not.
            stated = {claim.id for claim in spec._claims.values()}
            self._surroundings |= {claim.id: surroundings_of(spec) for claim in claims if claim.id not in stated}
        if not self.claims:
            names = ", ".join(repr(spec.name) for spec in self.specs)
            raise SpecError(f"there is no claim to verify in {names}: state one, as with @spec.claim(n=range(1, 10))")
        for claim in self.claims.values():
            for missing in (d for d in claim.depends_on if d not in self.claims):
                raise SpecError(f"{claim.id} depends on {missing}, which is not among the claims loaded")

    def evidence(self, claim: Claim) -> Evidence:
        found = [self._finding((claim.id, k)) for k in range(len(claim.checks))]
        return Evidence(tuple(found[: len(claim.by)]), tuple(found[len(claim.by) :]))

    def rests_on(self, claim: Claim) -> list[Claim]:
        """The claims that this one needs, directly or not."""
        found = [claim.id]
        for known in (self.claims[id] for id in found):
            # A theorem of a claim that is not loaded was still proved in full by the kernel.
            found += [
                d for d in direct_dependencies(known, self.evidence(known)) if d in self.claims and d not in found
            ]
        return [self.claims[id] for id in found[1:]]

    def result(self, claim: Claim) -> Result:
        return judge(claim, self.evidence(claim), [(c, self.evidence(c)) for c in self.rests_on(claim)])

    def results(self, claims: Sequence[Claim] | None = None) -> Iterator[Result]:
        claims = list(self.claims.values()) if claims is None else claims
        with self.sharing(claims), progress.task("claims", len(claims)) as advance:
            for claim in claims:
                yield self.result(claim)
                advance(1)

    @contextmanager
    def sharing(self, claims: Sequence[Claim]) -> Iterator[None]:
        """Let workers start on these claims. Enter this before starting any thread, such as a progress bar's.

        Proofs share their lemmas, so this process starts on those, and the workers on everything else.
        """
        offering, self._offering = self._offering, None
        checks = {(claim.id, k): check for claim in claims for k, check in enumerate(claim.checks)}
        proofs = [address for address, check in checks.items() if check.in_kernel]
        others = [address for address, check in checks.items() if not check.in_kernel]
        with ExitStack() as stack:
            if offering:
                stack.callback(setattr, self, "_offering", offering)
                order = [address for address in (*others, *reversed(proofs)) if address not in self._found]
                self._offered = stack.enter_context(offering({address: checks[address] for address in order}, self.run))
                self._own = deque(address for address in reversed(order) if address in self._offered)
                stack.callback(self._offered.clear)
            yield

    def _finding(self, address: Address) -> Finding:
        offer = self._offered.get(address)
        while offer and not offer.done() and self._own:
            if self._offered[mine := self._own.popleft()].cancel():
                self._run(mine)
        if offer and not offer.done() and self.claims[address[0]].checks[address[1]].in_kernel:
            offer = None  # the worker may be proving again what this process already has
        if address not in self._found:
            try:
                self._found[address] = offer.result() if offer else self._run(address)
            except BrokenExecutor:
                self._run(address)
        return self._found[address]

    def _run(self, address: Address) -> Finding:
        with progress.named_if_long(address[0]):
            self._found[address] = self.run(address)
        return self._found[address]

    def run(self, address: Address) -> Finding:
        """One check, here and now."""
        id, check = address[0], self.claims[address[0]].checks[address[1]]
        with spec_code(surroundings_of(check) or self._surroundings.get(id)):
            return run_check(check, self.deep)


def verify(*specs: Any, deep: bool = False) -> list[Result]:
    """The result of every claim in the specs."""
    if not specs:
        raise InputError('verify() needs a game or a spec, as in verify(load_game("ordered"))')
    for other in (spec for spec in specs if isinstance(spec, type) or not hasattr(spec, "claims")):
        if isinstance(other, str | PathLike):
            raise InputError(f"verify() takes a game, not its name: write verify(load_game({str(other)!r}))")
        if isinstance(other, Iterable):
            raise InputError("verify() takes its games one by one: write verify(*games)")
        raise InputError(f"verify() takes a Game or a Spec, which hold claims, and was given a {type(other).__name__}")
    return Listed(Runner(specs, deep).results())

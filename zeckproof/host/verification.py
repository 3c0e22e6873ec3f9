"""Verifying specs: each check runs among its own file's modules, here or in a worker."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from os import PathLike
from typing import Any

from zeckproof import progress
from zeckproof.api.spec import Spec
from zeckproof.errors import InputError, SpecError
from zeckproof.host import workers
from zeckproof.host.copies import is_a_copy
from zeckproof.host.loading import is_path, load_specs
from zeckproof.host.studying import shared_studies
from zeckproof.host.surroundings import Surroundings, spec_code, surroundings_of
from zeckproof.kernel.values import flag
from zeckproof.verdicts.findings import Finding
from zeckproof.verdicts.judging import Address, Claim, Result
from zeckproof.verdicts.lemma_states import LemmaState
from zeckproof.verdicts.proofs import Proof
from zeckproof.verdicts.runner import Runner, run_check
from zeckproof.verdicts.summaries import Results


class Verification(Runner):
    """`names` are those of the specs, as the user gave them. With them, the work may be shared among the cores."""

    def __init__(self, specs: Iterable[Spec], deep: bool = False, names: Sequence[str] | None = None) -> None:
        self.specs = list(dict.fromkeys(specs))
        self._names = names
        self._found: dict[Address, Finding] = {}
        self._offered: dict[Address, Future[Finding]] = {}
        self._to_take_back: deque[Address] = deque()
        self._homes: dict[str, Surroundings | None] = {}  # of each claim's spec
        claims = []
        for spec in self.specs:
            with spec_code(surroundings_of(spec)):
                stated = spec.claims
            claims += stated
            self._homes |= {claim.id: surroundings_of(spec) for claim in stated}
        if not claims:
            listed = ", ".join(repr(spec.name) for spec in self.specs)
            raise SpecError(f"there is no claim to verify in {listed}: state one, as with @game.claim(n=range(1, 10))")
        super().__init__(claims, deep)

    def results(self, claims: Sequence[Claim] | None = None) -> Iterator[Result]:
        claims = list(self.claims.values()) if claims is None else claims
        with self.sharing(claims), progress.task("claims", len(claims)) as advance:
            for claim in claims:
                yield self.result(claim)
                advance(1)

    @contextmanager
    def sharing(self, claims: Sequence[Claim]) -> Iterator[None]:
        """Let workers start on these claims. Enter this before starting any thread, such as a progress bar's.

        Proofs share their lemmas, so this process starts on those, and the workers on everything else. A user's own
        functions are never handed over: they run here, in their order.
        """
        names, self._names = self._names, None  # inside, there is no sharing again
        try:
            with ExitStack() as stack:
                if names is not None:
                    order = self._to_share(claims)
                    work = self.run if workers.can_fork() else partial(_built_in_work, list(names))
                    if workers.are_worth_sharing(order) and (workers.can_fork() or not any(map(is_path, names))):
                        self._offered = stack.enter_context(workers.offered(order, work))
                    self._to_take_back = deque(address for address in reversed(order) if address in self._offered)
                yield
        finally:
            self._names, self._offered = names, {}

    def _to_share(self, claims: Sequence[Claim]) -> list[Address]:
        """In the order in which workers are to take them."""
        proofs, others = [], []
        for claim in claims:
            for place, check in enumerate(claim.checks):
                if (claim.id, place) in self._found:
                    continue
                if check.in_kernel:
                    proofs.append((claim.id, place))
                elif self._homes[claim.id] is None:
                    others.append((claim.id, place))
        return [*others, *reversed(proofs)]

    def finding(self, address: Address) -> Finding:
        offer = self._offered.get(address)
        while offer and not offer.done() and self._to_take_back:
            mine = self._to_take_back.popleft()
            if self._offered[mine].cancel():
                self._run_here(mine)
        if offer and not offer.done() and self.check_at(address).in_kernel:
            offer = None  # the worker may be proving again what this process already has
        if offer and address not in self._found:
            with suppress(BrokenExecutor):
                self._found[address] = offer.result()
        if address not in self._found:
            self._run_here(address)
        return self._found[address]

    def lemma_states(self, claim: Claim) -> list[LemmaState]:
        """Of the lemmas that a spec gives for its own claim."""
        with spec_code(self._homes[claim.id]):
            proofs = [check for check in claim.by if isinstance(check, Proof)]
            return list(dict.fromkeys(state for proof in proofs for state in proof.lemma_states()))

    def _run_here(self, address: Address) -> None:
        with progress.named_if_long(address[0]):
            self._found[address] = self.run(address)

    def run(self, address: Address) -> Finding:
        """One check, here and now."""
        check = self.check_at(address)
        # The standard claims belong to the game's file. A claim that a program adds to the game does not.
        home = self._homes[address[0]] if self.claims[address[0]].automatic else None
        with spec_code(surroundings_of(check) or home):
            return run_check(check, self.deep)


@cache
def _built_in(*names: str) -> Verification:
    return Verification(load_specs(names))


def _built_in_work(names: Sequence[str], address: Address) -> Finding:
    """For a worker that is no copy of this process, and so loads the specs itself."""
    return _built_in(*names).run(address)


def verification_of(names: Sequence[str], deep: bool = False, alone: bool = False) -> Verification:
    """For specs as the user names them. It shares their work among the cores, unless it is to work `alone`."""
    alone = alone or deep or not workers.spare_cores()  # a deep search needs all the memory
    specs = load_specs(names)
    with shared_studies([] if alone else specs):
        return Verification(specs, deep, None if alone else names)


def verify(*specs: Any, deep: bool = False) -> list[Result]:
    """The result of every claim in the specs.

    >>> from zeckproof import recurrence_game
    >>> [str(result.verdict) for result in verify(recurrence_game([2], ordered=False))]
    ['proved', 'proved', 'proved']
    """
    if not specs:
        raise InputError('verify() needs a game or a spec, as in verify(load_game("ordered"))')
    distinct: list[Spec] = []
    for spec in specs:
        _require_a_spec(spec)
        if not any(_adds_nothing(spec, earlier) for earlier in distinct):
            distinct.append(spec)
    return Results(Verification(distinct, flag(deep, "deep")).results())


def _adds_nothing(spec: Spec, earlier: Spec) -> bool:
    return is_a_copy(earlier, spec) and {claim.id for claim in spec.claims} <= {claim.id for claim in earlier.claims}


def _require_a_spec(given: object) -> None:
    if isinstance(given, str | PathLike):
        raise InputError(f"verify() takes a game, not its name: write verify(load_game({str(given)!r}))")
    if isinstance(given, Iterable):
        raise InputError("verify() takes its games one by one: write verify(*games)")
    if not isinstance(given, Spec):
        raise InputError(f"verify() takes a game or a Spec, which hold claims, and was given a {type(given).__name__}")

"""Who wins for all n: a stolen strategy from some n on, and the solver below it."""

from collections.abc import Hashable
from dataclasses import replace
from functools import cache
from typing import NamedTuple, Protocol

from zeckproof.claims.checks.proofs import Proof
from zeckproof.claims.checks.replays import HasRules
from zeckproof.claims.findings import Check, Finding, Step, Verdict
from zeckproof.claims.verdicts import Claim
from zeckproof.errors import SpecError
from zeckproof.games.rewriting import Rewriting
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover.moves.multiset import MultisetPlay
from zeckproof.prover.stealing import Theft, find_theft, stolen
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.prover.winning import winning
from zeckproof.semantics.statements import bound_in
from zeckproof.semantics.strategies import all_moves
from zeckproof.solve import reference
from zeckproof.solve.exploring import explore

PLIES = 20
# Budgets for the solver, ten times as large with --deep. A position of the game on n costs n + 100.
SMALL_CASES = 20_000_000  # below the n from which a strategy is stolen
COUNTEREXAMPLES = 600_000  # when there is no proof


class Stealable(HasRules, Hashable, Protocol):
    name: str

    @property
    def logic(self) -> Vocabulary: ...
    @property
    def claims(self) -> list[Claim]: ...


class _Argument(NamedTuple):
    theft: Theft
    proof: Proof


@cache
def _argument(game: Stealable, plies: int) -> _Argument | str:
    """The proof, or why there is none."""
    moves = game.logic.all
    if not isinstance(moves, MultisetPlay):
        return "in an ordered game a rule may apply at each of n places, so no finite opening serves every n"
    if not isinstance(theft := find_theft(game.rewriting, plies), Theft):
        return f"the first {theft} plies leave either winner possible"
    terminates = next(claim for claim in game.claims if claim.id == f"{game.name}/terminates")
    for proof in (proof for check in terminates.by for proof in check.proofs()):
        if (
            isinstance(proof, Proof)
            and (bound := bound_in(all_moves(game.rewriting), proof.lemma.statement)) is not None
        ):
            theorem = stolen(game.rewriting, moves, winning(game.logic, proof.lemma, bound), theft)
            try:
                theorem.theorem()
            except NotProved as error:
                return str(error)
            return _Argument(theft, Proof(theorem, game.rewriting, {proof.lemma: terminates.id}))
    return "a winner is defined only once `terminates` bounds the length of every game from P"


@cache
def _solved(game: Rewriting, n: int) -> tuple[int, int]:
    """The winner, and what it cost to find."""
    wins = explore(game, (1,) * n, reference.mover_wins)
    return 1 if wins[(1,) * n] else 2, len(wins) * (n + 100)


def _winners(game: Rewriting, largest: int, budget: int) -> dict[int, int]:
    """For n = 1, 2, … up to `largest`, or for as long as the budget lasts."""
    found = {}
    for n in range(1, largest + 1):
        found[n], cost = _solved(game, n)
        if (budget := budget - cost) < 0:
            break
    return found


class EventualWinner(Check):
    ceiling = Verdict.PROVED
    in_kernel = True

    def __init__(self, game: Stealable, player: int, from_n: int | None, plies: int) -> None:
        self.game, self.player, self.from_n, self.plies = game, player, from_n, plies

    def proofs(self) -> list[Check]:
        argument = _argument(self.game, self.plies)
        return [] if isinstance(argument, str) else [argument.proof]

    def run(self, deep: bool) -> Finding:
        argument, scale = _argument(self.game, self.plies), 10 if deep else 1
        if isinstance(argument, str):
            return self._without_proof(argument, scale)
        theft, finding = argument.theft, argument.proof.run(deep)
        if finding.verdict is not Verdict.PROVED:
            return self._without_proof(finding.detail, scale)
        # One n more than the theorem leaves open, so that the solver and the kernel are seen to agree.
        winners = _winners(self.game.rewriting, theft.least, scale * SMALL_CASES)
        if winners.get(theft.least, theft.winner) != theft.winner:
            return Finding(Verdict.UNKNOWN, ("z3", "search"), f"the solver and the proof differ at n = {theft.least}")
        finding = _with_small_cases(finding, theft, winners)
        first = self.from_n or theft.least
        if lost := self._first_lost(winners | {max(first, theft.least): theft.winner}, first):
            return replace(finding, verdict=Verdict.REFUTED, counterexample=lost)
        if any(n not in winners for n in range(first, theft.least)):
            return replace(finding, verdict=Verdict.UNKNOWN, detail=f"out of budget: {finding.detail}")
        return finding

    def _first_lost(self, winners: dict[int, int], first: int) -> dict[str, int] | None:
        return next(({"n": n, "winner": w} for n, w in winners.items() if n >= first and w != self.player), None)

    def _without_proof(self, why: str, scale: int) -> Finding:
        """No finite search refutes "for all large n", but one n refutes "for all n ≥ from_n"."""
        engines = ("z3",) * (not self.game.rewriting.ordered) + ("search",) * (self.from_n is not None)
        budget = scale * COUNTEREXAMPLES
        if self.from_n and (lost := self._first_lost(_winners(self.game.rewriting, budget, budget), self.from_n)):
            detail = f"player {lost['winner']} wins at n = {lost['n']}"
            return Finding(Verdict.REFUTED, engines, detail, counterexample=lost)
        return Finding(Verdict.UNKNOWN, engines, f"no proof by stealing a strategy: {why}")


def _with_small_cases(finding: Finding, theft: Theft, winners: dict[int, int]) -> Finding:
    """The kernel's finding, with what the solver adds to it."""
    exceptions = [n for n, winner in winners.items() if winner != theft.winner]
    complete = len(winners) >= theft.least - 1
    threshold = max(exceptions, default=0) + 1 if complete else theft.least
    detail = f"player {theft.winner} wins for every n ≥ {threshold}"
    if not complete:
        detail += f", which may not be the least threshold: the solver stopped at n = {len(winners)}"
    elif exceptions:
        detail += f"; player {3 - theft.winner} wins at n = {_runs(exceptions)}"
    data = {"winner": theft.winner, "threshold": threshold, "exceptions": exceptions, "solved_to": len(winners)}
    return replace(
        finding,
        engines=tuple(dict.fromkeys([*finding.engines, "search"])),
        detail=f"{detail} (by stealing in {theft.plies} plies from n = {theft.least}, and by search below)",
        steps=(*finding.steps, Step(f"each game up to n = {len(winners)}, solved", detail, "search")),
        trusts=(*finding.trusts, "solver"),
        data=data | {"plies": theft.plies, "stolen_from": theft.least},
    )


def _runs(numbers: list[int]) -> str:
    """1, 2, 3, 7 as "1–3, 7"."""
    firsts, lasts = ([n for n in numbers if n + step not in numbers] for step in (-1, 1))
    return ", ".join(f"{a}–{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))


def eventual_winner(game: Stealable, player: int, *, from_n: int | None = None, plies: int = PLIES) -> Check:
    """That `player` wins the game on every n ≥ `from_n`, or without that, on every n from some threshold on.

    The finding gives the least threshold and the exceptions below it. It is `unknown` if the first `plies` moves of
    the game do not decide the winner.
    """
    if type(player) is not int or player not in (1, 2):
        raise SpecError(f"the winner is player 1 or 2, not {player!r}")
    for name, number in (("from_n", 1 if from_n is None else from_n), ("plies", plies)):
        if type(number) is not int or number < 1:
            raise SpecError(f"{name}= takes an integer from 1 up, not {number!r}")
    if game.rewriting.starts:
        raise SpecError("a strategy is stolen in games from n ones, but this game has its own start=")
    return EventualWinner(game, player, from_n, plies)

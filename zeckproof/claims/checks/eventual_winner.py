"""Who wins for all n: a stolen strategy from some n on, and below it the games played out, by the kernel if it can."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple, Protocol

from zeckproof.claims.checks.proofs import Proof
from zeckproof.claims.checks.replays import HasRules
from zeckproof.claims.findings import Check, Finding, Step, Verdict
from zeckproof.errors import SpecError
from zeckproof.games.rewriting import Rewriting
from zeckproof.kernel.theorems import NotProved
from zeckproof.kernel.values import integer
from zeckproof.prover.lemmas import Lemma
from zeckproof.prover.moves.multiset import MultisetPlay
from zeckproof.prover.stealing.opening import Theft, find_theft
from zeckproof.prover.stealing.proof import Stolen, played_out
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.semantics.lists import n, ones
from zeckproof.semantics.statements import from_then_on
from zeckproof.solve import reference
from zeckproof.solve.exploring import explore
from zeckproof.solve.players import TWO_PLAYERS, Teams, teams_of

PLIES = 20
# Budgets for the solver, ten times as large with --deep. A position of the game on n costs n + 100.
SMALL_CASES = 20_000_000  # below the n from which a strategy is stolen
COUNTEREXAMPLES = 600_000  # when there is no proof

Winners = dict[int, int | None]  # for each n, the first player of the team that wins


class Stealable(HasRules, Protocol):
    @property
    def logic(self) -> Vocabulary: ...
    def proof(self, stated: Lemma) -> Proof: ...


@cache
def _solved(game: Rewriting, teams: Teams, size: int) -> tuple[int | None, int]:
    """The winner, and what it cost to find."""
    start, leaders = game.start(size), {player: team[0] for team in teams for player in team}
    if teams == TWO_PLAYERS:
        wins = explore(game, start, reference.mover_wins)
        return 1 if wins[start] else 2, len(wins) * (size + 100)
    forced = explore(game, start, reference.team_that_wins([leaders[seat] for seat in sorted(leaders)], misere=False))
    return forced[start][0], 2 * len(forced) * (size + 100)


def small_winners(game: Rewriting, teams: Teams, largest: int, budget: int) -> Winners:
    """For n = 1, 2, … up to `largest`, or for as long as the budget lasts."""
    found = {}
    for size in range(1, largest + 1):
        found[size], cost = _solved(game, teams, size)
        if (budget := budget - cost) < 0:
            break
    return found


@cache
def theft_in(game: Rewriting, plies: int, teams: Teams) -> Theft | str:
    """An opening that decides the winner, or why none was found."""
    if game.ordered:
        return "in an ordered game a rule may apply at each of n places, so no finite opening serves every n"
    if game.starts:
        return "this game has its own start=, and the opening is unfolded from n ones"
    for rule in (rule for rule in game.rules if rule.is_unbounded):
        return f"rule {rule.name!r} takes any number of terms, so no finite opening serves every n"
    theft = find_theft(game, plies, teams)
    return theft if isinstance(theft, Theft) else f"the first {theft} plies leave more than one outcome possible"


class _Argument(NamedTuple):
    theft: Theft
    proof: Proof
    proved_from: int  # the kernel's theorem covers every n from here on


class EventualWinner(Check):
    ceiling = Verdict.PROVED
    in_kernel = True

    def __init__(self, game: Stealable, player: int | None, from_n: int | None, plies: int, teams: Teams) -> None:
        self.game, self.from_n, self.plies, self.teams = game, from_n, plies, teams
        self.player = next((team[0] for team in teams if player in team), None)

    @cached_property
    def _argument(self) -> _Argument | str:
        """The proof, or why there is none."""
        game, logic, teams = self.game.rewriting, self.game.logic, self.teams
        if isinstance(theft := theft_in(game, self.plies, teams), str):
            return theft
        assert isinstance(logic.all, MultisetPlay)
        winners = small_winners(game, teams, theft.least - 1, SMALL_CASES)
        least = 1 + max((size for size, winner in winners.items() if winner != theft.winner), default=0)
        sizes = {size: size >= least for size in range(max(1, least - 1), theft.least)}
        small = played_out(game, teams, sizes) if len(winners) == theft.least - 1 else None
        try:
            stolen = Stolen(logic.all, logic.winning, teams, theft, small or {})
            holds, first = logic.winning.winner_is(theft.winner, teams, ones(n)), least if small else theft.least
            theorem = Lemma("the winner for all n", from_then_on(first, holds, exception=bool(small) and least > 1))
            theorem.by(stolen.large(), stolen.small(holds, sizes)() if small else (), depth=0).theorem()
        except NotProved as error:
            return str(error)
        return _Argument(theft, self.game.proof(theorem), first)

    def proofs(self) -> list[Check]:
        return [] if isinstance(self._argument, str) else [self._argument.proof]

    def run(self, deep: bool) -> Finding:
        argument, scale = self._argument, 10 if deep else 1
        if isinstance(argument, str):
            return self._without_proof(argument, scale)
        theft, finding = argument.theft, argument.proof.run(deep)
        if finding.verdict is not Verdict.PROVED:
            return self._without_proof(finding.detail, scale)
        # One n more than the opening leaves open, so that the solver and the kernel are seen to agree.
        winners = small_winners(self.game.rewriting, self.teams, theft.least, scale * SMALL_CASES)
        if winners.get(theft.least, theft.winner) != theft.winner:
            return Finding(Verdict.UNKNOWN, ("z3", "search"), f"the solver and the proof differ at n = {theft.least}")
        finding = self._with_small_cases(finding, argument, winners)
        first = self.from_n or theft.least
        if lost := self._first_lost(winners | {max(first, theft.least): theft.winner}, first):
            return replace(finding, verdict=Verdict.REFUTED, counterexample=lost)
        if any(size not in winners for size in range(first, argument.proved_from)):
            return replace(finding, verdict=Verdict.UNKNOWN, detail=f"out of budget: {finding.detail}")
        return finding

    def _first_lost(self, winners: Winners, first: int) -> dict[str, int | None] | None:
        return next(({"n": k, "winner": w} for k, w in winners.items() if k >= first and w != self.player), None)

    def _without_proof(self, why: str, scale: int) -> Finding:
        """No finite search refutes "for all large n", but one n refutes "for all n ≥ from_n"."""
        game, budget = self.game.rewriting, scale * COUNTEREXAMPLES
        engines = ("z3",) * (not game.ordered) + ("search",) * (self.from_n is not None)
        if self.from_n and (lost := self._first_lost(small_winners(game, self.teams, budget, budget), self.from_n)):
            detail = f"{who_wins(lost['winner'], self.teams)} at n = {lost['n']}"
            return Finding(Verdict.REFUTED, engines, detail, counterexample=lost)
        return Finding(Verdict.UNKNOWN, engines, f"no proof by stealing a strategy: {why}")

    def _with_small_cases(self, finding: Finding, argument: _Argument, winners: Winners) -> Finding:
        """The kernel's finding, with what the solver adds to it."""
        theft = argument.theft
        exceptions = [size for size, winner in winners.items() if winner != theft.winner]
        complete = len(winners) >= theft.least - 1
        threshold = max(exceptions, default=0) + 1 if complete else theft.least
        detail = f"{who_wins(theft.winner, self.teams)} for every n ≥ {threshold}"
        if not complete:
            detail += f", which may not be the least threshold: the solver stopped at n = {len(winners)}"
        else:
            detail += "".join(f"; {words}" for words in table_of({k: winners[k] for k in exceptions}, self.teams))
        by_solver = threshold < argument.proved_from
        below = "by search below" if by_solver else "by playing out the games below"
        data = {"winner": theft.winner, "threshold": threshold, "exceptions": exceptions, "solved_to": len(winners)}
        return replace(
            finding,
            engines=tuple(dict.fromkeys([*finding.engines, "search"])),
            detail=f"{detail} (by stealing in {theft.plies} plies from n = {theft.least}, and {below})",
            steps=finding.steps + (Step(f"each game up to n = {len(winners)}, solved", detail, "search"),) * by_solver,
            trusts=("kernel", "solver") if by_solver else ("kernel",),
            data=data | {"plies": theft.plies, "stolen_from": theft.least},
        )


def who_wins(winner: int | None, teams: Teams) -> str:
    if winner is None:
        return "nobody can force a win"
    team = next(team for team in teams if winner in team)
    return f"the team of players {', '.join(map(str, team))} wins" if team[1:] else f"player {winner} wins"


def table_of(winners: Winners, teams: Teams) -> list[str]:
    """Such as "player 2 wins at n = 1–3, 7", for each outcome."""
    words = []
    for winner in dict.fromkeys(winners.values()):
        sizes = [size for size in winners if winners[size] == winner]
        firsts, lasts = ([size for size in sizes if size + step not in sizes] for step in (-1, 1))
        runs = ", ".join(f"{a}–{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))
        words.append(f"{who_wins(winner, teams)} at n = {runs}")
    return words


def eventual_winner(
    game: Stealable,
    player: int | None,
    *,
    from_n: int | None = None,
    plies: int = PLIES,
    players: int | None = None,
    teams: Sequence[Sequence[int]] | None = None,
) -> Check:
    """That `player` wins the game on every n ≥ `from_n`, or without that, on every n from some threshold on.

    With `teams`, it is that player's team that wins. A `player` of None says that nobody can force a win. The finding
    gives the least threshold and the exceptions below it. It is `unknown` if the first `plies` moves do not decide.
    """
    sides = teams_of(players, teams)
    if player is None and len(sides) == 2:
        raise SpecError("one of two sides can always force a win: name player 1 or 2, or give players=3")
    if player is not None and not 1 <= integer(player, "the winner") <= (last := sum(map(len, sides))):
        raise SpecError(f"the winner is player 1 {'or' if last == 2 else 'to'} {last}, not {player}")
    if game.rewriting.starts:
        raise SpecError("a strategy is stolen in games from n ones, but this game has its own start=")
    from_n = None if from_n is None else integer(from_n, "from_n=", least=1)
    return EventualWinner(game, player, from_n, integer(plies, "plies=", least=1), sides)

"""A spec's own claim that some player wins for all large n, compared with the winner that stealing finds."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from zeckproof.errors import SpecError
from zeckproof.kernel.theorems import NotProved
from zeckproof.kernel.values import flag, integer
from zeckproof.prover.run_starts import run_in
from zeckproof.solve.players import Teams, teams_of
from zeckproof.study.question import Inquiry
from zeckproof.study.small_winners import COUNTEREXAMPLES, SMALL_CASES, WinnersByN, small_winners, who_wins
from zeckproof.study.stealing import Stealing
from zeckproof.verdicts.findings import Check, Finding, Verdict

PLIES = 20


class HasInquiry(Protocol):
    """A `Game`, as this check sees it."""

    @property
    def _inquiry(self) -> Inquiry: ...


class ClaimedWinner(Check):
    ceiling = Verdict.PROVED
    in_kernel = True

    def __init__(
        self, inquiry: Inquiry, player: int | None, from_n: int | None, plies: int, teams: Teams, misere: bool
    ) -> None:
        self.about = inquiry.game
        self.from_n, self.plies, self.teams, self.misere = from_n, plies, teams, misere
        self.player = next((team[0] for team in teams if player in team), None)
        self._inquiry = inquiry
        self._usual = Stealing(teams, plies, SMALL_CASES, misere)
        self._deep = Stealing(teams, plies, 10 * SMALL_CASES, misere)

    def proofs(self) -> list[Check]:
        return self._inquiry.answer(self._usual).proofs()

    def run(self, deep: bool) -> Finding:
        question = self._deep if deep else self._usual
        answer = self._inquiry.answer(question)
        finding = answer.run(deep)
        if answer.theorem is None or finding.verdict is not Verdict.PROVED:
            return self._without_proof(finding.detail, deep)
        stolen = answer.theorem.certificate
        winners = question.winners(self._inquiry.game, stolen.solved_to)
        first = self.from_n or max(stolen.solved_to, stolen.proved_from)
        if lost := self._first_lost(winners | {max(first, stolen.proved_from): stolen.winner}, first):
            return replace(finding, verdict=Verdict.REFUTED, counterexample=lost)
        if first < finding.data["threshold"]:
            return replace(finding, verdict=Verdict.UNKNOWN, detail=f"out of budget: {finding.detail}")
        return finding

    def _first_lost(self, winners: WinnersByN, first: int) -> dict[str, int | None] | None:
        for size, winner in winners.items():
            if size >= first and winner != self.player:
                return {"n": size, "winner": winner}
        return None

    def _without_proof(self, why: str, deep: bool) -> Finding:
        """No finite search refutes "for all large n", but one n refutes "for all n ≥ from_n"."""
        game = self._inquiry.game
        engines: tuple[str, ...] = () if game.ordered else ("z3",)
        if self.from_n is not None:
            engines += ("search",)
            budget = 10 * COUNTEREXAMPLES if deep else COUNTEREXAMPLES
            if lost := self._first_lost(small_winners(game, self.teams, budget, budget, self.misere), self.from_n):
                detail = f"{who_wins(lost['winner'], self.teams)} at n = {lost['n']}"
                return Finding(Verdict.REFUTED, engines, detail, counterexample=lost)
        return Finding(Verdict.UNKNOWN, engines, f"no proof by stealing a strategy: {why}")


def eventual_winner(
    game: HasInquiry,
    player: int | None,
    *,
    from_n: int | None = None,
    plies: int = PLIES,
    players: int | None = None,
    teams: Sequence[Sequence[int]] | None = None,
    misere: bool = False,
) -> Check:
    """That `player` wins the game on every n ≥ `from_n`, or without that, on every n from some threshold on.

    With `teams`, it is that player's team that wins. A `player` of None says that nobody can force a win. With
    `misere`, whoever has no move wins. The opening is searched `plies` moves deep, unless it has too many positions.

    If the opening decides, the claim is `proved`, and its `data` has the least `threshold` and the `exceptions` below
    it. It is `refuted` if another outcome is proved, or the solver finds one at some n ≥ `from_n`. The solver has a
    budget for the small games. Past it the threshold may not be the least, and a smaller `from_n` is `unknown`.

    >>> from zeckproof import load_game
    >>> eventual_winner(load_game("classical"), 2, from_n=2).run(deep=False).counterexample
    {'n': 2, 'winner': 1}
    """
    sides = teams_of(players, teams)
    if player is None and len(sides) == 2:
        raise SpecError("one of two sides can always force a win: name player 1 or 2, or give players=3")
    last = sum(map(len, sides))
    if player is not None and not 1 <= integer(player, "the winner") <= last:
        raise SpecError(f"the winner is player 1 {'or' if last == 2 else 'to'} {last}, not {player}")
    try:
        run_in(game._inquiry.game)
    except NotProved as error:
        raise SpecError(f"no strategy can be stolen from this game's own start=: {error}") from None
    from_n = None if from_n is None else integer(from_n, "from_n=", least=1)
    return ClaimedWinner(
        game._inquiry, player, from_n, integer(plies, "plies=", least=1), sides, flag(misere, "misere")
    )

"""Who wins for all large n? A strategy is stolen from some n on, and the games below that are played out.

The kernel plays them out if they are few. Otherwise the words rest on the reference solver for those n, and say so.
"""

from collections.abc import Iterator

from zeckproof.games.rewriting import Rewriting
from zeckproof.kernel.theorems import NotProved
from zeckproof.notation.prose import Argument
from zeckproof.notation.words import separated
from zeckproof.prover.proposals import Proposal
from zeckproof.prover.stealing.opening import Opening, find_opening
from zeckproof.prover.stealing.proof import StolenStrategy, propose_stealing
from zeckproof.semantics.statements import from_then_on
from zeckproof.solve.players import Teams
from zeckproof.study.arguments.stealing import stealing_in_words
from zeckproof.study.question import Conclusion, Inquiry, Question
from zeckproof.study.small_winners import SMALL_CASES, WinnersByN, by_outcome, small_winners, who_wins
from zeckproof.verdicts.findings import Step

PLIES = 45  # of an opening, unless it has too many positions before that


class Stealing(Question[StolenStrategy]):
    """Any outcome answers it: a winner, or that nobody can force a win."""

    name = "winner"
    asks = "Who wins from some n on?"

    def __init__(self, teams: Teams, plies: int = PLIES, budget: int = SMALL_CASES) -> None:
        self.teams, self.plies, self.budget = teams, plies, budget

    def winners(self, game: Rewriting, opening: Opening) -> WinnersByN:
        """Of one n more than the opening leaves open, so that the solver and the kernel are seen to agree."""
        return small_winners(game, self.teams, opening.least, self.budget)

    def proposals(self, inquiry: Inquiry) -> Iterator[Proposal[StolenStrategy]]:
        opening = find_opening(inquiry.game, self.plies, self.teams)
        inquiry.logic.ends()
        yield propose_stealing(inquiry.logic, self.teams, opening, self.winners(inquiry.game, opening))

    def conclusion(self, inquiry: Inquiry, certificate: StolenStrategy) -> Conclusion:
        opening, proved_from, is_least = certificate
        winner = opening.winner
        winners = self.winners(inquiry.game, opening)
        if winner not in (None, *(team[0] for team in self.teams)):
            raise NotProved(f"player {winner} leads no team")
        exceptions = {size: found for size, found in winners.items() if found != winner}
        if max(exceptions, default=0) >= proved_from:
            raise NotProved(f"the solver and the proof differ at n = {max(exceptions)}")
        all_solved = len(winners) >= proved_from - 1
        threshold = max(exceptions, default=0) + 1 if all_solved else proved_from
        outcome = f"{who_wins(winner, self.teams)} for every n ≥ {threshold}"
        if all_solved:
            detail = separated([outcome, *by_outcome(exceptions, self.teams)])
        else:
            detail = f"{outcome}, which may not be the least threshold: the solver stopped at n = {len(winners)}"
        by_solver = Step(f"each game up to n = {len(winners)}, solved", detail, "search")
        below = "by search below" if threshold < proved_from else "by playing out the games below"
        holds = inquiry.winners.winner_is(winner, self.teams, inquiry.start)
        return Conclusion(
            "the winner for all n",
            from_then_on(proved_from, holds, exception=is_least),
            f"{outcome[0].upper()}{outcome[1:]}.",
            f"{detail} (by stealing in {opening.plies} plies from n = {opening.least}, and {below})",
            data={
                "winner": winner,
                "threshold": threshold,
                "exceptions": list(exceptions),
                "solved_to": len(winners),
                "plies": opening.plies,
                "stolen_from": opening.least,
            },
            by_solver=by_solver if threshold < proved_from else None,
            searched=True,
        )

    def argument(self, inquiry: Inquiry, certificate: StolenStrategy, conclusion: Conclusion) -> Argument:
        opening = certificate.opening
        small: dict[str, list[int]] = {}
        for size, winner in self.winners(inquiry.game, opening).items():
            small.setdefault(who_wins(winner, self.teams), []).append(size)
        outcome = who_wins(opening.winner, self.teams)
        return stealing_in_words(inquiry.game, self.teams, opening, conclusion.data["threshold"], outcome, small)

    def least_threshold(self, conclusion: Conclusion) -> int:
        """The n from which the conclusion holds. Raises NotProved unless it is known to be the least."""
        threshold: int = conclusion.data["threshold"]
        if conclusion.data["solved_to"] < threshold - 1:
            raise NotProved(f"the opening settles every n ≥ {threshold}, but the games below are too large to solve")
        return threshold

"""Who wins for all large n? A strategy is stolen from some n on, and the games below that are played out.

The kernel plays them out if they are few. Otherwise the words rest on the reference solver for those n, and say so.
In an ordered game the strategy is stolen by a spare move, which takes two opponents in a row.
"""

from collections.abc import Iterator

from zeckproof.arguments.spare_move import spare_move_in_words
from zeckproof.arguments.stealing import stealing_in_words
from zeckproof.games.rewriting import Rewriting
from zeckproof.kernel.theorems import NotProved
from zeckproof.notation.prose import Argument
from zeckproof.notation.words import separated
from zeckproof.prover.proposals import Proposal
from zeckproof.prover.spare_moves.proof import Blocked, propose_blocking
from zeckproof.prover.stealing.opening import find_opening
from zeckproof.prover.stealing.proof import StolenStrategy, propose_stealing
from zeckproof.semantics.statements import from_then_on
from zeckproof.solve.players import Teams
from zeckproof.study.conventions import sentence, winners_in
from zeckproof.study.question import Conclusion, Inquiry, Question
from zeckproof.study.small_winners import SMALL_CASES, WinnersByN, by_outcome, small_winners, who_wins
from zeckproof.verdicts.findings import Step

PLIES = 45  # of an opening, unless it has too many positions before that

Stolen = StolenStrategy | Blocked


class Stealing(Question[Stolen]):
    """Any outcome answers it: a winner, or that nobody can force a win."""

    name = "winner"
    asks = "Who wins from some n on?"

    def __init__(self, teams: Teams, plies: int = PLIES, budget: int = SMALL_CASES, misere: bool = False) -> None:
        self.teams, self.plies, self.budget, self.misere = teams, plies, budget, misere

    def winners(self, game: Rewriting, least: int) -> WinnersByN:
        """Of one n more than the argument leaves open, so that the solver and the kernel are seen to agree."""
        return small_winners(game, self.teams, least, self.budget, self.misere)

    def proposals(self, inquiry: Inquiry) -> Iterator[Proposal[Stolen]]:
        if inquiry.game.ordered and len(self.teams) > 2 and all(len(team) == 1 for team in self.teams):
            yield from propose_blocking(inquiry.logic, len(self.teams), self.misere)
            return
        opening = find_opening(inquiry.game, self.plies, self.teams, self.misere)
        inquiry.logic.ends()
        winners = self.winners(inquiry.game, opening.least)
        yield propose_stealing(inquiry.logic, self.teams, opening, winners, self.misere)

    def conclusion(self, inquiry: Inquiry, certificate: Stolen) -> Conclusion:
        winner, proved_from = certificate.winner, certificate.proved_from
        winners = self.winners(inquiry.game, certificate.solved_to)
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
        holds = winners_in(inquiry, self.misere).winner_is(winner, self.teams, inquiry.start)
        if isinstance(certificate, Blocked):
            plies, least, is_least = 2, certificate.spare.least, False
            method = "by a spare move"
        else:
            plies, least, is_least = certificate.opening.plies, certificate.opening.least, certificate.is_least
            method = f"by stealing in {plies} plies"
        return Conclusion(
            "the winner for all n",
            from_then_on(proved_from, holds, exception=is_least),
            sentence(f"{outcome}.", self.misere),
            f"{detail} ({method} from n = {least}, and {below})",
            data={
                "winner": winner,
                "threshold": threshold,
                "exceptions": list(exceptions),
                "solved_to": len(winners),
                "plies": plies,
                "stolen_from": least,
            },
            by_solver=by_solver if threshold < proved_from else None,
            searched=True,
        )

    def argument(self, inquiry: Inquiry, certificate: Stolen, conclusion: Conclusion) -> Argument | None:
        first = conclusion.data["threshold"]
        if isinstance(certificate, Blocked):
            return spare_move_in_words(inquiry.game, len(self.teams), certificate, first, self.misere)
        opening = certificate.opening
        small: dict[str, list[int]] = {}
        for size, winner in self.winners(inquiry.game, opening.least).items():
            small.setdefault(who_wins(winner, self.teams), []).append(size)
        outcome = who_wins(opening.winner, self.teams)
        return stealing_in_words(inquiry.game, self.teams, opening, first, outcome, small, self.misere)

    def least_threshold(self, conclusion: Conclusion) -> int:
        """The n from which the conclusion holds. Raises NotProved unless it is known to be the least."""
        threshold: int = conclusion.data["threshold"]
        if conclusion.data["solved_to"] < threshold - 1:
            raise NotProved(f"the argument settles every n ≥ {threshold}, but the games below are too large to solve")
        return threshold

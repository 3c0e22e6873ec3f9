"""Is the winner periodic in n? It is read off the table of lost positions."""

from collections.abc import Iterator

from zeckproof.errors import ZeckproofError
from zeckproof.games.rewriting import Rewriting
from zeckproof.kernel.terms import any_of
from zeckproof.kernel.theorems import NotProved
from zeckproof.notation.prose import Argument
from zeckproof.prover.losing.periods import Period, propose_period
from zeckproof.prover.proposals import Proposal
from zeckproof.prover.stealing.opening import find_opening
from zeckproof.semantics.lists import n
from zeckproof.semantics.statements import from_then_on
from zeckproof.solve import reference
from zeckproof.solve.exploring import explore
from zeckproof.solve.players import TWO_PLAYERS
from zeckproof.study.arguments.tables import period_in_words
from zeckproof.study.losing_positions import LOSING_POSITIONS
from zeckproof.study.question import Conclusion, Inquiry, Question
from zeckproof.study.small_winners import winners_in_words
from zeckproof.study.stealing import PLIES


class PeriodicWinner(Question[Period]):
    name = "periodic-winner"
    asks = "Is the winner periodic in n?"

    def proposals(self, inquiry: Inquiry) -> Iterator[Proposal[Period]]:
        table = inquiry.answer(LOSING_POSITIONS).theorem
        if table is None:
            raise NotProved("it is read off losing-positions, which is open")
        yield propose_period(inquiry.logic, table.certificate, table.proof.lemma)

    def conclusion(self, inquiry: Inquiry, certificate: Period) -> Conclusion:
        _require_least(inquiry.game, certificate)
        length, first, second_player = certificate
        first_wins = inquiry.winners.wins(inquiry.start)
        if length > 1:
            holds = ~first_wins == any_of(n % length == residue for residue in second_player)
            words = f"Player 2 wins exactly when n mod {length} is in {{{', '.join(map(str, second_player))}}},"
        elif second_player:
            holds, words = ~first_wins, "Player 2 wins"
        else:
            holds, words = first_wins, "Player 1 wins"
        return Conclusion(
            "the winner for every n",
            from_then_on(first, holds, exception=False),
            f"{words} for every n ≥ {first}.",
            found={"period": length, "from": first, "second_player": list(second_player)},
        )

    def argument(self, inquiry: Inquiry, certificate: Period, conclusion: Conclusion) -> Argument:
        return period_in_words(inquiry.game, certificate)

    def is_moot(self, inquiry: Inquiry) -> bool:
        """With no table, it is settled if one player wins from some n on."""
        if inquiry.answer(LOSING_POSITIONS).theorem is not None:
            return False
        try:
            find_opening(inquiry.game, PLIES, TWO_PLAYERS)
        except (NotProved, ZeckproofError):
            return False
        return True

    def small_games(self, inquiry: Inquiry) -> list[str]:
        has_a_table = inquiry.answer(LOSING_POSITIONS).theorem is not None
        return winners_in_words(inquiry.game, TWO_PLAYERS) if has_a_table else []


def _require_least(game: Rewriting, period: Period) -> None:
    """The formula does not say that the period and the first n are the least, and `found` does."""
    residues = set(period.second_player)
    if not residues <= set(range(period.length)):
        raise NotProved(f"{sorted(residues)} are no residues modulo {period.length}")
    for shift in range(1, period.length):
        if {(residue + shift) % period.length for residue in residues} == residues:
            raise NotProved(f"{period.length} is not the least period")
    if period.first > 1:
        before = game.start(period.first - 1)
        second_wins = not explore(game, before, reference.mover_wins)[before]
        if second_wins == ((period.first - 1) % period.length in residues):
            raise NotProved(f"the period begins before n = {period.first}")


PERIODIC_WINNER = PeriodicWinner()

"""Is the winner periodic in n? It is read off the table of lost positions."""

from collections.abc import Iterator

from zeckproof.arguments.tables import period_in_words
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
from zeckproof.study.conventions import named, sentence, winners_in
from zeckproof.study.losing_positions import LOSING_POSITIONS, MISERE_LOSING_POSITIONS, LosingPositions
from zeckproof.study.question import Conclusion, Inquiry, Question
from zeckproof.study.small_winners import winners_in_words
from zeckproof.study.stealing import PLIES


class PeriodicWinner(Question[Period]):
    def __init__(self, table: LosingPositions) -> None:
        self.misere = table.misere
        self.name = named("periodic-winner", self.misere)
        self.asks = sentence("Is the winner periodic in n?", self.misere)
        self._table = table

    def proposals(self, inquiry: Inquiry) -> Iterator[Proposal[Period]]:
        table = inquiry.answer(self._table).theorem
        if table is None:
            raise NotProved(f"it is read off {self._table.name}, which is open")
        yield propose_period(inquiry.logic, table.certificate, table.proof.lemma)

    def conclusion(self, inquiry: Inquiry, certificate: Period) -> Conclusion:
        _require_least(inquiry.game, certificate, self.misere)
        length, first, second_player = certificate
        first_wins = winners_in(inquiry, self.misere).wins(inquiry.start)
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
            sentence(f"{words} for every n ≥ {first}.", self.misere),
            found={"period": length, "from": first, "second_player": list(second_player)},
        )

    def argument(self, inquiry: Inquiry, certificate: Period, conclusion: Conclusion) -> Argument:
        return period_in_words(inquiry.game, certificate, self.misere)

    def is_moot(self, inquiry: Inquiry) -> bool:
        """With no table, it is settled if one player wins from some n on."""
        if inquiry.answer(self._table).theorem is not None:
            return False
        try:
            find_opening(inquiry.game, PLIES, TWO_PLAYERS, self.misere)
        except (NotProved, ZeckproofError):
            return False
        return True

    def small_games(self, inquiry: Inquiry) -> list[str]:
        has_a_table = inquiry.answer(self._table).theorem is not None
        return winners_in_words(inquiry.game, TWO_PLAYERS, self.misere) if has_a_table else []


def _require_least(game: Rewriting, period: Period, misere: bool) -> None:
    """The formula does not say that the period and the first n are the least, and `found` does."""
    residues = set(period.second_player)
    if not residues <= set(range(period.length)):
        raise NotProved(f"{sorted(residues)} are no residues modulo {period.length}")
    for shift in range(1, period.length):
        if {(residue + shift) % period.length for residue in residues} == residues:
            raise NotProved(f"{period.length} is not the least period")
    if period.first > 1:
        before = game.start(period.first - 1)
        rule = reference.mover_wins_misere if misere else reference.mover_wins
        second_wins = not explore(game, before, rule)[before]
        if second_wins == ((period.first - 1) % period.length in residues):
            raise NotProved(f"the period begins before n = {period.first}")


PERIODIC_WINNER = PeriodicWinner(LOSING_POSITIONS)
MISERE_PERIODIC_WINNER = PeriodicWinner(MISERE_LOSING_POSITIONS)

"""Does one of two players win from some n on? By stealing a strategy, or else from a table of lost positions."""

from collections.abc import Iterator
from dataclasses import replace

from zeckproof.kernel.theorems import NotProved
from zeckproof.notation.prose import Argument
from zeckproof.prover.losing.periods import Period
from zeckproof.prover.proposals import Proposal
from zeckproof.solve.players import TWO_PLAYERS
from zeckproof.study.conventions import named, sentence
from zeckproof.study.periodic_winner import MISERE_PERIODIC_WINNER, PERIODIC_WINNER, PeriodicWinner
from zeckproof.study.question import Conclusion, Inquiry, Question
from zeckproof.study.small_winners import winners_in_words
from zeckproof.study.stealing import Stealing, Stolen


class EventualWinner(Question[Stolen | Period]):
    def __init__(self, periodic: PeriodicWinner) -> None:
        self.misere = periodic.misere
        self.name = named("eventual-winner", self.misere)
        self.asks = sentence("Does one player win from some n on?", self.misere)
        self._periodic = periodic
        self._stealing = Stealing(TWO_PLAYERS, misere=self.misere)

    def proposals(self, inquiry: Inquiry) -> Iterator[Proposal[Stolen | Period]]:
        inquiry.logic.ends()
        try:
            yield from self._stealing.proposals(inquiry)
        except NotProved as error:
            periodic = inquiry.answer(self._periodic).theorem
            if periodic is None:
                raise NotProved(f"stealing a strategy: {error}") from None
            yield Proposal(periodic.certificate, periodic.proof.lemma)

    def conclusion(self, inquiry: Inquiry, certificate: Stolen | Period) -> Conclusion:
        if isinstance(certificate, Period):
            if certificate.length > 1:
                raise NotProved(f"there is none: by {self._periodic.name}, each player wins infinitely often")
            conclusion = self._periodic.conclusion(inquiry, certificate)
            player = 2 if certificate.second_player else 1
            first = certificate.first
        else:
            conclusion = self._stealing.conclusion(inquiry, certificate)
            player = conclusion.data["winner"]
            first = self._stealing.least_threshold(conclusion)
        return replace(conclusion, found={"player": player, "from": first})

    def argument(self, inquiry: Inquiry, certificate: Stolen | Period, conclusion: Conclusion) -> Argument | None:
        if isinstance(certificate, Period):
            return self._periodic.argument(inquiry, certificate, conclusion)
        return self._stealing.argument(inquiry, certificate, conclusion)

    def small_games(self, inquiry: Inquiry) -> list[str]:
        return winners_in_words(inquiry.game, TWO_PLAYERS, self.misere)


EVENTUAL_WINNER = EventualWinner(PERIODIC_WINNER)
MISERE_EVENTUAL_WINNER = EventualWinner(MISERE_PERIODIC_WINNER)

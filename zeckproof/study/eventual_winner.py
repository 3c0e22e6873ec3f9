"""Does one of two players win from some n on? By stealing a strategy, or else from a table of lost positions."""

from collections.abc import Iterator
from dataclasses import replace

from zeckproof.kernel.theorems import NotProved
from zeckproof.notation.prose import Argument
from zeckproof.prover.losing.periods import Period
from zeckproof.prover.proposals import Proposal
from zeckproof.prover.stealing.proof import StolenStrategy
from zeckproof.solve.players import TWO_PLAYERS
from zeckproof.study.periodic_winner import PERIODIC_WINNER
from zeckproof.study.question import Conclusion, Inquiry, Question
from zeckproof.study.small_winners import winners_in_words
from zeckproof.study.stealing import Stealing

_STEALING = Stealing(TWO_PLAYERS)


class EventualWinner(Question[StolenStrategy | Period]):
    name = "eventual-winner"
    asks = "Does one player win from some n on?"

    def proposals(self, inquiry: Inquiry) -> Iterator[Proposal[StolenStrategy | Period]]:
        inquiry.logic.ends()
        try:
            yield from _STEALING.proposals(inquiry)
        except NotProved as error:
            periodic = inquiry.answer(PERIODIC_WINNER).theorem
            if periodic is None:
                raise NotProved(f"stealing a strategy: {error}") from None
            yield Proposal(periodic.certificate, periodic.proof.lemma)

    def conclusion(self, inquiry: Inquiry, certificate: StolenStrategy | Period) -> Conclusion:
        if isinstance(certificate, Period):
            if certificate.length > 1:
                raise NotProved("there is none: by periodic-winner, each player wins infinitely often")
            conclusion = PERIODIC_WINNER.conclusion(inquiry, certificate)
            player = 2 if certificate.second_player else 1
            first = certificate.first
        else:
            conclusion = _STEALING.conclusion(inquiry, certificate)
            player = conclusion.data["winner"]
            first = _STEALING.least_threshold(conclusion)
        return replace(conclusion, found={"player": player, "from": first})

    def argument(self, inquiry: Inquiry, certificate: StolenStrategy | Period, conclusion: Conclusion) -> Argument:
        if isinstance(certificate, Period):
            return PERIODIC_WINNER.argument(inquiry, certificate, conclusion)
        return _STEALING.argument(inquiry, certificate, conclusion)

    def small_games(self, inquiry: Inquiry) -> list[str]:
        return winners_in_words(inquiry.game, TWO_PLAYERS)


EVENTUAL_WINNER = EventualWinner()

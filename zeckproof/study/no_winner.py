"""Among three or more players, can nobody force a win?"""

from collections.abc import Iterator
from dataclasses import replace

from zeckproof.kernel.theorems import NotProved
from zeckproof.prover.proposals import Proposal
from zeckproof.solve.players import teams_of
from zeckproof.study.question import Conclusion, Inquiry
from zeckproof.study.small_winners import who_wins, winners_in_words
from zeckproof.study.stealing import Stealing, Stolen


class NoWinner(Stealing):
    def __init__(self, players: int, in_words: str) -> None:
        super().__init__(teams_of(players, None))
        self.name = f"no-winner-among-{players}"
        self.asks = f"Among {in_words} players, can nobody force a win from some n on?"

    def proposals(self, inquiry: Inquiry) -> Iterator[Proposal[Stolen]]:
        inquiry.logic.ends()
        try:
            yield from super().proposals(inquiry)
        except NotProved as error:
            method = "a spare move" if inquiry.game.ordered else "stealing a strategy"
            raise NotProved(f"{method}: {error}") from None

    def conclusion(self, inquiry: Inquiry, certificate: Stolen) -> Conclusion:
        winner = certificate.winner
        if winner is not None:
            raise NotProved(f"it seems false: the opening shows that {who_wins(winner, self.teams)} all large games")
        conclusion = super().conclusion(inquiry, certificate)
        first = self.least_threshold(conclusion)
        words = f"Among {len(self.teams)} players nobody can force a win, for every n ≥ {first}."
        return replace(conclusion, words=words, found={"from": first})

    def small_games(self, inquiry: Inquiry) -> list[str]:
        return winners_in_words(inquiry.game, self.teams)


NO_WINNER_AMONG_3, NO_WINNER_AMONG_4 = NoWinner(3, "three"), NoWinner(4, "four")

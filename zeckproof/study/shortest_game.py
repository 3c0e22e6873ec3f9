"""Is the bound from below the length of the shortest game, for every n? Proved by a game that meets it."""

from collections.abc import Iterator

from zeckproof.arguments.merges import attained_in_words
from zeckproof.kernel.terms import implies
from zeckproof.kernel.theorems import NotProved
from zeckproof.notation.prose import Argument
from zeckproof.prover.lengths.attaining import Merges, propose_merges
from zeckproof.prover.proposals import Proposal
from zeckproof.semantics.endings import lasting
from zeckproof.semantics.lists import G, length, n
from zeckproof.semantics.strategies import all_moves
from zeckproof.study.lengths import SHORTEST_AT_LEAST, moves_in_words, values_of
from zeckproof.study.question import Conclusion, Inquiry, Question


class ShortestGame(Question[Merges]):
    name = "shortest-exactly"
    asks = "Does the shortest game meet its bound, for every n?"

    def proposals(self, inquiry: Inquiry) -> Iterator[Proposal[Merges]]:
        bound = inquiry.answer(SHORTEST_AT_LEAST).theorem
        if bound is None:
            raise NotProved("no bound from below was found")
        yield propose_merges(inquiry.logic, inquiry.start, bound.certificate, bound.proof.lemma)

    def conclusion(self, inquiry: Inquiry, certificate: Merges) -> Conclusion:
        game, start, moves = inquiry.game, inquiry.start, certificate.bound.moves
        values = values_of(moves)
        none_is_shorter = implies(all_moves(game).finishes(start, G), length(G) >= moves)
        formula = implies(n >= 1, lasting(game, start)(n, moves) & none_is_shorter)
        words = f"The shortest finished game on n has exactly {moves_in_words(game.sequence, moves)}."
        return Conclusion("the length of the shortest game", formula, words, found={"values": values})

    def argument(self, inquiry: Inquiry, certificate: Merges, conclusion: Conclusion) -> Argument:
        return attained_in_words(inquiry.game, certificate)

    def is_moot(self, inquiry: Inquiry) -> bool:
        """A bound need not be attained, and the bound's own claim says how it compares with small games."""
        return True


SHORTEST_EXACTLY = ShortestGame()

"""Is a user's own formula that of the lost positions? Proved as `study` proves its own, or refuted by a position."""

from collections.abc import Iterator
from contextlib import suppress

from zeckproof.arguments import heaps as in_words
from zeckproof.errors import ZeckproofError
from zeckproof.games.heaps import Heaps, Sizes
from zeckproof.kernel.evaluation import NoValue
from zeckproof.kernel.terms import Term
from zeckproof.kernel.theorems import NotProved
from zeckproof.notation.prose import Argument, literal
from zeckproof.prover.heaps.certificates import ByFormula
from zeckproof.prover.heaps.search import Certificate, first_difference, propose_claimed, suspects
from zeckproof.prover.proposals import Proposal
from zeckproof.solve import reference
from zeckproof.solve.exploring import explore
from zeckproof.study.heaps.inquiry import HeapInquiry
from zeckproof.study.heaps.losing_positions import LOSING_POSITIONS, described
from zeckproof.study.question import Conclusion, QuestionOf
from zeckproof.verdicts.findings import Finding, Verdict


class ClaimedLosing(QuestionOf[HeapInquiry, Certificate]):
    asks = "Are these the lost positions?"

    def __init__(self, name: str, words: str, lost: Term) -> None:
        self.name, self.words, self.lost = name, words, lost

    def proposals(self, inquiry: HeapInquiry) -> Iterator[Proposal[Certificate]]:
        yield propose_claimed(inquiry.game, self.lost)

    def conclusion(self, inquiry: HeapInquiry, certificate: Certificate) -> Conclusion:
        return Conclusion(self.name, inquiry.logic.lost_exactly(certificate.measure, self.lost), self.words)

    def argument(self, inquiry: HeapInquiry, certificate: Certificate, conclusion: Conclusion) -> Argument:
        if isinstance(certificate, ByFormula):
            return in_words.by_formula(inquiry.game, certificate._replace(lost=self.lost), literal(self.words))
        return in_words.by_automaton(inquiry.game, certificate, literal(self.words), translated=True)

    def refutation(self, inquiry: HeapInquiry, deep: bool) -> Finding | None:
        with suppress(NotProved, ZeckproofError):  # the small games may cycle, or be too large
            position = first_difference(inquiry.game, self.lost)
            return None if position is None else self._refuted_at(inquiry.game, position, None)
        return None

    def without_proof(self, inquiry: HeapInquiry, tried: str, deep: bool) -> Finding:
        """The formula may go wrong beyond the small positions. What `study` proves can then say who wins there."""
        game, studied = inquiry.game, inquiry.answer(LOSING_POSITIONS)
        proved = None
        if studied.theorem is not None and studied.finding.verdict is Verdict.PROVED:
            proved = described(game, studied.theorem.certificate)[0]
        for position in suspects(game, self.lost, proved, inquiry.answer(self).failures):
            with suppress(NoValue, ZeckproofError):
                if refuted := self._refuted_at(game, position, proved):
                    return refuted
        return super().without_proof(inquiry, tried, deep)

    def _refuted_at(self, game: Heaps, position: Sizes, proved: Term | None) -> Finding | None:
        position = game.checked(position)
        if proved is None:
            is_lost = not explore(game, position, reference.RULES["misere" if game.misere else "normal"])[position]
        else:
            is_lost = game.holds(proved, position)
        if game.holds(self.lost, position) == is_lost:
            return None
        outcome, said = ("lost", "won") if is_lost else ("won", "lost")
        detail = f"{game.show(position)} is {outcome} for the player to move, and the formula says that it is {said}"
        values = dict(zip([heap.label for heap in game.heaps], position, strict=True))
        engines = ("search",) if proved is None else ("z3", "cvc5")
        return Finding(Verdict.REFUTED, engines, detail, counterexample={"variables": values, "lost": is_lost})

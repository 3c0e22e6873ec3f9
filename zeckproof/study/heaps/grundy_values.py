"""What are the Grundy values of a game on one heap? Each is the size of the Nim heap beside which the game is lost."""

from collections.abc import Iterator, Sequence

from zeckproof.arguments import heaps as in_words
from zeckproof.errors import ZeckproofError
from zeckproof.games.arithmetic import natural
from zeckproof.kernel.terms import implies
from zeckproof.kernel.theorems import NotProved
from zeckproof.notation.prose import Argument
from zeckproof.prover.heaps import tables
from zeckproof.prover.heaps.arithmetic import periodic_grundy_values
from zeckproof.prover.heaps.certificates import GrundyValues
from zeckproof.prover.proposals import Proposal
from zeckproof.semantics.heaps import beside_a_nim_heap, formulas_of
from zeckproof.study.heaps.inquiry import HeapInquiry
from zeckproof.study.question import Conclusion, QuestionOf

MOST_LISTED = 60  # values, in a claim's words


class PeriodicGrundyValues(QuestionOf[HeapInquiry, GrundyValues]):
    name = "grundy-values"
    asks = "What are the Grundy values?"

    def proposals(self, inquiry: HeapInquiry) -> Iterator[Proposal[GrundyValues]]:
        yield periodic_grundy_values(inquiry.game)

    def conclusion(self, inquiry: HeapInquiry, certificate: GrundyValues) -> Conclusion:
        if not certificate.values.cycle or any(
            value is not None and value < 0 for value in sum(certificate.values, ())
        ):
            raise NotProved("those are no Grundy values")
        values = certificate.values.shortest()
        beside = beside_a_nim_heap(inquiry.game)
        n, h = beside.heaps
        loses = beside.where & ~formulas_of(beside).wins(certificate.measure)(n, h)
        formula = implies(natural([n, h]), loses == values.graph(n, h))
        start, period = len(values.first), len(values.cycle)
        words = f"The Grundy values have the period {period} from {n} = {start}"
        if values.cycle == (None,):  # the heap has a bound
            words = f"The Grundy values from {n} = 0 to {start - 1} are "
            words += _listed(values.first) if start <= MOST_LISTED else "those that the formula lists"
        elif start + period <= MOST_LISTED:
            words += f", where they run {_listed(values.cycle)}"
            words += f". Before that they are {_listed(values.first)}" if start else ""
        detail = f"the value of {n} is the size {h} of a Nim heap beside which it is lost"
        data = {"first": list(values.first), "cycle": list(values.cycle)}
        return Conclusion("the Grundy values", formula, f"{words}.", detail, {"period": period, "from": start}, data)

    def argument(self, inquiry: HeapInquiry, certificate: GrundyValues, conclusion: Conclusion) -> Argument:
        return in_words.grundy_values(inquiry.game, certificate.values.shortest(), conclusion.words)

    def small_games(self, inquiry: HeapInquiry) -> list[str]:
        try:
            values = tables.labels(inquiry.game, MOST_LISTED, grundy=True).tolist()
        except (NotProved, ZeckproofError):
            return []
        return [f"Grundy values from 0: {_listed([None if value < 0 else value for value in values])}"]


def _listed(values: Sequence[int | None]) -> str:
    """With a dash where there is no position."""
    return ", ".join("–" if value is None else str(value) for value in values)


GRUNDY_VALUES = PeriodicGrundyValues()

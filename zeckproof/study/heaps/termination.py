"""Does every game end? Proved by a measure that every move lowers, or refuted by a cycle."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product

from zeckproof.arguments import heaps as in_words
from zeckproof.errors import TooLarge
from zeckproof.games.arithmetic import is_arithmetic
from zeckproof.games.heaps import Heaps, Sizes, written
from zeckproof.kernel.terms import INT, free_variables, implies
from zeckproof.kernel.theorems import NotProved, smaller
from zeckproof.notation.prose import Argument
from zeckproof.notation.words import counted
from zeckproof.prover.heaps.measures import falls, find_measure
from zeckproof.prover.proposals import Proposal
from zeckproof.semantics.heaps import Measure
from zeckproof.solve.walk import walk
from zeckproof.study.heaps.inquiry import HeapInquiry
from zeckproof.study.question import Conclusion, QuestionOf
from zeckproof.verdicts.findings import Finding, Verdict

MOST_STARTS, MOST_POSITIONS = 300, 200  # in the search for a cycle, and from each start
GROWTH = 100  # a game is followed until a heap is this much larger than all at its start


class Terminates(QuestionOf[HeapInquiry, Measure]):
    name = "terminates"
    asks = "Does every game end?"

    def standing_words(self, game: Heaps) -> str:
        return "Every game ends, from any position."

    def proposals(self, inquiry: HeapInquiry) -> Iterator[Proposal[Measure]]:
        measure = find_measure(inquiry.game)
        yield Proposal(measure, falls(inquiry.game, measure))

    def conclusion(self, inquiry: HeapInquiry, measure: Measure) -> Conclusion:
        game, logic = inquiry.game, inquiry.logic
        on_heaps = set(free_variables(*measure)) <= set(game.heaps)
        if not (measure and on_heaps and is_arithmetic(*measure) and all(part.sort == INT for part in measure)):
            raise NotProved("a measure must be made of whole numbers that depend on the heaps alone")
        formula = implies(logic.is_legal, smaller([game.at(part, logic.after) for part in measure], measure))
        lowered = f"{written(measure)} falls" + (", in the order of a dictionary" if len(measure) > 1 else "")
        words = self.standing_words(game)
        return Conclusion("every game ends", formula, words, f"monovariant: {lowered}", data={"monovariant": lowered})

    def argument(self, inquiry: HeapInquiry, measure: Measure, conclusion: Conclusion) -> Argument:
        return in_words.termination(inquiry.game, measure, conclusion.words)

    def without_proof(self, inquiry: HeapInquiry, tried: str, deep: bool) -> Finding:
        game = inquiry.game
        cycle = _cycle(game)
        if cycle is None:
            return Finding(Verdict.UNKNOWN, ("z3", "search"), f"{tried}, and no cycle was found")
        shown = " → ".join(map(game.show, cycle))
        detail = f"a position comes back after {counted(len(cycle) - 1, 'move')}: {shown}"
        return Finding(Verdict.REFUTED, ("z3", "search"), detail, counterexample={"cycle": list(map(list, cycle))})


def _cycle(game: Heaps) -> list[Sizes] | None:
    side = max(3, int(4096 ** (1 / len(game.heaps))))
    small = sorted(product(range(side), repeat=len(game.heaps)), key=sum)
    for start in islice((position for position in small if game.holds(game.allowed, position)), MOST_STARTS):

        def options(position: Sizes, limit: int = sum(start) + GROWTH) -> tuple[Sizes, ...]:
            return game.successors(position) if max(position) < limit else ()

        with suppress(TooLarge):
            if cycle := walk(start, options, MOST_POSITIONS).cycle():
                return list(cycle)
    return None


TERMINATES = Terminates()

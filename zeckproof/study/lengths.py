"""How long can a game be, and how short? Each is bounded by a weight on the indices."""

from collections.abc import Iterator

from zeckproof.arguments.lengths import LengthInWords
from zeckproof.arguments.recursion import recursion_in
from zeckproof.arguments.weights import number, weight_by_cases
from zeckproof.games.recurrence import Recurrence
from zeckproof.kernel.evaluation import evaluate
from zeckproof.kernel.functions import Function, functions_in
from zeckproof.kernel.terms import Term, free_variables
from zeckproof.kernel.theorems import NotProved
from zeckproof.notation.formulas import show
from zeckproof.notation.prose import Argument
from zeckproof.notation.words import separated
from zeckproof.prover.lengths.bounds import LengthBound, propose_bounds
from zeckproof.prover.proposals import Proposal
from zeckproof.semantics.greedy import greedy_in
from zeckproof.semantics.lists import P, append, copies, is_total, length, n
from zeckproof.semantics.statements import finished_within
from zeckproof.semantics.sums import prefix_sums_of, value_of
from zeckproof.solve import reference
from zeckproof.solve.exploring import explore
from zeckproof.study.conservation import value_is_kept
from zeckproof.study.final_position import FINAL_POSITION
from zeckproof.study.question import Conclusion, Inquiry, Question
from zeckproof.study.small_lengths import sharpness, small_lengths

VALUES = 100  # of each bound, from n = 1
POSITIONS = 30_000  # searched for the lengths that go with an open question


class Length(Question[LengthBound]):
    def __init__(self, *, above: bool) -> None:
        self.above = above
        self.name = "longest-at-most" if above else "shortest-at-least"
        self.asks = f"How {'long' if above else 'short'} can a game be?"

    def proposals(self, inquiry: Inquiry) -> Iterator[Proposal[LengthBound]]:
        start = inquiry.start
        inquiry.logic.ends()
        yield from propose_bounds(inquiry.logic, start, above=self.above)
        raise NotProved("the best weight on each index, by linear programming, which needs to know where games end")

    def conclusion(self, inquiry: Inquiry, certificate: LengthBound) -> Conclusion:
        moves = certificate.moves
        values = values_of(moves)
        formula = finished_within(inquiry.game, inquiry.start, moves, above=self.above)
        in_words = moves_in_words(inquiry.game.sequence, moves)
        words = f"No finished game on n has {'more' if self.above else 'fewer'} than {in_words}"
        name = f"a bound from {'above' if self.above else 'below'}"
        lengths = small_lengths(inquiry.game, longest=self.above)
        data = {"sharpness": sharpness(values, lengths)} if lengths else {}
        return Conclusion(name, formula, f"{words}.", found={"values": values}, data=data)

    def argument(self, inquiry: Inquiry, certificate: LengthBound, conclusion: Conclusion) -> Argument:
        assert conclusion.found is not None
        ending = inquiry.answer(FINAL_POSITION).theorem
        values = conclusion.found["values"]
        in_words = LengthInWords(
            inquiry.game, certificate, ending.certificate if ending else None, values, above=self.above
        )
        return in_words.argument(conclusion.words, value_is_kept(inquiry))

    def small_games(self, inquiry: Inquiry) -> list[str]:
        game = inquiry.game
        rule = reference.longest if self.above else reference.shortest
        found: list[int] = []
        budget = POSITIONS
        while budget > 0 and len(found) < 30:
            start = game.start(len(found) + 1)
            lengths = explore(game, start, rule)
            found.append(lengths[start])
            budget -= 3 * len(lengths)
        which = "longest" if self.above else "shortest"
        return [f"for n = 1 to {len(found)} the {which} game has {', '.join(map(str, found))} moves"]


def values_of(moves: Term) -> list[int]:
    """Of a bound, from n = 1. Raises NotProved if it depends on more than n."""
    if any(v is not n for v in free_variables(moves)):
        raise NotProved(f"{show(moves)} is no bound in n alone")
    return [evaluate(moves, {n: size}) for size in range(1, VALUES + 1)]


def moves_in_words(F: Recurrence, moves: Term) -> str:
    """As in "n − Z(n) moves, where Z(n) counts …"."""
    meanings = [_meaning(F, function) for function in functions_in(moves)]
    return separated([f"{show(moves)} moves", separated(meanings)], ", where ")


def _meaning(F: Recurrence, function: Function) -> str:
    """Of a function in a bound, read from its definition. Those that the manual explains need none."""
    if function in (F.function, F.decomposition, value_of(F), copies, length(P).label, append(P, P).label):
        return ""
    if function is greedy_in(F).Z:
        return "Z(n) counts the terms of the greedy decomposition of n"
    if function is F.largest:
        return "largest(n) is the index of the largest term that is at most n"
    if function is prefix_sums_of(F):
        return "prefix_sums adds the running totals of a position"
    if is_total(function):
        return f"{function.name} adds g over the indices of a position, and {_weight_in_words(function)}"
    return f"{function.name} is as `explain` defines it"


def _weight_in_words(total: Function) -> str:
    """As in "g(i) = 2·i, but g(1) = 0"."""
    if recursion := recursion_in(total):
        listed = ", ".join(map(number, recursion.first))
        demands = ", ".join(map(show, recursion.demands))
        step = demands if len(recursion.demands) == 1 else f"max({demands})"
        return f"g(1), g(2), … begin {listed}, and for i > {len(recursion.first)}, g(i) = {step}"
    usual, own = weight_by_cases(total)
    exceptions = ", ".join(f"g({index}) = {show(weight)}" for index, weight in own.items())
    return separated([f"g(i) = {show(usual)}", exceptions], ", but ")


LONGEST_AT_MOST, SHORTEST_AT_LEAST = Length(above=True), Length(above=False)

"""Which positions are lost? In a game on a few indices, by a table in their counts."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from zeckproof.arguments.heaps import formula_in_words
from zeckproof.arguments.tables import lost_positions_in_words
from zeckproof.kernel.terms import INT, TRUE, Term, replaced, variable
from zeckproof.notation.formulas import RELATION, show, written
from zeckproof.notation.prose import Argument
from zeckproof.notation.words import joined, lowered
from zeckproof.prover.losing.search import LostPositions, NoTableFits, propose_table
from zeckproof.prover.proposals import Proposal
from zeckproof.semantics.lists import P, count
from zeckproof.semantics.multisets import indices_allowed_by, only
from zeckproof.semantics.statements import lost_exactly
from zeckproof.solve.players import TWO_PLAYERS
from zeckproof.study.conventions import named, sentence, winners_in
from zeckproof.study.question import Conclusion, Inquiry, Question
from zeckproof.study.small_winners import winners_in_words

LONGEST_TABLE = 200  # characters, in a claim's words


class LosingPositions(Question[LostPositions]):
    def __init__(self, misere: bool) -> None:
        self.misere = misere
        self.name = named("losing-positions", misere)
        self.asks = sentence("Which positions are lost?", misere)

    def proposals(self, inquiry: Inquiry) -> Iterator[Proposal[LostPositions]]:
        yield propose_table(inquiry.logic, self.misere)

    def conclusion(self, inquiry: Inquiry, certificate: LostPositions) -> Conclusion:
        indices, region, lost = certificate.indices, certificate.region, certificate.lost
        formula = lost_exactly(inquiry.game, winners_in(inquiry, self.misere).wins, only(indices)(P) & region, lost)
        found = {"formula": show(lost)}
        if region is not TRUE:
            found["within"] = show(region)
        words = table_in_words(inquiry.game.sequence.name, indices, region, lost)
        return Conclusion("the lost positions", formula, sentence(words, self.misere), found=found)

    def argument(self, inquiry: Inquiry, certificate: LostPositions, conclusion: Conclusion) -> Argument:
        return lost_positions_in_words(inquiry.game, certificate, self.misere)

    def small_games(self, inquiry: Inquiry) -> list[str]:
        if any(isinstance(failure, NoTableFits) for failure in inquiry.answer(self).failures):
            return winners_in_words(inquiry.game, TWO_PLAYERS, self.misere)
        return []


def with_named_counts(formula: Term, indices: Iterable[int]) -> Term:
    """The formula with a variable such as x₂ for count(2, P)."""
    return replaced(formula, {count(index, P): variable(f"x{lowered(index)}", INT) for index in indices})


def table_in_words(sequence: str, indices: frozenset[int], region: Term, lost: Term) -> str:
    """The words of a long table say what its cases go by, and leave them to the formula."""
    first, *others = sorted(indices)
    copies = [f"x{lowered(first)} copies of {sequence}{first}"]
    copies += [f"x{lowered(index)} of {sequence}{index}" for index in others]
    where = "" if region is TRUE else f", where {show(with_named_counts(region, indices)).replace('∧', 'and')},"
    opening = f"A position made of {joined(copies)}{where} is lost for the player to move exactly"
    lost = with_named_counts(lost, indices)
    cases = [_Case.of(case) for case in _parts(lost, "or")]
    if not cases[0].key or any(case.key != cases[0].key for case in cases):
        return f"{opening} when {formula_in_words(lost)}."
    values: dict[str, list[str]] = {}  # of the key, by what else a case asks
    for case in cases:
        values.setdefault(case.besides, []).append(case.value)
    rows = []
    for besides, some in values.items():
        comma = "," if besides and len(some) > 1 else ""
        rows.append(f"is {joined(some, 'or')}{comma}{besides}")
    table = "; or ".join(rows)
    if len(table) > LONGEST_TABLE:
        return f"{opening} in the {len(cases)} cases that the formula lists, which go by {cases[0].key}."
    return f"{opening} when {cases[0].key} {table}."


def scope_in_words(sequence: str, region: Term) -> str:
    """A sentence that says which positions P meet the region. It is empty if all do."""
    if region is TRUE:
        return ""
    limits = []
    for part in _parts(region, "and"):
        if part.op == "call" and indices_allowed_by(part.label) and part.args[0] is P:
            terms = [f"{sequence}{index}" for index in sorted(indices_allowed_by(part.label))]
            limits.append(f"made of {joined(terms)} alone")
        else:
            limits.append(f"with {show(part)}")
    return f"This is about the positions P {', '.join(limits)}."


def _parts(formula: Term, connective: str) -> tuple[Term, ...]:
    return formula.args if formula.op == connective else (formula,)


class _Case(NamedTuple):
    """A conjunction as text: its equations say that `key` is `value`."""

    key: str
    value: str
    besides: str

    @staticmethod
    def of(case: Term) -> "_Case":
        equations = [part for part in _parts(case, "and") if part.op == "=" and part.args[1].op == "const"]
        besides = [part for part in _parts(case, "and") if part not in set(equations)]
        return _Case(
            _as_a_tuple([equation.args[0] for equation in equations]),
            _as_a_tuple([equation.args[1] for equation in equations]),
            "".join(f" and {written(part, marked=False).within(RELATION).text}" for part in besides),
        )


def _as_a_tuple(terms: Sequence[Term]) -> str:
    listed = ", ".join(map(show, terms))
    return f"({listed})" if len(terms) > 1 else listed


LOSING_POSITIONS = LosingPositions(misere=False)
MISERE_LOSING_POSITIONS = LosingPositions(misere=True)

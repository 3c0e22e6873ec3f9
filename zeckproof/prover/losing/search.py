"""From a table of lost positions, given or guessed, to its proof."""

from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from zeckproof.kernel.terms import Term, free_variables, implies, replaced
from zeckproof.kernel.theorems import NotProved
from zeckproof.notation.formulas import show
from zeckproof.prover import reach
from zeckproof.prover.by_counts import ByCounts, by_counts
from zeckproof.prover.lemmas import Hint, Lemma, lemma
from zeckproof.prover.library.holding import holding
from zeckproof.prover.library.lists import count_nonnegative
from zeckproof.prover.losing import fitting
from zeckproof.prover.losing.fitting import Table
from zeckproof.prover.losing.tables import by_residues, by_the_counts, in_counts
from zeckproof.prover.matching import calls_in
from zeckproof.prover.moves.multiset import MultisetPlay
from zeckproof.prover.proposals import Proposal
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.semantics.lists import P, count
from zeckproof.semantics.multisets import indices_allowed_by

MOST_GUESSES = 4  # that the kernel is asked about


class NoTableFits(NotProved):
    """The game is of a kind that can have a table, but none was found."""


def _moves(logic: Vocabulary, held: frozenset[int]) -> ByCounts:
    if not isinstance(logic.all, MultisetPlay):
        raise NotProved("a table in the counts serves multisets, and this game is ordered")
    for rule in logic.game.rules:
        if rule.is_unbounded:
            raise NotProved(f"a table needs a finite list of moves, and rule {rule.name!r} takes any number of terms")
    if len(held) > fitting.MOST_INDICES:
        raise NotProved(f"a table has at most {fitting.MOST_INDICES} indices, and this game has {len(held)}")
    logic.ends()
    return by_counts(logic.all, held)


def _in_variables(moves: ByCounts, table: Table) -> tuple[Term, Term, Hint]:
    """The region and the lost positions, with a variable for each count; and why that is the same."""
    position = moves.position
    held = frozenset(moves.position.counts)
    inside, why_inside = in_counts(table.region, held)
    listed, why_listed = in_counts(table.lost, held)
    named = {position.in_P[index]: c for index, c in position.counts.items()}
    inside = replaced(inside, named)
    listed = replaced(listed, named)
    for stray in (v for v in free_variables(inside, listed) if v not in set(named.values())):
        raise NotProved(f"a table is about the counts alone, but this one mentions {show(stray)} in another way")
    return inside, listed, [why_inside, why_listed]


def _at_P(moves: ByCounts, counted: Lemma, why: Hint) -> Hint:
    position = moves.position
    real = [count_nonnegative(x=index, A=P) for index in position.counts]
    at = {c: position.in_P[index] for index, c in position.counts.items()}
    return counted.at(at), position.every(), holding(frozenset(position.counts)).by_length(), real, why


def fitted(logic: Vocabulary, held: frozenset[int], misere: bool) -> tuple[Table, Lemma] | None:
    """The first guess that is proved, with the lemma about the counts."""
    moves = _moves(logic, held)
    for table in islice(fitting.tables(moves, misere), MOST_GUESSES):
        with suppress(NotProved):
            counted = by_the_counts(logic.winning_in(misere), moves, *_in_variables(moves, table)[:2])
            counted.theorem()
            return table, counted
    return None


def table_hints(
    logic: Vocabulary, held: frozenset[int] | None, table: Table, counted: Lemma | None = None, *, misere: bool = False
) -> Hint:
    """For `lost_exactly`. With no `held`, the region must keep to the few indices that it and the table speak of."""
    calls = calls_in(table.region & table.lost)
    named = [c.args[0].label for c in calls if c.label is count and c.args[0].op == "const"]
    named += [index for c in calls for index in indices_allowed_by(c.label)]
    if not (held := held or reach.closure(logic.game, named)):
        raise NotProved("the positions must keep to a few indices, as in within=lambda P: made_of(P, 1, 2, 3)")
    moves = _moves(logic, held)
    winning = logic.winning_in(misere)
    inside, listed, why = _in_variables(moves, table)
    try:
        return _at_P(moves, counted or by_the_counts(winning, moves, inside, listed), why)
    except NotProved as error:  # play may leave the region for long: then it takes a wider table to prove this one
        if (found := fitted(logic, held, misere)) is None:
            raise
        wider, lost, _ = _in_variables(moves, found[0])
        given = moves.position.real & inside
        counts = tuple(moves.position.counts.values())
        agrees = by_residues(implies(given, wider & (lost == listed)), counts, inside & listed & lost)
        part = lemma("the table is part of a wider one", implies(given, ~winning.wins(moves.before) == listed))
        try:
            part.by(found[1](), agrees(), depth=0).theorem()
        except NotProved:
            raise error from None
        return _at_P(moves, part, why)


class LostPositions(NamedTuple):
    """The certificate of a table. Of the positions P made of `indices` that meet `region`, these are `lost`."""

    indices: frozenset[int]
    region: Term
    lost: Term


def propose_table(logic: Vocabulary, misere: bool) -> Proposal[LostPositions]:
    """Raises NotProved if no table is found."""
    held = reach.mentioned(logic.game) or reach.from_the_start(logic.game)
    if not held:
        raise NotProved("a table in the counts needs rules that mention only a few indices")
    found = fitted(logic, held, misere)
    if found is None:
        raise NoTableFits(
            f"residues in up to {fitting.MOST_CLASSES} classes, with a threshold in each, also on slices; "
            "no table that fits the small positions was proved"
        )
    table, about_the_counts = found
    return Proposal(LostPositions(held, *table), table_hints(logic, held, table, about_the_counts, misere=misere))

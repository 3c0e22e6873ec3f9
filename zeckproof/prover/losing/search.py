"""From a table of lost positions, given or guessed, to its proof."""

from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from zeckproof.games.arithmetic import term_of
from zeckproof.kernel.terms import TRUE, Term, free_variables, implies, replaced, substitute
from zeckproof.kernel.theorems import NotProved
from zeckproof.notation.formulas import show
from zeckproof.prover import reach
from zeckproof.prover.by_counts import by_counts
from zeckproof.prover.heaps.arithmetic import by_formula
from zeckproof.prover.heaps.certificates import WrongGuess
from zeckproof.prover.heaps.fitting.classes import MOST_CLASSES
from zeckproof.prover.lemmas import Hint, Lemma, lemma
from zeckproof.prover.library.counted import counted
from zeckproof.prover.library.holding import holding
from zeckproof.prover.library.lists import count_nonnegative
from zeckproof.prover.losing import guesses
from zeckproof.prover.losing.as_heaps import as_heaps
from zeckproof.prover.losing.guesses import Table, weights_for
from zeckproof.prover.losing.tables import at_the_counts, by_residues, by_the_counts, in_counts
from zeckproof.prover.matching import calls_in
from zeckproof.prover.moves.multiset import MultisetPlay
from zeckproof.prover.proposals import Proposal
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.semantics.lists import P, count
from zeckproof.semantics.multisets import indices_allowed_by

MOST_INDICES = 5
MOST_GUESSES = 4  # that the kernel is asked about


class NoTableFits(NotProved):
    """The game is of a kind that can have a table, but none was found."""


class LostPositions(NamedTuple):
    """The certificate of a table. Of the positions P made of `indices` that meet `region`, these are `lost`."""

    indices: frozenset[int]
    region: Term
    lost: Term
    replies: tuple[tuple[Term, ...], ...] = ()  # where a rule takes any number of terms: the counts after each win


class _Proved(NamedTuple):
    """A table with a variable for each count, and the lemma that it is right."""

    table: Table
    lemma: Lemma
    replies: tuple[tuple[Term, ...], ...] = ()


class _Counts:
    """A game on the positions that hold only these indices."""

    def __init__(self, logic: Vocabulary, held: frozenset[int], misere: bool) -> None:
        if not isinstance(logic.all, MultisetPlay):
            raise NotProved("a table in the counts serves multisets, and this game is ordered")
        if len(held) > MOST_INDICES:
            raise NotProved(f"a table has at most {MOST_INDICES} indices, and this game has {len(held)}")
        logic.ends()
        self._held, self._winning = held, logic.winning_in(misere)
        self._heaps = as_heaps(logic.all, held, misere)
        is_finite = not any(rule.is_unbounded for rule in logic.game.rules)
        self._listed = by_counts(logic.all, held) if is_finite else None
        self._position = self._listed.position if self._listed else counted(held, held)
        self._in_P = {c: count(index, P) for index, c in self._position.counts.items()}

    def in_P(self, formula: Term) -> Term:
        return substitute(formula, self._in_P)

    def in_variables(self, table: Table) -> tuple[Table, Hint]:
        """The table with a variable for each count, and why that is the same."""
        region, why_region = in_counts(table.region, self._held)
        lost, why_lost = in_counts(table.lost, self._held)
        named = {in_P: c for c, in_P in self._in_P.items()}
        region, lost = replaced(region, named), replaced(lost, named)
        for stray in (v for v in free_variables(region, lost) if v not in self._in_P):
            raise NotProved(f"a table is about the counts alone, but this one mentions {show(stray)} in another way")
        return Table(region, lost), [why_region, why_lost]

    def stated(self, name: str, table: Table) -> Lemma:
        loses = ~self._winning.wins(self._position(self._position.counts))
        return lemma(name, implies(self._position.real & table.region, loses == table.lost))

    def proved(self, table: Table) -> _Proved:
        """With finitely many kinds of move, play can be followed out of a slice. With more, it is a heap game."""
        game = self._heaps.game
        measure = term_of(dict(zip(game.heaps, weights_for(game), strict=True)))
        if self._listed:
            return _Proved(table, by_the_counts(self._winning, self._listed, measure, *table))
        if table.region is not TRUE:
            raise NotProved("a rule takes any number of terms, so a slice must be part of a table of all the positions")
        try:
            found = by_formula(game, (measure,), table.lost)
        except WrongGuess as wrong:
            raise NotProved(at_the_counts(game.heaps, dict(zip(game.heaps, wrong.position, strict=True)))) from None
        stated = self.stated("the lost positions, by their counts", table)
        stated.by(found.hints, self._heaps.same_winner(self._winning, (measure,))(), depth=0)
        return _Proved(table, stated, tuple(move.after for move in found.certificate.moves))

    def guessed(self) -> _Proved | None:
        """The first guess that is proved."""
        for table in islice(guesses.tables(self._heaps.game, sliced=self._listed is not None), MOST_GUESSES):
            with suppress(NotProved):
                proved = self.proved(table)
                proved.lemma.theorem()
                return proved
        return None

    def as_part_of(self, wider: _Proved, table: Table) -> Lemma:
        given = self._position.real & table.region
        agrees = implies(given, wider.table.region & (wider.table.lost == table.lost))
        why = by_residues(agrees, tuple(self._in_P), table.region & table.lost & wider.table.lost)
        return self.stated("the table is part of a wider one", table).by(wider.lemma(), why(), depth=0)

    def at_P(self, proved: Lemma) -> Hint:
        real = [count_nonnegative(x=index, A=P) for index in self._position.counts]
        return proved.at(self._in_P), self._position.every(), holding(self._held).by_length(), real


def table_hints(logic: Vocabulary, held: frozenset[int] | None, table: Table, *, misere: bool = False) -> Hint:
    """For `lost_exactly`. With no `held`, the region must keep to the few indices that it and the table speak of."""
    calls = calls_in(table.region & table.lost)
    named = [c.args[0].label for c in calls if c.label is count and c.args[0].op == "const"]
    named += [index for c in calls for index in indices_allowed_by(c.label)]
    if not (held := held or reach.closure(logic.game, named)):
        raise NotProved("the positions must keep to a few indices, as in within=lambda P: made_of(P, 1, 2, 3)")
    counts = _Counts(logic, held, misere)
    table, why = counts.in_variables(table)
    try:
        return counts.at_P(counts.proved(table).lemma), why
    except NotProved as error:  # play may leave the region for long: then it takes a wider table to prove this one
        if (wider := counts.guessed()) is None:
            raise
        part = counts.as_part_of(wider, table)
        try:
            part.theorem()
        except NotProved:
            raise error from None
        return counts.at_P(part), why


def propose_table(logic: Vocabulary, misere: bool) -> Proposal[LostPositions]:
    """Raises NotProved if no table is found."""
    held = reach.mentioned(logic.game) or reach.from_the_start(logic.game)
    if not held:
        raise NotProved("a table in the counts needs rules that mention only a few indices")
    counts = _Counts(logic, held, misere)
    found = counts.guessed()
    if found is None:
        raise NoTableFits(
            f"residues in up to {MOST_CLASSES} classes with a threshold in each, and short formulas in the counts; "
            "no table that fits the small positions was proved"
        )
    region, lost = map(counts.in_P, found.table)
    replies = tuple(tuple(map(counts.in_P, after)) for after in found.replies)
    return Proposal(LostPositions(held, region, lost, replies), counts.at_P(found.lemma))

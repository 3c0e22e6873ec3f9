"""Proving a table of lost positions: each move from one has a reply into the table, and any other has a move into it.

Where the table covers only a region, play may leave the region for a few moves. What happens there needs no formula.
"""

from collections.abc import Iterator, Mapping
from functools import cache, partial
from itertools import product
from math import lcm, prod
from typing import Any

from zeckproof.kernel.evaluation import evaluate
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import (
    BOOL,
    FALSE,
    INT,
    TRUE,
    Term,
    all_of,
    any_of,
    free_variables,
    if_,
    implies,
    lift,
    replaced,
    split_offset,
    substitute,
    subterms,
    variable,
)
from zeckproof.kernel.theorems import NotProved
from zeckproof.notation.formulas import show
from zeckproof.prover.by_counts import ByCounts
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold
from zeckproof.prover.library.holding import holding
from zeckproof.prover.matching import calls_in
from zeckproof.prover.winning import Winning
from zeckproof.semantics.lists import P, count, is_total, length, weight_in
from zeckproof.semantics.multisets import indices_allowed_by

DEEPEST = 4  # moves outside the region
MOST_CLASSES = 400

Shift = tuple[int, ...]  # what some moves add to each count


def shifts_of(moves: ByCounts) -> list[Shift]:
    return [tuple(split_offset(option.later[index])[1] for index in moves.position.counts) for option in moves.options]


def in_counts(formula: Term, held: frozenset[int]) -> tuple[Term, list[Hint]]:
    """A formula about a position P that holds only these indices, in terms of `count(index, P)`; and why."""
    known = holding(held)
    hints = list[Hint]()
    parts = dict[Term, Term]()
    counts = [count(index, P) for index in known.indices]
    for call in calls_in(formula):
        if P in set(free_variables(call)):
            function = call.label
            if function is count and call.args[0].op == "const" and call.args[1] is P:
                parts[call] = call if call.args[0].label in held else lift(0)
                hints.append(known.absent(y=call.args[0]))
            elif call is length(P):
                parts[call] = sum(counts, lift(0))
                hints.append(known.by_length())
            elif indices_allowed_by(function) and call.args[0] is P:
                parts[call] = all_of(
                    count(index, P) == 0 for index in known.indices if index not in indices_allowed_by(function)
                )
                hints += [holding(indices_allowed_by(function)).by_length(), known.by_length()]
                hints += [known.absent(y=index) for index in indices_allowed_by(function)]
            elif is_total(function) and call.args[0] is P and call.sort == INT:
                weights = [evaluate(weight_in(function, index)) for index in known.indices]
                parts[call] = sum(map(Term.__mul__, counts, weights), lift(0))
                hints.append(known.by_counts(function, *weights)())
            elif function.body is not None and function not in function.uses and not function.some:
                parts[call], more = in_counts(substitute(function.body, function.at(call.args)), held)
                hints += [unfold(call), more]
            elif P in set(call.args):
                raise NotProved(
                    f"a table is written with count(1, P) and the like, length(P) and totals, not {show(call)}"
                )
    return replaced(formula, parts), hints


def by_the_counts(winning: Winning, moves: ByCounts, measure: Term, inside: Term, listed: Term) -> Lemma:
    """For a game with finitely many kinds of move, each of which lowers the measure."""
    position = moves.position
    counts = tuple(moves.position.counts.values())
    R = Function("region", counts, BOOL, lambda: inside)
    L = Function("table", counts, BOOL, lambda: listed)
    steps = list(zip((option.fits for option in moves.options), shifts_of(moves), strict=True))

    def at(shift: Shift) -> dict[Term, Term]:
        return {c: c + k for c, k in zip(counts, shift, strict=True)}

    def onward(shift: Shift) -> Iterator[tuple[Term, Shift]]:
        return ((substitute(fits, at(shift)), tuple(map(sum, zip(shift, step, strict=True)))) for fits, step in steps)

    @cache
    def looking(shift: Shift, depth: int, wins: bool) -> Term:
        """That the mover wins, or loses, as seen by looking this far ahead for the table."""
        later = [(fits, known(after, depth - 1, not wins)) for fits, after in onward(shift)]
        has_won = ~any_of(fits for fits, _ in later) if winning.is_misere else FALSE
        if wins:
            return has_won | any_of(fits & lost for fits, lost in later)
        return ~has_won & all_of(~fits | won for fits, won in later)

    def known(shift: Shift, depth: int, wins: bool) -> Term:
        by_table = L(*at(shift).values())
        return if_(
            R(*at(shift).values()), ~by_table if wins else by_table, looking(shift, depth, wins) if depth else FALSE
        )

    here = (0,) * len(counts)
    given = position.real & R(*counts)
    reached, failure = [{here}], None
    for depth in range(1, 1 + (1 if inside is TRUE else DEEPEST)):
        reached.append({after for shift in reached[-1] for _, after in onward(shift)})
        closed = implies(given, if_(L(*counts), looking(here, depth, False), looking(here, depth, True)))
        try:
            (agrees := by_residues(closed, counts, inside & listed)).theorem()
        except NotProved as error:
            failure = error
            continue
        folded = lemma("the table is right", implies(given, ~winning.wins(moves.before) == L(*counts))).by(
            [agrees(), [moves.outcome(winning, 2).at(at(shift)) for shift in sorted(set().union(*reached[:-1]))]],
            induct=measure,
            cases=[at(shift) for shift in sorted(set().union(*reached[1:]))],
            depth=0,
        )
        stated = implies(position.real & inside, ~winning.wins(moves.before) == listed)
        return lemma("the lost positions, by their counts", stated).by(
            folded(), unfold(R(*counts), L(*counts)), depth=0
        )
    raise failure or NotProved()


def by_residues(statement: Term, counts: tuple[Term, ...], table: Term) -> Lemma:
    """One case for each class of residues, since cvc5 is slow to split them itself."""
    divisions = [t for t in subterms(table) if t.op in ("mod", "div")]
    moduli = {c: lcm(*(t.args[1].label for t in divisions if c in set(free_variables(t)))) for c in counts}
    if prod(moduli.values()) > MOST_CLASSES:
        raise NotProved(f"the table has more than {MOST_CLASSES} classes of residues")
    quotients = {c: variable(f"{c.label} over {m}", INT) for c, m in moduli.items() if m > 1}
    cases = []
    for residues in product(*(range(moduli[c]) for c in quotients)):
        premise = all_of(c == moduli[c] * q + r for (c, q), r in zip(quotients.items(), residues, strict=True))
        case = lemma(f"the table agrees with the moves, at the residues {residues}", implies(premise, statement))
        case.where = partial(at_the_counts, counts)
        cases.append(case.by(depth=1).at({q: c // moduli[c] for c, q in quotients.items()}))
    return lemma("the table agrees with the moves", statement).by(cases, depth=0)


def at_the_counts(counts: tuple[Term, ...], values: Mapping[Term, Any]) -> str:
    at = ", ".join(f"count({c.label[1:]}, P) = {values.get(c, 0)}" for c in counts)
    return f"the moves from {at} do not bear the table out. Check it there, or widen within= to take in more replies"

"""The two standard arguments about all games: something stays true, or something keeps falling."""

from collections.abc import Callable

from zeckproof.kernel.functions import Function, functions_in, with_all_they_use
from zeckproof.kernel.terms import Like, Term, head, implies, lift, tail
from zeckproof.prover.lemmas import Hint, Lemma, lemma
from zeckproof.prover.library.lists import (
    count_copies,
    count_nonnegative,
    length_copies,
    length_nonnegative,
    of_copies,
    valid_copies,
)
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.semantics.lists import TOTALS, A, B, G, P, Q, end, length, n, ones, valid

Size = Callable[[Term], Like]


def _mentioned(term: Term) -> list[Function]:
    return with_all_they_use(functions_in(term))


def _signs(logic: Vocabulary, term: Term) -> list[Hint]:
    """What is known to be positive, as far as the term needs it."""
    facts, used = logic.sequence, _mentioned(term)
    hints: list[Hint] = [count_nonnegative, length_nonnegative]
    if logic.game.sequence.function in used:
        hints += [facts.positive, facts.value_at_least_length]
    return hints + [facts.prefix_sums_at_least_value] * (facts.prefix_sums in used)


def _at_the_start(logic: Vocabulary, term: Term) -> list[Hint]:
    totals = [of_copies(f) for f in _mentioned(term) if f in TOTALS]
    return [totals, length_copies, count_copies, valid_copies(x=1), logic.sequence.prefix_sums_of_ones]


def every_move(logic: Vocabulary, name: str, holds: Term, hints: Hint = ()) -> Lemma:
    """That `holds`, a formula in P and Q, is true of every move from a valid position."""
    F = logic.game.sequence.function
    made = lemma(name, implies(logic.move(P, Q) & valid(P), holds))
    if F not in _mentioned(holds):
        return made.by(logic.each_rule(hints, _signs(logic, holds)))
    around = [logic.sequence.value_at_least_length(P=part) for part in (A, B)]
    # With the arithmetic of each rule at hand, only the first terms of the sequence need to be looked into.
    first: Hint = [logic.sequence.first_terms(), count_nonnegative, length_nonnegative]
    return made.by(logic.each_rule(hints, around, first, for_rule=logic.arithmetic, opaque=[F]))


def invariant(logic: Vocabulary, name: str, holds: Callable[[Term, Term], Term], hints: Hint = ()) -> Lemma:
    """That `holds(P, n)` is true of every position P of every game from n ones."""
    now = holds(P, n)
    folded = [logic.move, *functions_in(now), valid]
    step = every_move(logic, f"{name}: a move keeps it", implies((n >= 1) & now, holds(Q, n)), hints)
    start = lemma(f"{name}: it holds at the start", implies(n >= 1, holds(ones(n), n)))
    start.by(hints, _at_the_start(logic, now))
    kept = implies((n >= 1) & valid(P) & logic.plays(P, G) & now, holds(end(P, G), n))
    games = lemma(f"{name}: a game keeps it", kept).by(
        step(Q=head(G)),
        logic.stays_valid(Q=head(G)),
        induct=G,
        cases=[{G: tail(G), P: head(G)}],
        opaque=folded,
        depth=1,
    )
    return lemma(name, implies((n >= 1) & logic.plays(ones(n), G), holds(end(ones(n), G), n))).by(
        games.at({P: ones(n)}), start(), valid_copies(x=1), depth=0
    )


def never_negative(logic: Vocabulary, name: str, measure: Size, hints: Hint = ()) -> Lemma:
    size = lift(measure(P))
    return lemma(f"{name} is never negative", implies(valid(P), size >= 0)).by(hints, _signs(logic, size), induct=P)


def counts_down(logic: Vocabulary, name: str, measure: Size, hints: Hint = ()) -> Lemma:
    """That no game from P outlasts `measure(P)`, since each move lowers it by 1 or more and it stays at least 0."""
    size = lift(measure(P))
    falls = every_move(logic, f"every move lowers {name}", measure(Q) <= size - 1, hints)
    return lemma(f"no game outlasts {name}", implies(valid(P) & logic.plays(P, G), length(G) <= size)).by(
        [falls(Q=head(G)), logic.stays_valid(Q=head(G)), never_negative(logic, name, measure, hints)()],
        induct=G,
        cases=[{G: tail(G), P: head(G)}],
        opaque=[logic.move, valid, *functions_in(size)],
        depth=1,
    )


def length_bound(logic: Vocabulary, name: str, measure: Size, at_most: Size, hints: Hint = ()) -> Lemma:
    """That no game from n ones is longer than `at_most(n)`, which `measure` starts at or below."""
    start = lemma(f"{name}: the measure at the start", implies(n >= 1, lift(measure(ones(n))) <= at_most(n)))
    start.by(hints, _at_the_start(logic, lift(measure(P))))
    return lemma(name, implies((n >= 1) & logic.plays(ones(n), G), length(G) <= at_most(n))).by(
        counts_down(logic, f"the measure of {name}", measure, hints)(P=ones(n)), start(), valid_copies(x=1), depth=0
    )

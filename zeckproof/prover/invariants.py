"""The two standard arguments about all games: something stays true, or something keeps falling."""

from collections.abc import Callable

from zeckproof.kernel.functions import Function, functions_in, with_all_they_use
from zeckproof.kernel.terms import Term, head, implies, lift, substitute
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold
from zeckproof.prover.library.lists import (
    count_nonnegative,
    length_nonnegative,
)
from zeckproof.prover.starts import at_the_start, is_a_position
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.semantics.lists import A, B, G, P, Q, end, length, n, ones, valid
from zeckproof.semantics.statements import ends_within
from zeckproof.semantics.strategies import all_moves

Change = Callable[[Term, Term, Term], Term]  # of two positions, and the number of moves between them


def _mentioned(term: Term) -> list[Function]:
    return with_all_they_use(functions_in(term))


def _signs(logic: Vocabulary, term: Term) -> list[Hint]:
    """What is known to be positive, as far as the term needs it."""
    facts, used = logic.sequence, _mentioned(term)
    hints: list[Hint] = [count_nonnegative, length_nonnegative]
    if logic.game.sequence.function in used:
        hints += [facts.positive, facts.value_at_least_length]
    return hints + ([facts.prefix_sums_at_least_value] if facts.prefix_sums in used else [])


def every_move(logic: Vocabulary, name: str, holds: Term, hints: Hint = (), only_mentioned: bool = False) -> Lemma:
    """That `holds`, a formula in P and Q, is true of every move from a valid position."""
    F = logic.game.sequence.function
    made = lemma(name, implies(logic.move(P, Q) & valid(P), holds))
    if F not in _mentioned(holds):
        return made.by(logic.each_rule(hints, _signs(logic, holds), only_mentioned=only_mentioned))
    around = [logic.sequence.value_at_least_length(P=part) for part in (A, B)]
    # With the arithmetic of each rule at hand, only the first terms of the sequence need to be looked into.
    first: Hint = [logic.sequence.first_terms(), count_nonnegative, length_nonnegative]
    return made.by(
        logic.each_rule(hints, around, first, for_rule=logic.arithmetic, opaque=[F], only_mentioned=only_mentioned)
    )


def keeps(logic: Vocabulary, claim: Lemma, start: Term, now: Term, hints: Hint = ()) -> Lemma:
    """Prove a statement from `throughout`: `now` holds at the start, and every move keeps it."""
    name = claim.name
    folded = [logic.move, *functions_in(now), valid]
    step = every_move(logic, f"{name}: a move keeps it", implies((n >= 1) & now, _at(now, Q)), hints)
    first = lemma(f"{name}: it holds at the start", implies(n >= 1, _at(now, start)))
    first.by(hints, at_the_start(logic.game, start, now), _signs(logic, now) if start is not ones(n) else ())
    kept = implies((n >= 1) & valid(P) & logic.plays(P, G) & now, _at(now, end(P, G)))
    games = lemma(f"{name}: a game keeps it", kept).by_induction_on_the_game(
        step.at({Q: head(G)}),
        logic.stays_valid(Q=head(G)),
        opaque=folded,
        depth=1,
    )
    return claim.by(games.at({P: start}), first(), is_a_position(logic.game, start)(), depth=0)


def _at(term: Term, position: Term) -> Term:
    return substitute(term, {P: position})


def never_negative(logic: Vocabulary, name: str, size: Term, hints: Hint = ()) -> Lemma:
    return lemma(f"{name} is never negative", implies(valid(P), size >= 0)).by(hints, _signs(logic, size), induct=P)


def counts_down(logic: Vocabulary, name: str, size: Term, hints: Hint = (), only_mentioned: bool = False) -> Lemma:
    """That no game from P outlasts `size`, a term in P: each move lowers it by 1 or more, and it stays at least 0."""
    falls = every_move(logic, f"every move lowers {name}", _at(size, Q) <= size - 1, hints, only_mentioned)
    return counted_down(logic, name, size, falls, never_negative(logic, name, size, hints))


def counted_down(logic: Vocabulary, name: str, size: Term, falls: Lemma, floor: Lemma) -> Lemma:
    """As `counts_down`, given the lemmas that say those two things."""
    return lemma(f"no game outlasts {name}", ends_within(all_moves(logic.game), size)).by_induction_on_the_game(
        [falls(Q=head(G)), logic.stays_valid(Q=head(G)), floor()],
        opaque=[logic.move, valid, *functions_in(size)],
        depth=1,
    )


def bounds(logic: Vocabulary, claim: Lemma, start: Term, size: Term, at_most: Term, hints: Hint = ()) -> Lemma:
    """Prove a statement from `no_game_longer`: `size` counts down, and starts at or below `at_most`."""
    first = lemma(f"{claim.name}: the measure at the start", implies(n >= 1, _at(size, start) <= at_most))
    first.by(hints, at_the_start(logic.game, start, size), _signs(logic, size) if start is not ones(n) else ())
    down = counts_down(logic, f"the measure of {claim.name}", size, hints)
    return claim.by(down.at({P: start}), first(), is_a_position(logic.game, start)(), depth=0)


def along_games(logic: Vocabulary, name: str, region: Term, change: Change, each_rule: Hint) -> Lemma:
    """That a game stays in `region`, a formula in P, and that `change` adds up along it, as each move does these."""
    start, after = valid(P) & region, head(G)
    step = lemma(f"{name}: one move", implies(logic.move(P, Q) & start, _at(region, Q) & change(P, Q, lift(1))))
    whole = _at(start, end(P, G)) & change(P, end(P, G), length(G))
    return lemma(name, implies(start & logic.plays(P, G), whole)).by_induction_on_the_game(
        [
            step.by(each_rule).at({Q: after}),
            logic.stays_valid(Q=after),
            unfold(logic.plays(P, G), end(P, G), length(G)),
        ],
        depth=0,
    )

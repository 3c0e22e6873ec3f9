"""Termination from a weight on each index, with the sum of the prefix sums to break ties."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import INT, head, implies, tail, variables
from zeckproof.prover.invariants import counts_down, every_move, never_negative
from zeckproof.prover.lemmas import Hint, Lemma, lemma
from zeckproof.prover.proposals import Proposal
from zeckproof.prover.termination.weights import monovariants_for
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.semantics.highest_index import HighestIndex
from zeckproof.semantics.lists import G, P, Q, length, valid
from zeckproof.semantics.monovariants import Monovariant, total_weight, triangular
from zeckproof.semantics.statements import ends_within
from zeckproof.semantics.strategies import all_moves

MOST_PROPOSALS = 3

K, a, b, s, t = variables("K a b s t", INT)


_triangular_grows = lemma(
    "triangular numbers grow", implies((a >= 0) & (a < b), triangular(a) + b <= triangular(b))
).by(induct=b, depth=1)
products = lemma("a product of non-negative numbers", implies((a >= 0) & (b >= 0), a * b >= 0))
_two_digits = lemma(
    "a pair falls as a number in base K",
    implies((s >= 0) & (s < K) & (t >= 0) & ((a < b) | ((a <= b) & (s < t))), K * a + s < K * b + t),
).by(products(a=K, b=b - a), products(a=K, b=b - a - 1))


def _prefix_sums_bounded(logic: Vocabulary) -> Lemma:
    F, facts = logic.game.sequence, logic.sequence
    bound = facts.prefix_sums(P, a) + triangular(a) <= triangular(a + logic.value(P))
    above = lemma("the prefix sums are distinct numbers up to the value", implies(valid(P) & (a >= 0), bound)).by(
        [facts.positive(i=head(P)), _triangular_grows(b=a + F(head(P)))],
        induct=P,
        cases=[{P: tail(P), a: a + F(head(P))}],
        opaque=[F.function, triangular],
        depth=1,
    )
    between = (facts.prefix_sums(P, 0) >= 0) & (facts.prefix_sums(P, 0) <= triangular(logic.value(P)))
    return lemma("the prefix sums are bounded", implies(valid(P), between)).by(
        above(a=0), facts.prefix_sums_at_least_value(a=0), facts.value_at_least_length()
    )


def terminates_by(logic: Vocabulary, monovariant: Monovariant) -> Lemma:
    """A bound on the length of every game from P."""
    F, facts = logic.game.sequence, logic.sequence
    weight, direction = monovariant
    bounded = _prefix_sums_bounded(logic)

    tie_break = partial(monovariant.tie_break, F)
    if weight is None:
        runs = [facts.prefix_sums_of_copies] if any(rule.repeats for rule in logic.game.rules) else []
        return counts_down(logic, "f" if direction < 0 else "the room left for f", tie_break(P), [bounded, runs])

    W = total_weight(F, weight)
    large = [facts.monotone(i=1, j=head(P)), facts.positive(i=1)] if weight.slope < 0 else []
    if not direction:
        return counts_down(logic, "the total weight", W(P), large, only_mentioned=True)
    pair_falls = (W(Q) < W(P)) | ((W(Q) <= W(P)) & (tie_break(Q) < tie_break(P)))
    falls = every_move(logic, "every move lowers the weight, or else moves f", pair_falls)
    return in_two_digits(logic, monovariant, W, falls, never_negative(logic, "the weight", W(P), large))


def in_two_digits(
    logic: Vocabulary, monovariant: Monovariant | HighestIndex, W: Function, falls: Lemma, floor: Lemma
) -> Lemma:
    """That every game ends. By `falls`, a move lowers W or else the tie-break; by `floor`, W is at least 0."""
    F, facts = logic.game.sequence, logic.sequence
    bounded = _prefix_sums_bounded(logic)
    tie_break = partial(monovariant.tie_break, F)
    room, after = triangular(logic.value(P)), head(G)
    in_base = implies(valid(P) & logic.plays(P, G) & (K > room), length(G) <= K * W(P) + tie_break(P))
    no_more_room: Hint = logic.conserves(Q=after)
    if logic.game.modulo:
        no_gain = every_move(logic, "no move raises the value", logic.value(Q) <= logic.value(P))
        lower = _triangular_grows(a=logic.value(after), b=logic.value(P))
        no_more_room = [no_more_room, no_gain(Q=after), lower, facts.value_at_least_length(P=after)]
    two_digits = lemma("no game outlasts the pair, read in base K", in_base).by_induction_on_the_game(
        falls(Q=after),
        [no_more_room, bounded(), bounded(P=after), floor()],
        [_two_digits(a=W(after), b=W(P), s=tie_break(after), t=tie_break(P)), products(a=K, b=W(P))],
        opaque=[logic.move, valid, W, logic.value, facts.prefix_sums, triangular],
        depth=1,
    )
    statement = ends_within(all_moves(logic.game), monovariant.bound(F))
    return lemma("every game ends", statement).by(two_digits(K=room + 1), depth=0)


def propose_monovariants(logic: Vocabulary) -> Iterator[Proposal[Monovariant]]:
    for monovariant in islice(monovariants_for(logic.game), MOST_PROPOSALS):
        yield Proposal(monovariant, terminates_by(logic, monovariant))

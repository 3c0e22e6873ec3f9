"""Termination from a weight on each index, with the sum of the prefix sums to break ties."""

from typing import NamedTuple

from zeckproof.kernel.functions import Int, define
from zeckproof.kernel.notation import show
from zeckproof.kernel.terms import INT, Like, Term, head, if_, implies, lift, tail, variables
from zeckproof.prover.invariants import counts_down, every_move, never_negative
from zeckproof.prover.lemmas import Hint, Lemma, lemma
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.semantics.lists import G, P, Q, length, total, valid

K, a, b, i, s, t = variables("K a b i s t", INT)


class Weight(NamedTuple):
    """slope·i + offset, except that index k + 1 weighs `small[k]`."""

    slope: int
    offset: int
    small: tuple[int, ...] = ()

    def __str__(self) -> str:
        odd = [f"w({k}) = {w}" for k, w in enumerate(self.small, 1) if w != self.slope * k + self.offset]
        return f"w(i) = {show(self._line(i))}" + (f", except {', '.join(odd)}" if odd else "")

    def _line(self, index: Term) -> Term:
        return (index if self.slope == 1 else self.slope * index if self.slope else lift(0)) + self.offset

    def of(self, index: Term) -> Term:
        weight = self._line(index)
        for k, w in enumerate(self.small, 1):
            weight = weight if w == self.slope * k + self.offset else if_(index == k, w, weight)
        return weight

    @property
    def lift(self) -> int:
        """How many times F(i) must be added to make every weight at least 0, given that F(i) ≥ i."""
        return max(0, -self.slope) + max(0, -self.offset, *(-w for w in self.small))


class Monovariant(NamedTuple):
    """A total weight that never rises; and where it stays, prefix sums that fall (-1) or rise (+1)."""

    weight: Weight | None
    prefix_sums: int

    def __str__(self) -> str:
        sums = "f, the sum of the prefix sums"
        sums = f"{sums}, falls" if self.prefix_sums < 0 else f"{sums}, rises towards a bound"
        if self.weight is None:
            return sums
        named = {Weight(0, 1): "the number of terms", Weight(1, 0): "the sum of the indices"}
        weight = f"{named.get(self.weight, f'the total weight, with {self.weight},')} falls"
        return f"{weight}, or stays while {sums}" if self.prefix_sums else weight


@define
def triangular(a: Int) -> Int:
    """1 + 2 + … + a."""
    return if_(a <= 0, 0, a + triangular(a - 1))


_triangular_grows = lemma(
    "triangular numbers grow", implies((a >= 0) & (a < b), triangular(a) + b <= triangular(b))
).by(induct=b, depth=1)
_products = lemma("a product of non-negative numbers", implies((a >= 0) & (b >= 0), a * b >= 0))
_two_digits = lemma(
    "a pair falls as a number in base K",
    implies((s >= 0) & (s < K) & (t >= 0) & ((a < b) | ((a <= b) & (s < t))), K * a + s < K * b + t),
).by(_products(a=K, b=b - a), _products(a=K, b=b - a - 1))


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
    F, facts, (weight, direction) = logic.game.sequence, logic.sequence, monovariant
    bounded = _prefix_sums_bounded(logic)

    def tie_break(X: Term) -> Term:
        return facts.prefix_sums(X, 0) if direction < 0 else triangular(logic.value(X)) - facts.prefix_sums(X, 0)

    if weight is None:
        runs = [facts.prefix_sums_of_copies] * any(rule.repeats for rule in logic.game.rules)
        return counts_down(logic, "f" if direction < 0 else "the room left for f", tie_break(P), [bounded, runs])

    def lifted(index: Term) -> Like:
        return weight.of(index) + weight.lift * F(index) if weight.lift else weight.of(index)

    W = total("weight", lifted)
    large = [facts.monotone(i=1, j=head(P)), facts.positive(i=1)] if weight.slope < 0 else []
    if not direction:
        return counts_down(logic, "the total weight", W(P), large)
    pair_falls = (W(Q) < W(P)) | ((W(Q) <= W(P)) & (tie_break(Q) < tie_break(P)))
    room, after = triangular(logic.value(P)), head(G)
    in_base = implies(valid(P) & logic.plays(P, G) & (K > room), length(G) <= K * W(P) + tie_break(P))
    no_more_room: Hint = logic.conserves(Q=after)
    if logic.game.modulo:
        falls = every_move(logic, "no move raises the value", logic.value(Q) <= logic.value(P))
        lower = _triangular_grows(a=logic.value(after), b=logic.value(P))
        no_more_room = [no_more_room, falls(Q=after), lower, facts.value_at_least_length(P=after)]
    two_digits = lemma("no game outlasts the pair, read in base K", in_base).by(
        every_move(logic, "every move lowers the weight, or else moves f", pair_falls)(Q=after),
        [no_more_room, bounded(), bounded(P=after), never_negative(logic, "the weight", W(P), large)()],
        [_two_digits(a=W(after), b=W(P), s=tie_break(after), t=tie_break(P)), _products(a=K, b=W(P))],
        induct=G,
        cases=[{G: tail(G), P: after}],
        opaque=[logic.move, valid, W, logic.value, facts.prefix_sums, triangular],
        depth=1,
    )
    statement = implies(valid(P) & logic.plays(P, G), length(G) <= (room + 1) * W(P) + tie_break(P))
    return lemma("every game ends", statement).by(two_digits(K=room + 1), depth=0)

"""No sum of Fibonacci numbers is shorter than the Zeckendorf decomposition. A sum is a list P of indices.

The proof is the talk's: play the Zeckendorf game from P. No move adds a term, and play stops at the decomposition.
"""

from zeckproof.prelude import *

from ..ordered import proofs  # noqa: F401 (it proves Zeckendorf's theorem)
from ..ordered.decomposition import Z, only_final_position, zeckendorf
from ..ordered.game import F, i, j
from ..ordered.notation import A, P, Q, logic, move, value

# Take any Fibonacci number away: the shortest game from n is its shortest sum.
paying = MoveGame[int](lambda n: [n - F(i) for i in range(1, max(F.greedy(n), default=0) + 1)])
TALK_EXAMPLES = {18: (4, 6), 2018: (2, 5, 8, 13, 16)}


def as_played(n: int) -> bool:
    return bool(paying.lengths(n)[0] == evaluate(Z(n)))


def as_in_the_talk(n: int) -> bool:
    return evaluate(zeckendorf(n)) == TALK_EXAMPLES[n] and as_played(n)


minimal = lemma("summand-minimal", implies(valid(P), length(P) >= Z(value(P))))


def claims(spec: Spec) -> None:
    spec.state(
        "summand-minimal",
        "No sum of Fibonacci numbers equal to n has fewer terms than Z(n), the number in its Zeckendorf decomposition.",
        by=minimal,
        support=[exhaustive(as_played, n=range(1, 90)), exhaustive(as_in_the_talk, n=TALK_EXAMPLES)],
        source="talk, Summand Minimality",
        latex=r"n = F_{i_1} + \cdots + F_{i_k} \Rightarrow k \geq Z(n)",
    )


# The proof. The sum of the running totals is the monovariant that makes play stop.
facts, following = logic.sequence, logic.all.next(P)
totals = facts.prefix_sums
no_longer = lemma("a move adds no term", implies(move(P, Q), length(Q) <= length(P))).by(logic.each_rule())
falls = lemma("a move lowers the running totals", implies(valid(P) & move(P, Q), totals(Q, 0) < totals(P, 0)))
signs = [facts.positive(), facts.positive(i=i - 1), facts.monotone(i=j, j=i), facts.value_at_least_length(P=A)]
falls.by(logic.each_rule(signs))
minimal.by(
    [only_final_position(), definition(Z)(n=value(P)), logic.all.has_move()],
    [known(Q=following) for known in (no_longer, falls, logic.conserves)],
    [facts.prefix_sums_at_least_value(P=following, a=0), facts.value_at_least_length()],
    induct=totals(P, 0),
    cases=[{P: following}],
)

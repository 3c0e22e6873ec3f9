"""What induction shows about a linear recurrence. Each lemma fails to prove if the sequence lacks the property."""

from functools import cache

from zeckproof.games.recurrence import Recurrence
from zeckproof.kernel.terms import INT, Term, all_of, empty, head, if_, implies, lift, tail, variables
from zeckproof.prover.lemmas import Lemma, lemma, unfold
from zeckproof.semantics.lists import A, B, P, append, copies, length, n, ones, valid
from zeckproof.semantics.sums import prefix_sums_of, value_of

a, i, j = variables("a i j", INT)


def _some_of(times: Term, term: Term) -> Term:
    return if_(times >= 2, 2 * term, if_(times >= 1, term, 0))


_multiples = lemma("a multiple of a positive number", implies((a >= 0) & (j >= 0), a * j >= _some_of(a, j)))


def _floor(F: Recurrence) -> Lemma:
    """For coefficients that depend on the index and are at least 0: a bound with no product in it."""
    parts = [(lift(c), F(i - k)) for k, c in enumerate(F.coefficients, 1)]
    least = sum((c * term if c.op == "const" else _some_of(c, term) for c, term in parts), lift(0))
    given = (i > len(F.first)) & all_of(term >= 0 for _, term in parts)
    return lemma(f"a floor under {F.name}", implies(given, F(i) >= least)).by(
        unfold(F(i)), [_multiples(a=c, j=term) for c, term in parts if c.op != "const"], depth=0
    )


class SequenceFacts:
    def __init__(self, F: Recurrence) -> None:
        order = len(F.first)
        first = [F(lift(k)) for k in range(1, order + 2)]
        earlier = [{i: i - k} for k in range(1, order + 1)]

        self.value = value_of(F)
        listed = all_of(F(lift(k)) == F(k) for k in range(1, order + 5))
        self.first_terms = lemma(f"the first terms of {F.name}", listed)
        self.positive = lemma(f"{F.name} is positive", implies(i >= 1, F(i) >= 1))
        self.increasing = lemma(f"{F.name} increases", implies(i >= 1, F(i) < F(i + 1)))
        self.monotone = lemma(f"{F.name} rises with the index", implies((i >= 1) & (i <= j), F(i) + j - i <= F(j)))
        self.value_at_least_length = lemma(
            "each term is worth at least 1",
            implies(valid(P), (self.value(P) >= length(P)) & (self.value(P) >= 0)),
        )

        # With a negative coefficient, positivity needs growth, so the two are proved together.
        growing = lemma(f"{F.name} is positive and increases", implies(i >= 1, (F(i) >= 1) & (F(i) < F(i + 1))))
        growing.by(first, induct=i, cases=earlier, depth=1)
        if F.varies:
            floor = _floor(F)
            growing.by(self.first_terms(), floor(i=i + 1), induct=i, cases=earlier, depth=0)
            self.positive.by(self.first_terms(), floor(), induct=i, cases=earlier, depth=0)
        elif min(F.coefficients) >= 0:
            self.positive.by(first, induct=i, cases=earlier, depth=1)
        else:
            self.positive.by(growing())
        self.increasing.by(growing())
        self.monotone.by(self.increasing(i=j - 1), induct=j, depth=0)
        self.value_at_least_length.by(self.positive, induct=P)

        self.prefix_sums = prefix_sums = prefix_sums_of(F)
        self.prefix_sums_append = lemma(
            "the prefix sums of two lists",
            prefix_sums(append(A, B), a) == prefix_sums(A, a) + prefix_sums(B, a + self.value(A)),
        ).by(induct=A, cases=[{A: tail(A), a: a + F(head(A))}], opaque=[F.function])
        self.prefix_sums_at_least_value = lemma(
            "the last prefix sum is the whole value",
            implies(valid(P) & (a >= 0), prefix_sums(P, a) >= self.value(P)),
        ).by(
            lemma(
                "prefix sums count the start once more",
                implies(valid(P) & (a >= 0) & ~empty(P), prefix_sums(P, a) >= a + self.value(P)),
            ).by(self.positive, induct=P, opaque=[F.function])(),
            opaque=[F.function],
        )
        self.prefix_sums_of_copies = lemma(
            "the prefix sums of n copies",
            implies(n >= 0, 2 * prefix_sums(copies(n, i), a) == 2 * a * n + F(i) * n * (n + 1)),
        ).by(induct=n, cases=[{n: n - 1, a: a + F(i)}], opaque=[F.function], depth=2)
        self.prefix_sums_of_ones = lemma(
            "the prefix sums of n ones",
            implies(n >= 0, 2 * prefix_sums(ones(n), a) == 2 * a * n + F(1) * n * (n + 1)),
        ).by(induct=n, cases=[{n: n - 1, a: a + F(1)}])


@cache
def facts_about(F: Recurrence) -> SequenceFacts:
    return SequenceFacts(F)

"""Hints about the search for a rule's values, and about the runs of a rule that repeats a term."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import islice

from zeckproof.games.rules import Rule
from zeckproof.kernel.terms import INT, Term, all_of, implies, substitute, variable
from zeckproof.prover.lemmas import Hint, Instance, Lemma, lemma
from zeckproof.prover.library.lists import count_append, count_copies, count_nonnegative
from zeckproof.prover.library.multisets import search_lemmas
from zeckproof.semantics.lists import B, C, append, copies, count, listed, n
from zeckproof.semantics.rule_values import Some, down_from

k = variable("k", INT)

_counted_down = lemma("each number up to n is listed", implies((k >= 1) & (k <= n), count(k, down_from(n)) >= 1)).by(
    count_nonnegative(x=k, A=down_from(n - 1)), induct=n
)


def found(some: Some, at: Mapping[Term, Term] | None = None) -> Iterator[Instance]:
    """If there are such values, then `some.values` fit. `at` puts other positions for P and Q."""
    for depth, (_, _, among, search) in enumerate(some.searches):
        outer = dict(islice(some.values.items(), depth))
        values = {C: substitute(among, outer), **outer}
        yield search_lemmas(search)[0].at({**(at or {}), **{v: substitute(t, at or {}) for v, t in values.items()}})


def shown(some: Some, values: dict[Term, Term]) -> Iterator[Hint]:
    """If the rule's own variables fit, and P holds enough of each term, then there are such values."""
    for v, offset, among, search in some.searches:
        yield search_lemmas(search)[1].at({**values, C: among, search.item: v + offset})
        yield _counted_down(k=v, n=among.args[0]) if among.label is down_from else ()


@cache
def holds_its_runs(rule: Rule, *, alone: bool) -> Lemma:
    """The left side, alone or in front of a list B, holds each of its terms as often as the rule says."""
    left = listed(rule.takes, None if alone else B)
    enough = all_of(count(t, left) >= times for t, times in rule.takes.runs)
    return lemma(f"the terms that {rule.name} takes", implies(rule.condition, enough)).by(
        count_append, count_copies, count_nonnegative, opaque=[copies, append(B, B)]
    )

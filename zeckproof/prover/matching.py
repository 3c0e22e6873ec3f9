"""Choosing instances of a lemma by matching its calls against the calls in a goal. Not trusted."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import Term, free_variables, split_offset, subterms

Binding = dict[Term, Term]


def calls_in(term: Term) -> list[Term]:
    return [t for t in subterms(term) if t.op == "call"]


@cache
def triggers(statement: Term) -> list[list[Term]]:
    """Sets of calls that between them mention the statement's variables: single calls, if any does."""
    covers = {call: set(free_variables(call)) for call in calls_in(statement)}
    wanted = {v for names in covers.values() for v in names}
    if alone := [[call] for call, names in covers.items() if names and names == wanted]:
        return alone
    together = []
    while wanted:
        together.append(max(covers, key=lambda call: len(covers[call] & wanted)))
        wanted -= covers[together[-1]]
    return [together] if together else []


def match(pattern: Term, term: Term, binding: Binding) -> bool:
    """Extend `binding` so that it turns `pattern` into `term`, if that can be done."""
    base, offset = split_offset(pattern)
    if base.op == "var":
        return (
            pattern.sort == term.sort and binding.setdefault(base, value := term - offset if offset else term) is value
        )
    if not pattern.args:
        return pattern is term
    return (
        (pattern.op, pattern.label, len(pattern.args)) == (term.op, term.label, len(term.args))
        and all(match(p, t, binding) for p, t in zip(pattern.args, term.args, strict=True))
    )  # fmt: skip


def matches(patterns: Sequence[Term], calls: Mapping[Function, list[Term]], known: Binding) -> Iterator[Binding]:
    if not patterns:
        yield known
        return
    for call in calls.get(patterns[0].label, ()):
        if match(patterns[0], call, binding := dict(known)):
            yield from matches(patterns[1:], calls, binding)

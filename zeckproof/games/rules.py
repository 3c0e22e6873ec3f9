"""A rule is data: a left side, a right side and a guard. Every engine reads this one object."""

import traceback
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product
from typing import NamedTuple

from zeckproof.errors import SpecError, spec_line
from zeckproof.kernel.evaluation import Code, compiled, slot
from zeckproof.kernel.notation import show
from zeckproof.kernel.terms import (
    BOOL,
    INT,
    TRUE,
    Term,
    all_of,
    free_variables,
    lift,
    split_offset,
    substitute,
    subterms,
    variable,
    variables,
)
from zeckproof.kernel.values import exact, native, warn_if_decided

Position = tuple[int, ...]

WIDEST = 200  # terms on one side of a rule


def indices(names: str) -> tuple[Term, ...]:
    """Variables for rules, as in `i, j = indices("i j")`. Each ranges over the integers from 1 up."""
    return variables(names, INT)


class Window(NamedTuple):
    """`rule` turns the indices `left` into the indices `right`."""

    rule: "Rule"
    left: Position
    right: Position


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    left: tuple[Term, ...]
    right: tuple[Term, ...]
    guard: Term
    written_at: str = ""

    def __str__(self) -> str:
        left, right = (", ".join(map(show, side)) for side in (self.left, self.right))
        return f"({left}) → ({right})" + ("" if self.guard is TRUE else f" when {show(self.guard)}")

    @cached_property
    def variables(self) -> list[Term]:
        return free_variables(*self.left)

    @cached_property
    def condition(self) -> Term:
        """What the variables must satisfy: they and the left side are indices, and the guard holds."""
        lowered = [t for t in self.left if split_offset(t)[1] < 0]
        return all_of((t >= 1 for t in [*self.variables, *lowered]), self.guard)

    def on(self, window: Sequence[Term]) -> tuple[Term, tuple[Term, ...]]:
        """Whether the rule applies to the terms in `window`, and what it puts in their place.

        This is the meaning of a rule. Proofs use these terms, and `rewrite` evaluates them.
        """
        values = self.values_in(window)
        pairs = zip(window, (substitute(pattern, values) for pattern in self.left), strict=True)
        applies = all_of((found == due for found, due in pairs if found is not due), substitute(self.condition, values))
        return applies, tuple(substitute(t, values) for t in self.right)

    def values_in(self, window: Sequence[Term | int]) -> dict[Term, Term]:
        """What each variable must be, judging by where it first stands on the left."""
        values: dict[Term, Term] = {}
        for (k, offset), found in zip(self._left, window, strict=True):
            if k is not None:
                values.setdefault(self.variables[k], lift(found) - offset)
        return values

    @cached_property
    def _on_any_window(self) -> tuple[list[str], Code, list[Code]]:
        window = [variable(f"x{k}", INT) for k in range(len(self.left))]
        applies, right = self.on(window)
        return [slot(x) for x in window], compiled(applies), [compiled(t) for t in right]

    def rewrite(self, window: Position) -> Position | None:
        """What the rule turns `window` into, or None if it does not apply."""
        slots, applies, right = self._on_any_window
        values = dict(zip(slots, window, strict=True))
        if not applies(values, {}):
            return None
        result = tuple([term(values, {}) for term in right])
        for index in result:
            if index < 1:
                raise SpecError(self._below_one(window, result))
        return result

    def _below_one(self, window: Position, result: Position) -> str:
        base, offset = split_offset(self.right[result.index(min(result))])
        return (
            f"rule {self.name!r} ({self.written_at}) turns indices {window} into {result}, but indices "
            f"start at 1: add a guard such as when={show(base)} > {-offset}"
        )

    @cached_property
    def _left(self) -> list[tuple[int | None, int]]:
        """Each term on the left as the number of its variable, if it has one, and what is added."""
        numbers = {v: k for k, v in enumerate(self.variables)}
        return [
            (None, t.label) if t.op == "const" else (numbers[split_offset(t)[0]], split_offset(t)[1]) for t in self.left
        ]

    def window(self, values: Sequence[int]) -> Position:
        """The left side, when the variables have these values."""
        return tuple(offset if k is None else values[k] + offset for k, offset in self._left)

    def fillings(self, costs: Mapping[int, int], room: int = 0) -> Iterator[Position]:
        """Each way to fill in the left side with indices among `costs`, at a cost of at most `room`.

        Every engine that needs the rule with numbers in it gets them here.
        """
        cheapest = min(costs.values(), default=0)

        def fill(begun: Position, values: dict[int | None, int], left: int) -> Iterator[Position]:
            if len(begun) == len(self.left):
                yield begun
                return
            k, offset = self._left[len(begun)]
            for index in [values[k] + offset] if k in values else costs:
                if index in costs and costs[index] + cheapest * (len(self.left) - len(begun) - 1) <= left:
                    yield from fill((*begun, index), values | {k: index - offset}, left - costs[index])

        return fill((), {None: 0}, room)

    def windows(self, indices: Iterable[int]) -> Iterator[Window]:
        """Every way to apply the rule to these indices, with as many copies of each as it takes."""
        lefts = self.fillings(dict.fromkeys(sorted(indices), 0))
        return (Window(self, left, right) for left in lefts if (right := self.rewrite(left)) is not None)

    def telling_windows(self) -> Iterator[Position]:
        """Windows the rule applies to, with indices that are small or near a number in its guard."""
        marks = [abs(t.label) for t in subterms(self.guard, *self.right) if t.op == "const" and t.sort == INT]
        near = sorted({x for mark in [0, *marks] for x in range(max(1, mark - 2), mark + 9)})
        for values in islice(product(near, repeat=len(self.variables)), 2000):
            if self.rewrite(window := self.window(values)) is not None:
                yield window


Side = Sequence[Term | int] | Term | int


def rule(name: str, left: Side, to: Side, when: Term | bool = TRUE) -> Rule:
    """The move that replaces the indices `left` by the indices `to`, `when` the guard holds.

    A term is an integer, or a variable plus or minus an integer. Guards combine with & and |.
    """
    if not isinstance(name, str):
        raise SpecError('a rule starts with its name, as in rule("merge", (i, i + 1), to=(i + 2,))')
    warn_if_decided(when, "guard")
    if not isinstance(when := exact(when), Term | bool) or lift(when).sort != BOOL:
        raise SpecError(f"the guard of rule {name!r} must be a comparison of indices, as in when=i > 2")
    made = Rule(name, _side(name, left), _side(name, to), lift(when), spec_line(traceback.extract_stack()))
    if not made.left:
        raise SpecError(f"rule {name!r} has nothing on its left: name at least one index")
    if any(t.op in ("call", "sqrt") for t in subterms(made.guard)):
        raise SpecError(f"the guard of rule {name!r} must compare indices, not values: write i > 2, not F(i) > 2")
    bound = set(made.variables)
    for stray in free_variables(*made.right, made.guard):
        if stray not in bound:
            raise SpecError(
                f"rule {name!r} uses {show(stray)}, which its left side never binds: "
                "put it on the left, or use a variable that is there"
            )
    if any(split_offset(t)[1] < 0 for t in made.right):
        list(made.telling_windows())  # raises now, on the rule's own line, if it plainly makes an index 0
    return made


def _side(name: str, side: Side) -> tuple[Term, ...]:
    side = native(side)
    terms = tuple(map(lift, side if isinstance(side, tuple | list | range) else [side]))
    if len(terms) > WIDEST:
        raise SpecError(f"rule {name!r} has {len(terms)} terms on one side; the limit is {WIDEST}")
    for term in terms:
        if term.sort != INT or split_offset(term)[0].op not in ("var", "const"):
            raise SpecError(
                f"rule {name!r} has the term {show(term)}: write an integer, or a variable plus or minus an integer"
            )
        if term.op == "const" and term.label < 1:
            raise SpecError(f"rule {name!r} has the index {term.label}, but indices start at 1")
    return terms

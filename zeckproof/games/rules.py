"""A rule is data: a left side, a right side and a guard. Every engine reads this one object."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice, product
from typing import NamedTuple, NoReturn, cast

from zeckproof.errors import SpecError, TooLarge, calling_line
from zeckproof.games.repeats import ONCE, Anchor, check_counts, count_anchors, index_anchors, written
from zeckproof.kernel.evaluation import Code, compiled, slot
from zeckproof.kernel.terms import (
    BOOL,
    INT,
    TRUE,
    Runs,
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
from zeckproof.kernel.values import exact, native
from zeckproof.notation.formulas import show

Position = tuple[int, ...]
Counts = Mapping[int, int]  # the copies of each index

WIDEST = 200  # terms on one side of a rule
LONGEST_RUN = 1_000_000  # copies of a term that a rule repeats


def indices(names: str) -> tuple[Term, ...]:
    """Variables for rules, as in `i, j = indices("i j")`. Each ranges over the integers from 1 up.

    >>> i, j = indices("i j")
    >>> i + 2 * j
    i + 2·j
    """
    return variables(names, INT)


class Window(NamedTuple):
    """`rule` turns the indices `left` into the indices `right`."""

    rule: "Rule"
    left: Position
    right: Position


@dataclass(frozen=True, eq=False, repr=False)
class Rule:
    """A kind of move, as `rule` makes it.

    Its parts are terms: `left`, `right`, its `variables`, and the `condition` that they must meet. A rule that repeats
    a term has no `left`, `right` or `on`. Its sides are `takes` and `gives`, which have a count for each term.
    """

    name: str
    left: tuple[Term, ...]
    right: tuple[Term, ...]
    guard: Term
    written_at: str = ""
    last_resort: bool = False  # then it is a move only where no ordinary rule is, which its game decides

    def __str__(self) -> str:
        when = "" if self.guard is TRUE else f" when {show(self.guard)}"
        rank = ", as a last resort" if self.last_resort else ""
        return f"({written(self.takes)}) → ({written(self.gives)}){when}{rank}"

    def __repr__(self) -> str:
        return f"{self.name}: indices {self}"

    @cached_property
    def takes(self) -> Runs:
        """The left side, with a count for each term."""
        return Runs.of(self.left)

    @cached_property
    def gives(self) -> Runs:
        return Runs.of(self.right)

    @property
    def repeats(self) -> bool:
        return isinstance(self, Repeating)

    @property
    def is_unbounded(self) -> bool:
        """Whether it can take any number of terms at one index, as (i,) * m does and (i,) * i does not."""
        return isinstance(self, Repeating) and bool(self.multiples)

    @cached_property
    def variables(self) -> list[Term]:
        """Those that stand for indices come first."""
        return free_variables(*(t for t, _ in self.takes.runs), *(count for _, count in self.takes.runs))

    @cached_property
    def numbers(self) -> list[int]:
        """The sizes of the integers that it is written with."""
        parts = [t for side in (self.takes, self.gives) for t, _ in side.runs]
        return [abs(t.label) for t in subterms(self.guard, *parts) if t.op == "const" and t.sort == INT]

    @cached_property
    def lowered(self) -> Term:
        """That each term such as i − 2 on the left is an index."""
        runs = [(t, count) for t, count in self.takes.runs if split_offset(t)[1] < 0]
        return all_of((t >= 1) | (count < 1) for t, count in runs)

    @cached_property
    def condition(self) -> Term:
        """What the variables must satisfy: they and the left side are indices, and the guard holds."""
        return all_of((v >= 1 for v in self.variables), self.lowered, self.guard)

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
                raise SpecError(self._below_one(window, result, self.right[result.index(min(result))]))
        return result

    def _below_one(self, window: Position, result: Position, term: Term) -> str:
        base, offset = split_offset(term)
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

    def _fillings(self, costs: Mapping[int, int], room: int = 0) -> Iterator[Position]:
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
        lefts = self._fillings(dict.fromkeys(sorted(indices), 0))
        return (Window(self, left, right) for left in lefts if (right := self.rewrite(left)) is not None)

    def _exchanges(self, copies: Mapping[int, int]) -> Iterator[tuple[Counts, Counts]]:
        """What it takes and what it gives, for every way to apply it to a multiset with these copies of each index."""
        for _, left, right in self.windows(copies):
            takes = Counter(left)
            if all(count <= copies[index] for index, count in takes.items()):
                yield takes, Counter(right)

    def _typical_left_sides(self) -> Iterator[Position]:
        return (window.left for window in self._typical_windows())

    def _typical_windows(self) -> Iterator[Window]:
        """Ways to apply the rule, with indices that are small or near a number in its guard."""
        right = [t for t, _ in self.gives.runs]
        marks = [abs(t.label) for t in subterms(self.guard, *right) if t.op == "const" and t.sort == INT]
        near = sorted({x for mark in [0, *marks] for x in range(max(1, mark - 2), mark + 9)})
        for values in islice(product(near, repeat=len(self.variables)), 2000):
            if (window := self.at(values)) is not None:
                yield window

    def at(self, values: tuple[int, ...]) -> Window | None:
        """The rule with these values for its variables, if they meet its condition."""
        right = self.rewrite(left := self.window(values))
        return None if right is None else Window(self, left, right)


class Repeating(Rule):
    """A rule in which a term stands a symbolic number of times. It means `at`, for all values of its variables.

    It has no `left` and `right`, so that code written for a fixed width refuses it, and cannot cut it short.
    """

    def __init__(self, name: str, takes: Runs, gives: Runs, guard: Term, written_at: str, last_resort: bool) -> None:
        vars(self).update(name=name, takes=takes, gives=gives, guard=guard)
        vars(self).update(written_at=written_at, last_resort=last_resort)

    def _no_side(self) -> NoReturn:
        raise SpecError(f"rule {self.name!r} repeats a term, and this needs rules of a fixed width")

    left = right = property(_no_side)

    @cached_property
    def offsets(self) -> dict[Term, int]:
        """For each variable that stands for an index: with this added, it is among the terms taken."""
        return index_anchors(self.name, self.takes, self.condition)

    @cached_property
    def multiples(self) -> dict[Term, Anchor]:
        """For each of the other variables: the run that bounds it."""
        return count_anchors(self.name, self.takes)

    @cached_property
    def _slots(self) -> list[str]:
        return [slot(v) for v in self.variables]

    def _number(self, term: Term, values: Sequence[int]) -> int:
        number: int = compiled(term)(dict(zip(self._slots, values, strict=False)), {})
        return number

    def _expanded(self, side: Runs, values: Sequence[int]) -> Position:
        runs = [(self._number(t, values), self._number(count, values)) for t, count in side.runs]
        if any(count > LONGEST_RUN for _, count in runs):
            raise TooLarge(f"rule {self.name!r} would repeat a term more than {LONGEST_RUN:,} times")
        return sum(((index,) * count for index, count in runs), ())

    def window(self, values: Sequence[int]) -> Position:
        return self._expanded(self.takes, values)

    def at(self, values: tuple[int, ...]) -> Window | None:
        if not self._number(self.condition, values):
            return None
        left = self.window(values)
        right = self._expanded(self.gives, values)
        if (least := min(right, default=1)) < 1:
            term = next(t for t, _ in self.gives.runs if self._number(t, values) == least)
            raise SpecError(self._below_one(left, right, term))
        return Window(self, left, right)

    @lru_cache(maxsize=20_000)  # noqa: B019 (rules live as long as their games)
    def _needs(self, values: tuple[int, ...]) -> tuple[tuple[int, int], ...] | None:
        """The copies of each index that it takes, if the values meet the condition."""
        return tuple(self._counted(self.takes, values).items()) if self._number(self.condition, values) else None

    def _counted(self, side: Runs, values: Sequence[int]) -> Counts:
        """As `_expanded`, with no term written out."""
        named = dict(zip(self._slots, values, strict=True))
        counts: dict[int, int] = {}
        for item, count in side.runs:
            if copies := compiled(count)(named, {}):
                index = compiled(item)(named, {})
                counts[index] = counts.get(index, 0) + copies
        return counts

    def _exchanges(self, copies: Mapping[int, int]) -> Iterator[tuple[Counts, Counts]]:
        for values in self.values_within(copies):
            gives = self._counted(self.gives, values)
            if min(gives, default=1) < 1:
                self.at(values)  # raises, and says which guard is missing
            yield self._counted(self.takes, values), gives

    @lru_cache(maxsize=20_000)  # noqa: B019
    def _bounds(self, values: tuple[int, ...]) -> list[tuple[int, int, int]]:
        anchors = [self.multiples[v] for v in self.variables[len(values) :]]
        return [(self._number(a.item, values), a.step, self._number(a.base, values)) for a in anchors]

    def values_within(self, copies: Mapping[int, int]) -> Iterator[tuple[int, ...]]:
        """All the values for which it applies, and takes no more than these copies of each index."""
        offsets = [self.offsets[v] for v in self.variables[: len(self.offsets)]]
        for indices in product(*([index - offset for index in sorted(copies)] for offset in offsets)):
            most = [(copies.get(index, 0) - base) // step for index, step, base in self._bounds(indices)]
            for multiples in product(*(range(1, m + 1) for m in most)):
                needs = self._needs(values := indices + multiples)
                if needs is not None and all(copies.get(index, 0) >= count for index, count in needs):
                    yield values

    def _explaining(self, window: Position) -> dict[Position, tuple[int, ...]]:
        """What it turns the window into, with values that do so. Code that asks this expects one answer."""
        found = {v: self.at(v) for v in self.values_within(Counter(window)) if self.window(v) == window}
        if len(results := {w.right: v for v, w in found.items() if w}) > 1:
            raise SpecError(f"rule {self.name!r} turns the indices {window} into several results, and this needs one")
        return results

    def rewrite(self, window: Position) -> Position | None:
        return next(iter(self._explaining(window)), None)

    def values_in(self, window: Sequence[Term | int]) -> dict[Term, Term]:
        if not all(isinstance(index, int) for index in window):
            self._no_side()
        (values,) = self._explaining(cast(Position, tuple(window))).values()
        return dict(zip(self.variables, map(lift, values), strict=True))

    def _fillings(self, costs: Mapping[int, int], room: int = 0) -> Iterator[Position]:
        if self.multiples and not all(costs.values()):
            raise SpecError(f"rule {self.name!r} takes any number of terms, and this needs a finite list of moves")
        copies = {index: room // cost if cost else sys.maxsize for index, cost in costs.items()}
        lefts = dict.fromkeys(map(self.window, self.values_within(copies)))
        return (left for left in lefts if sum(map(costs.__getitem__, left)) <= room)


Side = Runs | Sequence[Term | int] | Term | int


def rule(name: str, left: Side, to: Side, when: Term | bool = TRUE, *, last_resort: bool = False) -> Rule:
    """The move that replaces the indices `left` by the indices `to`, `when` the guard holds.

    A term is an integer, or a variable plus or minus an integer, and `(i,) * m` repeats one. Guards combine with &
    and |. A rule of `last_resort` applies only to a position in which no ordinary rule does.

    >>> (i,) = indices("i")
    >>> rule("split", (i, i), to=(i - 2, i + 1), when=i > 2)
    split: indices (i, i) → (i − 2, i + 1) when i > 2
    """
    if not isinstance(name, str):
        raise SpecError('a rule starts with its name, as in rule("merge", (i, i + 1), to=(i + 2,))')
    if not isinstance(when := exact(when), Term | bool) or lift(when).sort != BOOL:
        raise SpecError(f"the guard of rule {name!r} must be a comparison of indices, as in when=i > 2")
    if not isinstance(last_resort := exact(last_resort), bool):
        raise SpecError(f"last_resort= of rule {name!r} is True or False: a condition goes in when=")
    takes = _side(name, left)
    gives = _side(name, to)
    rest = (lift(when), calling_line())
    if all(count is ONCE for _, count in (takes + gives).runs):
        made = Rule(name, tuple(t for t, _ in takes.runs), tuple(t for t, _ in gives.runs), *rest, last_resort)
    else:
        made = Repeating(name, takes, gives, *rest, last_resort)
    if not takes.runs:
        raise SpecError(f"rule {name!r} has nothing on its left: name at least one index")
    if any(t.op in ("call", "sqrt") for t in subterms(made.guard)):
        raise SpecError(f"the guard of rule {name!r} must compare indices, not values: write i > 2, not F(i) > 2")
    bound = set(made.variables)
    for stray in free_variables(*(t for run in gives.runs for t in run), made.guard):
        if stray not in bound:
            raise SpecError(
                f"rule {name!r} uses {show(stray)}, which its left side never binds: "
                "put it on the left, or use a variable that is there"
            )
    if isinstance(made, Repeating):
        check_counts(name, (takes, gives), made.condition)
        _ = made.multiples, made.offsets  # each raises if nothing binds a variable
    if any(split_offset(t)[1] < 0 for t, _ in gives.runs):
        list(made._typical_left_sides())  # raises now, on the rule's own line, if it plainly makes an index 0
    return made


def _side(name: str, side: Side) -> Runs:
    """A count that is a number is written out."""
    if isinstance(side := native(side), Runs):
        given = side.runs
    else:
        given = tuple((lift(t), ONCE) for t in (side if isinstance(side, tuple | list | range) else [side]))
    if (width := sum(max(0, count.label) if count.op == "const" else 1 for _, count in given)) > WIDEST:
        raise SpecError(f"rule {name!r} has {width} terms on one side; the limit is {WIDEST}")
    runs = [run for t, c in given for run in ([(t, ONCE)] * c.label if c.op == "const" and c.label >= 0 else [(t, c)])]
    for term, _ in runs:
        if term.sort != INT or split_offset(term)[0].op not in ("var", "const"):
            raise SpecError(
                f"rule {name!r} has the term {show(term)}: write an integer, or a variable plus or minus an integer"
            )
        if term.op == "const" and term.label < 1:
            raise SpecError(f"rule {name!r} has the index {term.label}, but indices start at 1")
    return Runs(tuple(runs))

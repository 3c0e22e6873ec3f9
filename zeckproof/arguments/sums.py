"""Sums such as 2·S(i) − S(i − 2) − S(i + 1) + i. A reader simplifies one by the recurrence, largest term first.

With S(i) = S(i − 1) + S(i − 2), that one becomes S(i) − S(i − 1) − S(i − 2) + i, and then i.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from zeckproof.arguments.symbols import formula, renaming, runs_of
from zeckproof.games.recurrence import Recurrence
from zeckproof.games.rules import Rule, Window
from zeckproof.kernel.terms import INT, Term, lift, split_offset, subterms, variable
from zeckproof.prover.examples import is_contradictory

LARGEST_LISTED = 60  # value of a rule's variable, in a case that is worked out with numbers

ONE = lift(1)
i, m = variable("i", INT), variable("m", INT)

Sum = Counter[Term]  # each part with its factor. A part is 1, a variable or a term of the sequence
Side = list[tuple[Term, int]]  # each index with its copies


class NoPencilProof(Exception):
    """The step is of a kind that we cannot put into words. The argument then says that the machine checked it."""


def sum_of(F: Recurrence, given: Term) -> Sum:
    """A linear expression, taken apart."""
    if given.op == "const":
        return added([(given.label, Counter({ONE: 1}))])
    if given.op == "var":
        return Counter({given: 1})
    if given.op == "call" and given.label is F.function:
        (index,) = given.args
        return sum_of(F, lift(F(index.label))) if index.op == "const" else Counter({given: 1})
    if given.op in ("+", "-"):
        left, right = (sum_of(F, part) for part in given.args)
        return added([(1, left), (1 if given.op == "+" else -1, right)])
    if given.op == "*":
        for factor, other in (given.args, given.args[::-1]):
            if factor.op == "const":
                return added([(factor.label, sum_of(F, other))])
    raise NoPencilProof


def added(multiples: Iterable[tuple[int, Sum]]) -> Sum:
    total: Sum = Counter()
    for factor, parts in multiples:
        for part, many in parts.items():
            total[part] += factor * many
    return Counter({part: many for part, many in total.items() if many})


def offsets_in(parts: Sum) -> list[int]:
    """Each k for which S(i + k) is a part."""
    indices = (split_offset(part.args[0]) for part in parts if part.op == "call")
    return sorted(offset for base, offset in indices if base is i)


def lowered_once(F: Recurrence, parts: Sum) -> Sum:
    """With the recurrence put for the largest term."""
    top = offsets_in(parts)[-1]
    earlier = Counter({F(i + (top - back)): c for back, c in enumerate(F.coefficients, 1)})
    many = parts[F(i + top)]
    return added([(1, parts), (many, earlier), (-many, Counter({F(i + top): 1}))])


def simplified(F: Recurrence, parts: Sum) -> tuple[Sum, list[int]]:
    """The sum without bringing in smaller terms than it has; and each k for which S(i + k) was replaced."""
    replaced = []
    while not F.varies and (offsets := offsets_in(parts)) and offsets[-1] - offsets[0] >= len(F.coefficients):
        replaced.append(offsets[-1])
        parts = lowered_once(F, parts)
    return parts, replaced


def recurrence_holds_from(F: Recurrence, replaced: Iterable[int]) -> int:
    """The least i at which each S(i + k) is given by the recurrence, and is not one of the first terms."""
    return max((len(F.first) + 1 - offset for offset in replaced), default=1)


def shown(F: Recurrence, parts: Sum) -> str:
    def place(part: Term) -> tuple[bool, bool, bool, int]:
        offset = split_offset(part.args[0])[1] if part.op == "call" else 0
        return parts[part] < 0, part is ONE, part.op != "call", -offset

    text = ""
    for part in sorted(parts, key=place):
        many = abs(parts[part])
        text += " − " if parts[part] < 0 else " + "
        if part is ONE:
            text += str(many)
        else:
            text += formula(F, part) if many == 1 else f"{many}{formula(F, part)}"
    if text.startswith(" − "):
        return f"−{text[3:]}"
    return text[3:] or "0"


class Shape(NamedTuple):
    """A rule with a fixed number of terms. If it is `repeated`, the real rule is this one made m times at once."""

    left: Side
    right: Side
    repeated: bool

    @property
    def indices(self) -> list[Term]:
        return [index for index, _ in self.left + self.right]

    @property
    def only_reorders(self) -> bool:
        left, right = (added((copies, Counter({index: 1})) for index, copies in side) for side in self[:2])
        return left == right

    @property
    def lowest(self) -> int:
        """The least k for which i + k is an index."""
        return min(split_offset(index)[1] for index in self.indices if index.op != "const")


def shape_of(F: Recurrence, rule: Rule) -> Shape:
    sides = []
    for side in (rule.takes, rule.gives):
        sides.append([(index, sum_of(F, copies)) for index, copies in runs_of(side, renaming(rule))])
    units = {unit for side in sides for _, copies in side for unit in copies}
    if units not in ({ONE}, {m}):
        raise NoPencilProof
    (unit,) = units
    left, right = ([(index, copies[unit]) for index, copies in side] for side in sides)
    return Shape(left, right, unit is m)


def index_variables(rule: Rule) -> int:
    return len(rule.variables) - (1 if rule.is_unbounded else 0)


def windows_below(rule: Rule, first_usual: int) -> Iterator[Window]:
    """The ways to apply the rule once, with i < `first_usual`. A rule with no i has just one."""
    if index_variables(rule) > 1 or first_usual > LARGEST_LISTED:
        raise NoPencilProof
    once = (1,) if rule.is_unbounded else ()
    for values in [(value,) for value in range(1, first_usual)] if index_variables(rule) else [()]:
        if min(rule.window(values + once)) >= 1 and (window := rule.at(values + once)):
            yield window


def end_of_range(rule: Rule) -> int | None:
    """A value of i from which the rule never applies. None if there is none, as for most rules."""
    if not index_variables(rule):
        return 1
    beyond = max(rule.numbers, default=0) + 2
    has_a_guard = any(part.op == "var" for part in subterms(rule.guard))
    if index_variables(rule) == 1 and has_a_guard and not any(windows_from(rule, beyond)):
        return beyond if is_contradictory(rule.condition & (rule.variables[0] >= beyond)) else None
    return None


def windows_from(rule: Rule, first: int) -> Iterator[Window | None]:
    once = (1,) if rule.is_unbounded else ()
    return (rule.at((value, *once)) for value in range(first, first + 3))

"""The moves that a set of rules allows, on a list or on a multiset."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import sha256
from itertools import product
from typing import NamedTuple

from zeckproof.errors import SpecError
from zeckproof.games.recurrence import Recurrence
from zeckproof.games.rules import Position, Rule
from zeckproof.terms.syntax import split_offset


class Move(NamedTuple):
    """`rule` applied to `position` gives `next`. `place` counts the terms left of the first one it takes."""

    position: Position
    rule: Rule
    place: int
    next: Position


@dataclass(frozen=True, eq=False)
class Rewriting:
    """Positions are tuples of indices. A multiset is kept in ascending order."""

    sequence: Recurrence
    rules: tuple[Rule, ...]
    ordered: bool

    def __post_init__(self) -> None:
        if not isinstance(self.sequence, Recurrence):
            raise SpecError('a game needs a Recurrence, as in Game("name", F, rules=[...])')
        if not self.rules or not all(isinstance(r, Rule) for r in self.rules):
            raise SpecError("rules= takes a list of one or more rule(...)")
        for name, copies in Counter(r.name for r in self.rules).items():
            if copies > 1:
                raise SpecError(f"{copies} rules are named {name!r}: give each its own name")

    def position(self, indices: Iterable[int]) -> Position:
        return tuple(indices) if self.ordered else tuple(sorted(indices))

    def values(self, position: Position) -> list[int]:
        return [self.sequence(index) for index in position]

    def value(self, position: Position) -> int:
        return sum(self.values(position))

    def moves(self, position: Position) -> list[Move]:
        """Every way to apply a rule. Two of them may reach the same position."""
        return [Move(position, *found) for found in self._applications(position)]

    def successors(self, position: Position) -> list[Position]:
        """The positions one move away, each once."""
        return list({after: None for _, _, after in self._applications(position)})

    @cached_property
    def fingerprint(self) -> str:
        """The same for two games written with the same sequence and rules."""
        text = [self.sequence.first, self.sequence.coefficients, self.ordered, *map(str, self.rules)]
        return sha256(repr(text).encode()).hexdigest()[:16]

    def _applications(self, position: Position) -> Iterator[tuple[Rule, int, Position]]:
        return self._on_list(position) if self.ordered else self._on_multiset(position)

    @cached_property
    def _widths(self) -> list[int]:
        return sorted({len(r.left) for r in self.rules})

    def _on_list(self, position: Position) -> Iterator[tuple[Rule, int, Position]]:
        for width in self._widths:
            for place in range(len(position) - width + 1):
                for rule, result in _rewrites(self.rules, position[place : place + width]):
                    yield rule, place, position[:place] + result + position[place + width :]

    def _on_multiset(self, position: Position) -> Iterator[tuple[Rule, int, Position]]:
        for rule, taken, result in _choices(self.rules, frozenset(position)):
            if all(position.count(index) >= copies for index, copies in taken):
                rest = list(position)
                for index, copies in taken:
                    at = rest.index(index)
                    del rest[at : at + copies]
                yield rule, position.index(taken[0][0]), tuple(sorted([*rest, *result]))


@cache
def _rewrites(rules: Sequence[Rule], window: Position) -> list[tuple[Rule, Position]]:
    results = [(rule, rule.rewrite(window)) for rule in rules if len(rule.left) == len(window)]
    return [(rule, result) for rule, result in results if result is not None]


@cache
def _choices(rules: Sequence[Rule], present: frozenset[int]) -> list[tuple[Rule, list[tuple[int, int]], Position]]:
    """Each rule with the (index, copies) it would take from among the indices present, and what it gives."""
    found = []
    for rule in rules:
        offsets = dict(split_offset(t) for t in rule.left)
        for values in product(*([index - offsets[v] for index in sorted(present)] for v in rule.variables)):
            window = rule.window(values)
            if present.issuperset(window) and (result := rule.rewrite(window)) is not None:
                found.append((rule, sorted(Counter(window).items()), result))
    return found

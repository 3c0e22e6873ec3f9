"""The moves that a set of rules allows, on a list or on a multiset."""

import inspect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

from zeckproof.errors import InputError, SpecError, TooLarge, Unbounded, ZeckproofError
from zeckproof.games.fingerprints import fingerprint_of
from zeckproof.games.positions import read_indices
from zeckproof.games.protocol import AnyGame, Given, Playable
from zeckproof.games.recurrence import LARGEST_INDEX, Recurrence
from zeckproof.games.rules import Position, Repeating, Rule, Window
from zeckproof.games.starts import COMPARED, Formula, formula_of, start_by
from zeckproof.kernel.values import indices_in, integer
from zeckproof.notation.positions import Indices, indices_of

LONGEST_START = 1_000_000  # terms in a starting position that is written out
MOST_WRITTEN = 50_000_000  # terms in all the positions one move away, by rules that repeat a term

Taken = list[tuple[int, int]]  # each index, ascending, with its copies


class Move(NamedTuple):
    """`rule` applied to `position` gives `next`. `place` counts the terms left of the first one it takes."""

    position: Position
    rule: Rule
    place: int
    next: Position

    @property
    def name(self) -> str:
        return self.rule.name

    def __repr__(self) -> str:
        # The solvers, and the functions that they call, work on plain tuples.
        kind = "" if isinstance(self.next, Indices) else "indices "
        return f"{self.name}: {kind}{self.position!r} → {self.next!r}"


@dataclass(frozen=True)
class Rewriting(Playable[Position, Move]):
    """Positions are tuples of indices. A multiset is kept in ascending order.

    Two games made of the same objects are equal, and share what is proved about their moves.
    """

    sequence: Recurrence
    rules: tuple[Rule, ...]
    ordered: bool
    starts: Callable[[int], Sequence[int]] | None = None  # None for n ones
    modulo: int = 0  # the value is said to be kept modulo this; 0 for exactly

    def __post_init__(self) -> None:
        if not isinstance(self.sequence, Recurrence):
            raise SpecError('a game needs a Recurrence, as in Game("name", F, rules=[...])')
        if not self.rules or not all(isinstance(r, Rule) for r in self.rules):
            raise SpecError("rules= takes a list of one or more rule(...)")
        for name, copies in Counter(r.name for r in self.rules).items():
            if copies > 1:
                raise SpecError(f"{copies} rules are named {name!r}: give each its own name")
        if not self.ordinary:
            raise SpecError("every rule is a last resort: leave last_resort= off those that come first")
        if self.starts is not None and not callable(self.starts):
            raise SpecError("start= takes a function from n to a tuple of indices, such as F.greedy")

    @cached_property
    def ordinary(self) -> tuple[Rule, ...]:
        """The rules that are no last resort."""
        return tuple(r for r in self.rules if not r.last_resort)

    @cached_property
    def is_plain(self) -> bool:
        """Whether each rule has a fixed width, and applies wherever its left side stands."""
        return not any(r.repeats or r.last_resort for r in self.rules)

    def start(self, n: int) -> Position:
        if self.starts is None:
            return (1,) * integer(n, "n")
        played = super().start(n)
        if self.start_formula is not None and not self._gives(self.start_formula, n, played):
            raise SpecError(
                f"start= gives one position for the number {n}, and another when n is a variable, as it is in "
                "theorems: write it as one formula, such as lambda n: (1,) * n + (3,)"
            )
        return played

    @cached_property
    def start_formula(self) -> Formula | None:
        """That of the game's own `start=`, if it has one that agrees with play on the small n."""
        formula = formula_of(self.starts) if self.starts else None
        if formula is None:
            return None
        try:
            agrees = all(self._gives(formula, n, Playable.start(self, n)) for n in range(1, COMPARED + 1))
        except ZeckproofError:
            return None
        return formula if agrees else None

    def _gives(self, formula: Formula, n: int, played: Position) -> bool:
        return self.position(start_by(formula, self.sequence, int(n))) == played

    def checked(self, given: Any) -> Position:
        return self.position(indices_in(given))

    def read(self, text: str) -> Position:
        return self.position(read_indices(text, self.sequence, LONGEST_START))

    def locate(self, given: Any) -> Position:
        """From n, a tuple of indices, or values as text such as "1 1 2 5"."""
        if isinstance(given, range | Set):
            raise InputError(f"{given!r} may be a position or several values of n: give one n, or a tuple of indices")
        if isinstance(given, Given):
            return self.checked(given.position)
        if isinstance(given, Iterable):
            return self.read(given) if isinstance(given, str) else self.checked(given)
        n = integer(given, "n", least=1)
        if n > LONGEST_START:
            raise TooLarge(f"n = {n:,} is past {LONGEST_START:,}, the largest start that is written out")
        return self.start(n)

    def show(self, position: Position) -> str:
        """The paper's notation: (F1, F1, F2), or {F1, F1, F2} for a multiset."""
        terms = ", ".join(f"{self.sequence.name}{index}" for index in position)
        return f"({terms})" if self.ordered else f"{{{terms}}}"

    def labelled(self, position: Position) -> Position:
        return indices_of(self.sequence.name, self.ordered)(position)

    def labelled_move(self, move: Move) -> Move:
        terms = indices_of(self.sequence.name, self.ordered)
        before, rule, place, after = move
        return Move(terms(before), rule, place, terms(after))

    def as_json(self, position: Position) -> list[int | str]:
        """The values. A term too large to write out keeps its name, such as "F20000"."""
        F = self.sequence
        return [F(k) if k <= LARGEST_INDEX and F(k).bit_length() < 10_000 else f"{F.name}{k}" for k in position]

    def watch(self, start: Position) -> Callable[[Position], None]:
        """A position far longer or higher than the start, and worth more, is taken to be growing without end."""
        most_terms = 4 * len(start) + 300
        highest = max(start, default=0) + 500

        def bounded(position: Position) -> None:
            large = len(position) > most_terms or max(position, default=0) > highest
            if large and self.value(position) > self.value(start):
                raise Unbounded(
                    f"the game seems to grow without end: a rule raises the value, and play from {len(start)} terms "
                    f"reached {len(position)} terms with indices up to {max(position)}"
                )

        return bounded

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
        return list({after: None for _, _, after in self._applications(position)})

    @cached_property
    def fingerprint(self) -> str:
        """The same for two games written with the same sequence and rules."""
        return fingerprint_of(self.sequence, self.rules, self.ordered, self.modulo)

    def is_the_same_as(self, other: AnyGame) -> bool:
        if not isinstance(other, Rewriting) or other.fingerprint != self.fingerprint:
            return False
        if self.starts is None or other.starts is None:
            return self.starts is other.starts
        return bool(inspect.unwrap(self.starts) == inspect.unwrap(other.starts))

    def _applications(self, position: Position) -> Iterator[tuple[Rule, int, Position]]:
        by = self._on_list if self.ordered else self._on_multiset
        return by(self.rules, position) if self.is_plain else iter(self._by_rank(position))

    @cached_property
    def _ranks(self) -> list[tuple[tuple[Rule, ...], list[Repeating]]]:
        """The ordinary rules, then those of last resort. In each, those of fixed width and the others."""
        last_resorts = [rule for rule in self.rules if rule.last_resort]
        ranks = []
        for rules in (self.ordinary, last_resorts):
            fixed = tuple(rule for rule in rules if not rule.repeats)
            repeating = [rule for rule in rules if isinstance(rule, Repeating)]
            ranks.append((fixed, repeating))
        return ranks

    def _by_rank(self, position: Position) -> list[tuple[Rule, int, Position]]:
        by = self._on_list if self.ordered else self._on_multiset
        for fixed, repeating in self._ranks:
            found = list(by(fixed, position))
            copies = Counter(position if repeating else ())
            for rule in repeating:
                for values in rule.values_within(copies):
                    for place, after in self._replacing(*_instance(rule, values), position):
                        found.append((rule, place, after))
                        if len(found) * len(position) > MOST_WRITTEN:
                            raise TooLarge(f"the moves from {len(position):,} terms hold over {MOST_WRITTEN:,} terms")
            if found:
                break
        return found

    def _replacing(self, window: Window, taken: Taken, position: Position) -> Iterator[tuple[int, Position]]:
        _, left, right = window
        if not self.ordered:
            yield _exchanged(position, taken, right)
            return
        for place in range(len(position) - len(left) + 1):
            if position[place] == left[0] and position[place : place + len(left)] == left:
                yield place, position[:place] + right + position[place + len(left) :]

    def _on_list(self, rules: tuple[Rule, ...], position: Position) -> Iterator[tuple[Rule, int, Position]]:
        for width in _widths(rules):
            for place in range(len(position) - width + 1):
                for rule, result in _rewrites(rules, position[place : place + width]):
                    yield rule, place, position[:place] + result + position[place + width :]

    def _on_multiset(self, rules: tuple[Rule, ...], position: Position) -> Iterator[tuple[Rule, int, Position]]:
        for rule, taken, result in _choices(rules, frozenset(position)):
            if all(position.count(index) >= copies for index, copies in taken):
                place, after = _exchanged(position, taken, result)
                yield rule, place, after


def _exchanged(position: Position, taken: Taken, given: Position) -> tuple[int, Position]:
    """In a multiset: where the move starts, and the position after it."""
    rest = list(position)
    for index, copies in taken:
        at = rest.index(index)
        del rest[at : at + copies]
    return position.index(taken[0][0]), tuple(sorted([*rest, *given]))


@lru_cache(maxsize=4096)
def _instance(rule: Rule, values: tuple[int, ...]) -> tuple[Window, Taken]:
    window = rule.at(values)
    assert window is not None
    return window, sorted(Counter(window.left).items())


@cache
def _widths(rules: Sequence[Rule]) -> list[int]:
    return sorted({len(r.left) for r in rules})


@cache
def _rewrites(rules: Sequence[Rule], window: Position) -> list[tuple[Rule, Position]]:
    results = [(rule, rule.rewrite(window)) for rule in rules if len(rule.left) == len(window)]
    return [(rule, result) for rule, result in results if result is not None]


@cache
def _choices(rules: Sequence[Rule], present: frozenset[int]) -> list[tuple[Rule, Taken, Position]]:
    """Each rule with the (index, copies) it would take from among the indices present, and what it gives."""
    return [(rule, sorted(Counter(w.left).items()), w.right) for rule in rules for w in rule.windows(present)]

"""A game on a few heaps, in which the mover may choose numbers. Play and the kernel read the same terms."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from numbers import Integral
from typing import Any, NamedTuple

from zeckproof.errors import InputError, SpecError, TooLarge
from zeckproof.games.arithmetic import as_python, at_least_zero, conjuncts, natural, plus, summed, term_of
from zeckproof.games.protocol import Choice, Playable
from zeckproof.kernel.evaluation import evaluate
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import Term, all_of, free_variables, implies, substitute
from zeckproof.kernel.theorems import NotProved, inference
from zeckproof.notation import formulas
from zeckproof.notation.words import counted, shortened

Sizes = tuple[int, ...]

MOST_CHOICES = 1_000_000  # to try at one position
MOST_MOVES = 10_000_000  # in one search
SCALES = (1, 16, 1024)  # a choice that no condition bounds outright may be this many times the stones in play


class Kind(NamedTuple):
    """A kind of move: the heaps after it, and its condition as the user wrote it."""

    after: tuple[Term, ...]
    when: Term


class Span(NamedTuple):
    """A chosen number is at least each of `lows` and at most each of `highs`."""

    number: Term
    lows: list[Term]
    highs: list[Term]


@dataclass(frozen=True, eq=False)
class Heaps(Playable[Sizes, Choice]):
    """A position is a tuple with the size of each heap."""

    heaps: tuple[Term, ...]
    chosen: tuple[Term, ...]
    kinds: tuple[Kind, ...]
    where: Term
    misere: bool = False
    starts: Callable[[int], Any] | None = None

    def at(self, formula: Term, sizes: Sequence[Term]) -> Term:
        """What a formula in the heaps says of other sizes."""
        return substitute(formula, dict(zip(self.heaps, sizes, strict=True)))

    def holds(self, formula: Term, position: Sizes) -> bool:
        return bool(evaluate(formula, dict(zip(self.heaps, position, strict=True))))

    @cached_property
    def allowed(self) -> Term:
        """That the heaps are a position."""
        return natural(self.heaps) & self.where

    def condition(self, kind: Kind) -> Term:
        """All that a move of this kind asks: its own condition, and that it leaves a position."""
        return kind.when & self.at(self.allowed, kind.after)

    def chosen_in(self, kind: Kind) -> list[Term]:
        mentioned = set(free_variables(kind.when, *kind.after))
        return [number for number in self.chosen if number in mentioned]

    @cached_property
    def spans(self) -> list[list[Span]]:
        """For each kind of move, where its legal choices lie. Raises SpecError if they have no bound."""
        return [self._spans(kind) for kind in self.kinds]

    def _spans(self, kind: Kind) -> list[Span]:
        condition, numbers = self.condition(kind), self.chosen_in(kind)
        spans = []
        for place, number in enumerate(numbers):
            lows, highs = _stated_bounds(condition, number, numbers[place + 1 :])
            if not (lows and highs):
                bound = self._proved_bound(kind, number)
                lows, highs = [*lows, -bound], [*highs, bound]
            spans.append(Span(number, lows, highs))
        return spans

    def _proved_bound(self, kind: Kind, number: Term) -> Term:
        for scale in SCALES:
            bound = scale * (summed(self.heaps) + 1)
            try:
                inference(implies(self.allowed & self.condition(kind), all_of(-bound <= number, number <= bound)))
                return bound
            except NotProved:
                continue
        raise SpecError(
            f"no bound was found on the choice {number} in the move to {written(kind.after)}: "
            f"bound it on both sides, as in ({number} >= 1) & ({number} <= {self.heaps[0]})"
        )

    def loops(self, before_loop: Sequence[str], at_move: Sequence[str]) -> list[str]:
        """Lines of Python that go through the moves from the heaps x0, x1, ….

        `before_loop` runs with the ends of a choice in `low` and `high`. `at_move` runs with the heaps after the
        move in y0, y1, …, the place of its kind in `kind`, and {chosen} filled with the numbers chosen.
        """
        names = {heap: f"x{place}" for place, heap in enumerate(self.heaps)}
        names |= {number: f"k{place}" for place, number in enumerate(self.chosen)}
        lines = []
        for place, (kind, spans) in enumerate(zip(self.kinds, self.spans, strict=True)):
            lines.append(f"kind = {place}")
            indent = ""
            for number, lows, highs in spans:
                lines.append(f"{indent}low = {_extreme('max', [as_python(end, names) for end in lows])}")
                lines.append(f"{indent}high = {_extreme('min', [as_python(end, names) for end in highs])}")
                lines += [indent + line for line in [*before_loop, f"for {names[number]} in range(low, high + 1):"]]
                indent += " "
            lines.append(f"{indent}if {as_python(self.condition(kind), names)}:")
            lines += [f"{indent} y{heap} = {as_python(size, names)}" for heap, size in enumerate(kind.after)]
            chosen = "".join(f"{names[span.number]}, " for span in spans)
            lines += [f"{indent} {line.replace('{chosen}', chosen)}" for line in at_move]
        return lines

    @cached_property
    def options(self) -> Callable[..., Iterator[tuple[Sizes, int, Sizes]]]:
        """From the heaps to each move: the position after it, the place of its kind, and the numbers chosen."""
        before, after = ("".join(f"{letter}{place}, " for place in range(len(self.heaps))) for letter in "xy")
        lines = self.loops(["tried = counted(tried, low, high)"], [f"yield ({after}), kind, ({{chosen}})"])
        scope: dict[str, Any] = {"counted": _counted_choices}
        exec("\n ".join([f"def options({before}):", "tried = 0", *lines]), scope)
        options: Callable[..., Iterator[tuple[Sizes, int, Sizes]]] = scope["options"]
        return options

    def moves(self, position: Sizes) -> list[Choice]:
        moves = []
        for after, kind, values in self.options(*position):
            chosen = [f"{span.number.label} = {value}" for span, value in zip(self.spans[kind], values, strict=True)]
            named = [f"move {kind + 1}"] if len(self.kinds) > 1 or not chosen else []
            moves.append(Choice(position, ", ".join([*named, *chosen]), after))
        return moves

    def successors(self, position: Sizes) -> tuple[Sizes, ...]:
        return _successors(self, position)

    def watch(self, start: Sizes) -> Callable[[Sizes], None]:
        count_position, moves = super().watch(start), 0

        def count_moves(position: Sizes) -> None:
            nonlocal moves
            count_position(position)
            moves += len(self.successors(position))
            if moves > MOST_MOVES:
                raise TooLarge(f"a search of a heap game may follow at most {MOST_MOVES:,} moves")

        return count_moves

    def checked(self, given: Any) -> Sizes:
        sizes = tuple(given) if isinstance(given, tuple | list | Iterator) else (given,)
        whole = all(isinstance(size, Integral) and not isinstance(size, bool) for size in sizes)
        if not whole or len(sizes) != len(self.heaps):
            raise InputError(
                f"{shortened(repr(given), 40)} is no position of this game: "
                f"give {counted(len(self.heaps), 'whole number')}, for {written(self.heaps)}"
            )
        position = tuple(map(int, sizes))
        if not self.holds(self.allowed, position):
            needed = formulas.show(self.allowed)
            raise InputError(f"{self.show(position)} is no position of this game, which needs {needed}")
        return position

    def show(self, position: Sizes) -> str:
        return str(position if len(position) > 1 else position[0])


def written(sizes: Sequence[Term], symbols: Mapping[Function, str] | None = None) -> str:
    """As in "(a − k, b)", or "n − 1" for one heap."""
    listed = ", ".join(formulas.written(size, marked=False, symbols=symbols).text for size in sizes)
    return f"({listed})" if len(sizes) > 1 else listed


@lru_cache(maxsize=1)  # a search asks twice in a row, once to count them
def _successors(game: Heaps, position: Sizes) -> tuple[Sizes, ...]:
    return tuple(dict.fromkeys([move[0] for move in game.options(*position)]))


def _stated_bounds(condition: Term, number: Term, later: Sequence[Term]) -> tuple[list[Term], list[Term]]:
    """The lower and upper bounds on the number that are parts of the condition, and mention no later choice."""
    lows, highs = [], []
    for part in conjuncts(condition):
        for form in at_least_zero(part):
            coefficient = form.pop(number, 0)
            if not coefficient or set(free_variables(*form)) & {number, *later}:
                continue
            if coefficient > 0:
                lows.append(term_of(plus({}, form, -1)) if coefficient == 1 else -(term_of(form) // coefficient))
            else:
                highs.append(term_of(form) if coefficient == -1 else term_of(form) // -coefficient)
    return lows, highs


def _extreme(which: str, ends: Sequence[str]) -> str:
    return f"{which}({', '.join(ends)})" if len(ends) > 1 else ends[0]


def _counted_choices(tried: int, low: int, high: int) -> int:
    tried += max(0, high - low + 1)
    if tried > MOST_CHOICES:
        raise TooLarge(f"a position of a heap game may offer at most {MOST_CHOICES:,} choices")
    return tried

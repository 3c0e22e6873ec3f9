"""All that the solvers know of a game. A `Rewriting` offers more: counts, a rank, and formulas."""

import ast
import json
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Generic, NamedTuple, TypeVar, cast

from zeckproof.errors import SpecError, TooLarge, describe
from zeckproof.kernel.evaluation import evaluate
from zeckproof.kernel.terms import Term
from zeckproof.kernel.values import integer, native

MOST_POSITIONS = 2_000_000  # in one search of a game that is no rewriting

AnyPosition = TypeVar("AnyPosition", bound=Hashable)
AnyMove = TypeVar("AnyMove")


class Choice(NamedTuple):
    """A move that no rule object makes. Like a `Move`, it has a `name` and leads from `position` to `next`."""

    position: Any
    name: str
    next: Any

    def __repr__(self) -> str:
        return f"{self.name}: {self.position!r} → {self.next!r}"


@dataclass(frozen=True)
class Given:
    """A position, even if it is an integer."""

    position: Any


class Playable(ABC, Generic[AnyPosition, AnyMove]):
    """An immutable value. Positions are hashable, and two moves to the same position count as one."""

    starts: Callable[[int], Any] | None  # from n to the position that the game on n starts from

    @abstractmethod
    def moves(self, position: AnyPosition) -> Sequence[AnyMove]: ...

    @abstractmethod
    def successors(self, position: AnyPosition) -> Sequence[AnyPosition]:
        """The positions one move away, each once."""

    def start(self, n: int) -> AnyPosition:
        if self.starts is None:
            raise SpecError("this game has no start for n: give it one, as in start=lambda n: (n, n), or use --from")
        n = integer(n, "n")
        try:
            written = self.starts(n)
            return self.checked(evaluate(written) if isinstance(written, Term) else native(written))
        except Exception as error:
            raise SpecError(f"start({n}) failed: {describe(error)}") from None

    def checked(self, given: Any) -> AnyPosition:
        """A position that a spec gives."""
        if isinstance(given, Iterator):
            given = native(given)
        try:
            hash(given)
        except TypeError:
            raise SpecError(f"the position {given!r} can be changed: write tuples for lists") from None
        return cast(AnyPosition, given)

    def read(self, text: str) -> AnyPosition:
        """A position that a user types: as Python writes it, or numbers with spaces between, or else the text."""
        try:
            given = _tuples(ast.literal_eval(re.sub(r"(?<=\d)\s+(?=-?\d)", ",", text.strip())))
        except (ValueError, SyntaxError):
            given = text
        return self.checked(given)

    def locate(self, given: Any) -> AnyPosition:
        """What a user's argument stands for: an integer is n if the game has a start, and the rest are positions."""
        if isinstance(given, Given):
            return self.checked(given.position)
        if self.starts and isinstance(given, Integral):
            return self.start(integer(given, "n"))
        return self.checked(native(given))

    def is_the_same_as(self, other: "AnyGame") -> bool:
        """Whether the two are known to have the same moves and the same starts."""
        return self is other

    def show(self, position: AnyPosition) -> str:
        return str(position)

    def labelled(self, position: AnyPosition) -> AnyPosition:
        """An equal position, to hand to a user."""
        return position

    def labelled_move(self, move: AnyMove) -> AnyMove:
        return move

    def as_json(self, position: AnyPosition) -> Any:
        return json.loads(json.dumps(position, default=str))

    def size(self, position: AnyPosition) -> int:
        """How many terms it takes to write down."""
        return len(position) if isinstance(position, tuple) else 1

    def watch(self, start: AnyPosition) -> Callable[[AnyPosition], None]:
        """A function to show each position met from `start`. It raises if there seems to be no end of them."""
        left = iter(range(MOST_POSITIONS, -1, -1))

        def counted(position: AnyPosition) -> None:
            if not next(left):
                raise TooLarge(f"a game that is not given by rules may have at most {MOST_POSITIONS:,} positions")

        return counted


AnyGame = Playable[Any, Any]


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list | tuple) else value

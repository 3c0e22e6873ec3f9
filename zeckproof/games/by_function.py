"""A game given by a function from a position to the positions one move away."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from zeckproof.errors import SpecError, ZeckproofError, describe
from zeckproof.games import protocol
from zeckproof.games.protocol import AnyPosition, Choice, Playable


@dataclass(frozen=True, eq=False)
class ByFunction(Playable[AnyPosition, Choice]):
    options: Callable[[AnyPosition], Iterable[AnyPosition]]
    starts: Callable[[int], AnyPosition] | None = None
    _known: dict[AnyPosition, tuple[AnyPosition, ...]] = field(default_factory=dict, repr=False)

    def successors(self, position: AnyPosition) -> tuple[AnyPosition, ...]:
        if position not in self._known:
            if len(self._known) >= protocol.MOST_POSITIONS:
                self._known.clear()
            try:
                options = self.options(position)
                options = list(options) if isinstance(options, Iterable) else options
            except ZeckproofError:
                raise
            except Exception as error:
                raise SpecError(f"the moves from {position!r} could not be found: {describe(error)}") from error
            if not isinstance(options, list):
                raise SpecError(f"the moves from {position!r} are {options!r}: give a list, or an empty list for none")
            self._known[position] = tuple(dict.fromkeys(map(self.checked, options)))
        return self._known[position]

    def moves(self, position: AnyPosition) -> list[Choice]:
        return [Choice(position, "move", option) for option in self.successors(position)]

"""A game given by two definitions: which choices are legal, and the position after each. Play evaluates them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from zeckproof.errors import InputError, SpecError
from zeckproof.games.protocol import Choice, Playable
from zeckproof.kernel.evaluation import CALLS, Calls, evaluate, evaluate_with
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import BOOL, INT, REAL, Term, lift
from zeckproof.kernel.values import exact

REMEMBERED_CALLS = 300_000  # one with a long list counts as several

Choices = Iterable[Sequence[int | Fraction]]


class _Memory:
    """Positions that follow each other have much in common, so the calls computed for one are kept for the next."""

    def __init__(self) -> None:
        self._known: Calls = {}
        self._spent = 0

    def value(self, term: Term, values: Mapping[Term, Any]) -> Any:
        if self._spent > REMEMBERED_CALLS:
            self._known = {}
            self._spent = 0
        known = self._known
        known[()] = CALLS
        try:
            return evaluate_with(known, term, values)
        finally:
            self._spent += CALLS - known[()]


@dataclass(frozen=True, eq=False)
class ByDefinitions(Playable[Any, Choice]):
    """`legal` may begin with constants of the game. A position is then a tuple: those, and what `after` changes."""

    legal: Function
    after: Function
    among: Callable[..., Choices]  # for the values of `state`: some choices, with all the legal ones among them
    starts: Callable[[int], Any] | None = None
    shows: Callable[[Any], str] | None = None
    reads: Callable[[str], Any] | None = None
    is_limited: bool = False  # whether `among` is the user's, and so may leave legal choices out
    _memory: _Memory = field(default_factory=_Memory, init=False, repr=False)

    def __post_init__(self) -> None:
        legal, after = self.legal, self.after
        if not isinstance(legal, Function) or not isinstance(after, Function):
            raise SpecError("Turns takes two functions made with @define: legal and after")
        if {v.sort for v in after.params[1:]} not in ({INT}, {REAL}):
            raise SpecError(f"{after.name} must take a position and then the numbers chosen, all Int or all Real")
        if after.sort != after.params[0].sort or legal.sort != BOOL:
            raise SpecError(f"{legal.name} must give a Bool, and {after.name} a position like the one it takes")
        if list(map(id, legal.params[-len(after.params) :])) != list(map(id, after.params)):
            raise SpecError(f"the parameters of {legal.name} must end with those of {after.name}, {after.params}")

    @property
    def choice(self) -> tuple[Term, ...]:
        return self.after.params[1:]

    @property
    def state(self) -> tuple[Term, ...]:
        return self.legal.params[: -len(self.choice)]

    def options(self, state: Sequence[Any], among: Choices) -> Iterator[tuple[Sequence[Any], Any]]:
        """Those of the choices that are legal, each with the value of `after`."""
        legal = self.legal(*self.legal.params)
        after = self.after(*self.after.params)
        exact_state = exact(tuple(state))
        for choice in among:
            if len(state) != len(self.state) or len(choice) != len(self.choice):
                raise SpecError(f"give the values of {self.state}, and choices of {self.choice}")
            values = dict(zip(self.legal.params, (*exact_state, *exact(tuple(choice))), strict=True))
            if self._memory.value(legal, values):
                yield choice, self._memory.value(after, values)

    def checked(self, given: Any) -> Any:
        values = given if len(self.state) > 1 and isinstance(given, tuple | list) else [given]
        try:
            state = tuple(evaluate(lift(value, v.sort)) for v, value in zip(self.state, values, strict=True))
        except (SpecError, ValueError):
            wanted = ", ".join(f"{v.label}: {v.sort.name}" for v in self.state)
            raise InputError(f"{given!r} is no position of this game, whose positions are ({wanted})") from None
        return state if len(state) > 1 else state[0]

    def read(self, text: str) -> Any:
        return self.checked(self.reads(text)) if self.reads else super().read(text)

    def show(self, position: Any) -> str:
        return str(self.shows(position) if self.shows else position)

    def as_json(self, position: Any) -> Any:
        return self.show(position) if self.shows else super().as_json(position)

    def moves(self, position: Any) -> list[Choice]:
        *constants, _ = state = position if len(self.state) > 1 else (position,)
        return [
            Choice(
                position,
                ", ".join(map("{0.label} = {1}".format, self.choice, chosen)),
                (*constants, after) if constants else after,
            )
            for chosen, after in self.options(state, self.among(*state))
        ]

    def successors(self, position: Any) -> list[Any]:
        return list(dict.fromkeys(move.next for move in self.moves(position)))

"""Priority strategies: take the first kind of move that is available."""

from dataclasses import dataclass
from typing import Literal

from zeckproof.errors import SpecError
from zeckproof.games.rewriting import Move, Rewriting
from zeckproof.games.rules import Position, Rule

Where = Literal["anywhere", "leftmost", "rightmost"]


@dataclass(frozen=True)
class Priority:
    """Some rules, by name, and which of their moves to take. A multiset is read in ascending order."""

    where: Where
    rules: tuple[str, ...]

    def __repr__(self) -> str:
        which = "any" if self.where == "anywhere" else f"the {self.where}"
        return f"{which} {' or '.join(self.rules)}"


def _priority(where: Where, rules: tuple[Rule | str, ...]) -> Priority:
    if not rules:
        raise SpecError(f'{where}() needs a rule or its name, as in {where}("merge")')
    return Priority(where, tuple(r.name if isinstance(r, Rule) else r for r in rules))


def anywhere(*rules: Rule | str) -> Priority:
    """Any move by one of these rules.

    >>> from zeckproof import load_game
    >>> load_game("ordered").strategy("mine", anywhere("merge ones")).successors((1, 1, 1, 1))
    [(2, 1, 1), (1, 2, 1), (1, 1, 2)]
    """
    return _priority("anywhere", rules)


def leftmost(*rules: Rule | str) -> Priority:
    """The move by one of these rules that starts furthest left.

    >>> from zeckproof import load_game
    >>> load_game("ordered").strategy("mine", leftmost("merge ones")).successors((1, 1, 1, 1))
    [(2, 1, 1)]
    """
    return _priority("leftmost", rules)


def rightmost(*rules: Rule | str) -> Priority:
    """The move by one of these rules that starts furthest right.

    >>> from zeckproof import load_game
    >>> load_game("ordered").strategy("mine", rightmost("merge ones")).successors((1, 1, 1, 1))
    [(1, 1, 2)]
    """
    return _priority("rightmost", rules)


@dataclass(frozen=True)
class Strategy:
    """A way to play: make the first available kind of move in `priorities`. `game.strategy` makes one."""

    name: str
    rewriting: Rewriting
    priorities: tuple[Priority, ...]

    def __post_init__(self) -> None:
        if not self.priorities or not all(isinstance(p, Priority) for p in self.priorities):
            raise SpecError(f"strategy {self.name!r} takes anywhere(...), leftmost(...) and rightmost(...)")
        known = [r.name for r in self.rewriting.rules]
        for name in (name for p in self.priorities for name in p.rules):
            if name not in known:
                raise SpecError(f"strategy {self.name!r} names no rule {name!r}; the rules are {known}")

    def __repr__(self) -> str:
        return f"{self.name}: {'; else '.join(map(repr, self.priorities))}"

    def moves(self, position: Position) -> list[Move]:
        """The moves that the strategy allows, left to right."""
        legal = sorted(self.rewriting.moves(position), key=lambda move: move.place)
        for priority in self.priorities:
            if found := [move for move in legal if move.rule.name in priority.rules]:
                if priority.where == "anywhere":
                    return found
                place = found[0 if priority.where == "leftmost" else -1].place
                return [move for move in found if move.place == place]
        return []

    def successors(self, position: Position) -> list[Position]:
        """The positions to which it may move, each once."""

        return list(dict.fromkeys(move.next for move in self.moves(position)))

"""The positions and moves to draw, as the reference solver labels them."""

from collections.abc import Sequence
from itertools import count, groupby
from typing import Any, NamedTuple

from zeckproof.errors import TooLarge
from zeckproof.games.by_function import ByFunction
from zeckproof.games.heaps import Heaps
from zeckproof.games.protocol import AnyGame
from zeckproof.games.rewriting import Rewriting
from zeckproof.notation.words import one_line
from zeckproof.solve import reference
from zeckproof.solve.exploring import explore

MOST_POSITIONS, MOST_MOVES = 10_000, 100_000
MOST_TERMS = 300  # in the start
SPELT_OUT = 6  # terms; if a position has more, all are written with powers


class Word(NamedTuple):
    text: str
    lowered: str = ""
    raised: str = ""

    def __str__(self) -> str:
        return self.text + self.lowered + (self.raised and f"^{self.raised}")


class Node(NamedTuple):
    words: list[Word]
    lost: bool  # for the player to move

    @property
    def text(self) -> str:
        return "".join(map(str, self.words))


class Edge(NamedTuple):
    source: int
    target: int
    name: str  # of every rule that makes this move
    winning: bool


def reached(game: AnyGame, start: Any, misere: bool) -> tuple[list[Node], list[Edge]]:
    """The start comes first, and every move leads to a later position."""
    if game.size(start) > MOST_TERMS:
        raise TooLarge(f"a graph starts from at most {MOST_TERMS:,} terms, not {game.size(start):,}")
    met, moves = count(1), 0

    def few(position: Any) -> Sequence[Any]:
        nonlocal moves
        moves += len(options := game.successors(position))
        if next(met) > MOST_POSITIONS or moves > MOST_MOVES:
            raise TooLarge(
                f"a graph may have at most {MOST_POSITIONS:,} positions and {MOST_MOVES:,} moves, and this one has "
                "more: take a smaller start"
            )
        return options

    misere = misere or (isinstance(game, Heaps) and game.misere)
    wins = explore(game, start, reference.RULES["misere" if misere else "normal"], few)
    number = {position: k for k, position in enumerate(reversed(wins))}  # the solver ends with the start
    powers = max(map(game.size, number)) > SPELT_OUT
    edges = []
    for position, k in number.items():
        names: dict[Any, dict[str, None]] = {}
        for move in game.moves(position):
            names.setdefault(move.next, {})["" if isinstance(game, ByFunction) else one_line(move.name)] = None
        edges += [Edge(k, number[after], " or ".join(some), not wins[after]) for after, some in names.items()]
    return [Node(_words(game, position, powers), not wins[position]) for position in number], edges


def _words(game: AnyGame, position: Any, powers: bool) -> list[Word]:
    if not isinstance(game, Rewriting):
        return [Word(one_line(game.show(position)))]
    runs = [(index, len(list(run))) for index, run in groupby(position)] if powers else [(k, 1) for k in position]
    name = one_line(game.sequence.name)
    terms = [Word(name, str(index), str(copies) if copies > 1 else "") for index, copies in runs]
    opening, closing = "()" if game.ordered else "{}"
    return [Word(opening), *[word for term in terms for word in (term, Word(", "))][:-1], Word(closing)]

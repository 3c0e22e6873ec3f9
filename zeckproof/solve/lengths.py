"""The shortest and the longest game from a position, by whichever solver serves."""

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position
from zeckproof.solve import reference
from zeckproof.solve.exploring import explore
from zeckproof.solve.winners import Engine, check_size


def shortest(game: Rewriting, start: Position, engine: Engine = "auto") -> int:
    check_size(game, start, engine)
    return explore(game, start, reference.shortest)[start]


def longest(game: Rewriting, start: Position, engine: Engine = "auto") -> int:
    check_size(game, start, engine)
    return explore(game, start, reference.longest)[start]

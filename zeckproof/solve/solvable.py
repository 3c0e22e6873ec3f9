"""The questions that every game answers: `Game`, `Turns` and `MoveGame` have these methods."""

from collections.abc import Sequence
from functools import cache, partial
from numbers import Integral
from typing import Any, Generic, cast, get_args

from zeckproof.errors import InputError, SpecError, TooLarge
from zeckproof.games.protocol import AnyMove, AnyPosition, Given, Playable
from zeckproof.games.strategies import Strategy
from zeckproof.kernel.values import Listed, integer
from zeckproof.solve import playing, shortcuts, winners
from zeckproof.solve.players import teams_of
from zeckproof.solve.reference import Measure
from zeckproof.solve.sampling import random_play
from zeckproof.solve.sampling.distribution import Distribution
from zeckproof.solve.shortcuts import Shortcut
from zeckproof.solve.sizing import Engine, choose
from zeckproof.solve.winners import Solution

GAMES = 10_000  # random games in a sample, unless another number is asked for


class Solvable(Generic[AnyPosition, AnyMove]):
    """Wherever a method takes `start`, that is n or a position."""

    def __init__(self, playable: Playable[AnyPosition, AnyMove]) -> None:
        self._playable = playable
        self.strategies: dict[str, Strategy] = {}
        self.shortcuts: list[Shortcut] = []

    @property
    def playable(self) -> Playable[AnyPosition, AnyMove]:
        return self._playable

    def start(self, n: int) -> AnyPosition:
        """The position that the game on n starts from."""
        return self.playable.labelled(self.playable.start(n))

    def position(self, start: Any) -> AnyPosition:
        """The position itself, or the start for n."""
        return self.playable.labelled(self.playable.locate(start))

    def show(self, start: Any) -> str:
        return self.playable.show(self.position(start))

    def solve(
        self,
        start: Any,
        *,
        misere: bool = False,
        players: int | None = None,
        teams: Sequence[Sequence[int]] | None = None,
        engine: Engine = "auto",
    ) -> Solution:
        """The winner and the winning moves. Player 1 moves first."""
        measure: Measure = "misere" if misere else "normal"
        return winners.solve(choose(self.playable, self.position(start), measure, engine, teams_of(players, teams)))

    def winner(
        self,
        start: Any,
        *,
        misere: bool = False,
        players: int | None = None,
        teams: Sequence[Sequence[int]] | None = None,
        engine: Engine = "auto",
    ) -> int | None:
        """The number of the player who can force a win, or None if nobody can."""
        return self.solve(start, misere=misere, players=players, teams=teams, engine=engine).winner

    def grundy(self, start: Any, *, engine: Engine = "auto") -> int:
        return self.measure(start, "grundy", engine)[0]

    def shortest(self, start: Any, *, engine: str = "auto") -> int:
        """The number of moves in the shortest game."""
        return self.measure(start, "shortest", engine)[0]

    def longest(self, start: Any, *, engine: str = "auto") -> int:
        """The number of moves in the longest game."""
        return self.measure(start, "longest", engine)[0]

    def lengths(self, start: Any) -> tuple[int, int]:
        start = start if isinstance(start, Integral) else Given(self.position(start))
        return self.shortest(start), self.longest(start)

    def measure(self, start: Any, measure: Measure, engine: str) -> tuple[int, str]:
        """The number, and the name of the shortcut or the solver that found it. `engine` may name a shortcut too."""
        position = cache(lambda: self.position(start))
        offered = [s for s in self.shortcuts if s.measure == measure and engine in ("auto", s.name)]
        for shortcut in offered:
            if shortcut.for_n and isinstance(start, Integral):
                ask = partial(shortcut.for_n, integer(start, "n", least=1))
            else:
                ask = partial(shortcut.find, position())
            try:
                found = ask()
            except TooLarge as refusal:  # it is about the job, and not about a line of the spec
                raise TooLarge(str(refusal)) from None
            if found is not None:
                shortcuts.note(shortcut)
                return integer(found, f"what the shortcut {shortcut.name!r} gives"), shortcut.name
        if offered and engine not in get_args(Engine):
            raise InputError(f"the shortcut {engine!r} does not serve this start")
        route = choose(self.playable, position(), measure, cast(Engine, engine))
        return winners.measure(route), route.engine

    def _name_of(self, strategy: str | Strategy) -> str:
        if isinstance(strategy, str):
            return strategy
        if self.strategies.get(strategy.name) != strategy:
            raise SpecError(f"strategy {strategy.name!r} belongs to another game")
        return strategy.name

    def play(self, start: Any, strategy: str | Strategy, *, seed: int = 0) -> list[AnyMove]:
        """A whole game under "long", "short", "best", "random" or one of this game's own strategies."""
        position, name = self.position(start), self._name_of(strategy)
        moves = playing.play(self.playable, position, name, self.strategies, integer(seed, "seed"))
        return Listed(map(self.playable.labelled_move, moves))

    def count_moves(self, start: Any, strategy: str | Strategy, *, seed: int = 0) -> int:
        """`len(self.play(...))`. A strategy that makes every switch first is counted without writing positions out."""
        start = integer(start, "n") if isinstance(start, Integral) else start
        return playing.count_from(self.playable, start, self._name_of(strategy), self.strategies, integer(seed, "seed"))

    def random_play(self, start: Any, *, games: int = GAMES, seed: int = 0, exact: bool = False) -> Distribution:
        """The lengths of games in which every legal move is equally likely: a sample, or their exact chances."""
        if exact:
            return random_play.exact(self.playable, self.position(start))
        return random_play.sample(self.playable, self.position(start), integer(games, "games"), integer(seed, "seed"))


AnySolvable = Solvable[Any, Any]

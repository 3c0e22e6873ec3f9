"""What `Game`, `Turns` and `MoveGame` have in common: each holds claims, and can be solved and played."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from numbers import Integral
from pathlib import Path
from typing import Any, Generic, cast, get_args

from zeckproof.api.move_lists import MoveList
from zeckproof.api.spec import Grounds, Spec
from zeckproof.errors import InputError, SpecError, TooLarge, calling_line
from zeckproof.games.protocol import AnyMove, AnyPosition, Given, Playable
from zeckproof.games.strategies import Strategy
from zeckproof.kernel.values import flag, integer
from zeckproof.solve import playing, winners
from zeckproof.solve.exploring import explore
from zeckproof.solve.players import teams_of
from zeckproof.solve.reference import Label, Measure
from zeckproof.solve.sampling import random_play
from zeckproof.solve.sampling.distribution import Distribution
from zeckproof.solve.sizing import Engine, choose
from zeckproof.solve.winners import Solution
from zeckproof.verdicts import shortcuts
from zeckproof.verdicts.as_stated import spec_functions_run
from zeckproof.verdicts.findings import Check
from zeckproof.verdicts.shortcuts import Shortcut

GAMES = 10_000  # random games in a sample, unless another number is asked for


Score = int | Fraction


def name_after_its_file() -> str:
    """For a game that is given no name: `heap_zeck.py` holds the game `heap`."""
    file = Path(calling_line().rpartition(":")[0])
    return (
        file.stem.removesuffix("_zeck").replace("_", "-") if file.suffix == ".py" and file.stem != "_zeck" else "game"
    )


class Solvable(Spec, Generic[AnyPosition, AnyMove]):
    """Wherever a method takes `start`, that is n or a position."""

    def __init__(self, name: str, playable: Playable[AnyPosition, AnyMove]) -> None:
        Spec.__init__(self, name)
        self._playable = playable
        self.strategies: dict[str, Strategy] = {}
        self.shortcuts: list[Shortcut] = []

    def start(self, n: int) -> AnyPosition:
        """The position that the game on n starts from."""
        return self._playable.labelled(self._playable.start(n))

    def position(self, start: Any) -> AnyPosition:
        """The position itself, or the start for n."""
        return self._playable.labelled(self._playable.locate(start))

    def show(self, start: Any) -> str:
        """The position as text."""
        return self._playable.show(self.position(start))

    @spec_functions_run()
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
        measure: Measure = "misere" if flag(misere, "misere") else "normal"
        return winners.solve(choose(self._playable, self.position(start), measure, engine, teams_of(players, teams)))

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
        """The Grundy value, which is 0 exactly when the player to move loses."""
        return self._measure(start, "grundy", engine)[0]

    def shortest(self, start: Any, *, engine: str = "auto") -> int:
        """The number of moves in the shortest game."""
        return self._measure(start, "shortest", engine)[0]

    def longest(self, start: Any, *, engine: str = "auto") -> int:
        """The number of moves in the longest game."""
        return self._measure(start, "longest", engine)[0]

    def lengths(self, start: Any) -> tuple[int, int]:
        """The number of moves in the shortest game, and in the longest."""
        start = start if isinstance(start, Integral) else Given(self.position(start))
        return self.shortest(start), self.longest(start)

    @spec_functions_run()
    def _measure(self, start: Any, measure: Measure, engine: str) -> tuple[int, str]:
        """The number, and the name of the shortcut or the solver that found it.

        A shortcut answers if `engine` names it; or by default, if it is proved for this very game.
        """
        position = cache(lambda: self.position(start))
        offered = [shortcut for shortcut in self.shortcuts if shortcut.measure == measure]
        for shortcut in offered:
            proved = shortcut.is_proved(self.strategies)
            if engine == shortcut.name or (engine == "auto" and proved):
                found = _by_shortcut(shortcut, start, position)
                if found is not None:
                    shortcuts.note(shortcut, proved)
                    return integer(found, f"what the shortcut {shortcut.name!r} gives"), shortcut.name
        if engine not in get_args(Engine):
            names = [shortcut.name for shortcut in offered]
            if engine in names:
                raise InputError(f"the shortcut {engine!r} does not serve this start")
            raise InputError(f"there is no engine {engine!r}; choose from {', '.join([*get_args(Engine), *names])}")
        route = choose(self._playable, position(), measure, cast(Engine, engine))
        return winners.measure(route), route.engine

    def _name_of(self, strategy: str | Strategy) -> str:
        if isinstance(strategy, str):
            return strategy
        if self.strategies.get(strategy.name) != strategy:
            raise SpecError(f"strategy {strategy.name!r} belongs to another game")
        return strategy.name

    @spec_functions_run()
    def play(self, start: Any, strategy: str | Strategy, *, seed: int = 0) -> list[AnyMove]:
        """A whole game under "long", "short", "best", "random" or one of this game's own strategies."""
        position = self.position(start)
        name = self._name_of(strategy)
        moves = playing.play(self._playable, position, name, self.strategies, integer(seed, "seed"))
        return MoveList(map(self._playable.labelled_move, moves))

    @spec_functions_run()
    def count_moves(self, start: Any, strategy: str | Strategy, *, seed: int = 0) -> int:
        """`len(self.play(...))`. A strategy that makes every switch first is counted without writing positions out."""
        start = integer(start, "n") if isinstance(start, Integral) else start
        return playing.count_from(
            self._playable, start, self._name_of(strategy), self.strategies, integer(seed, "seed")
        )

    @spec_functions_run()
    def random_play(self, start: Any, *, games: int = GAMES, seed: int = 0, exact: bool = False) -> Distribution:
        """The lengths of games in which every legal move is equally likely: a sample, or their exact chances."""
        if flag(exact, "exact"):
            return random_play.exact(self._playable, self.position(start))
        return random_play.sample(self._playable, self.position(start), integer(games, "games"), integer(seed, "seed"))

    @spec_functions_run()
    def positions(self, start: Any) -> list[AnyPosition]:
        """Every position that can be reached, `start` included."""
        return list(explore(self._playable, self.position(start), len))

    def best_score(self, start: Any, score: Callable[[AnyPosition], Score]) -> Score:
        """The score of the final position when player 1 plays to raise it and player 2 to lower it."""

        def by_mover(options: list[tuple[Score, Score]]) -> tuple[Score, Score]:
            return max(second for _, second in options), min(first for first, _ in options)

        return self._scored(start, lambda final: (score(final), score(final)), by_mover)[0]

    def mean_score(self, start: Any, score: Callable[[AnyPosition], Score]) -> Fraction:
        """The expected score of the final position when each move is equally likely."""
        return self._scored(start, lambda final: Fraction(score(final)), lambda all_: Fraction(sum(all_), len(all_)))

    @spec_functions_run()
    def _scored(self, start: Any, final: Callable[[AnyPosition], Label], rule: Callable[[list[Label]], Label]) -> Label:
        labels: dict[AnyPosition, Label] = {}
        for position in self.positions(start):  # the solver lists each after all those it leads to
            options = [labels[option] for option in self._playable.successors(position)]
            labels[position] = rule(options) if options else final(position)
        return labels[position]

    def _check(self, part: Grounds, claim: str | None) -> Check:
        if isinstance(part, Check) and part.about is not None and not self._playable.is_the_same_as(part.about):
            raise SpecError(
                f"this check is about another game than {self.name!r}: give it that game, or state it on a plain Spec"
            )
        return super()._check(part, claim)


def _by_shortcut(shortcut: Shortcut, start: Any, position: Callable[[], Any]) -> int | None:
    try:
        if shortcut.for_n and isinstance(start, Integral):
            return shortcut.for_n(integer(start, "n", least=1))
        return shortcut.find(position())
    except TooLarge as refusal:  # it is about the job, and not about a line of the spec
        raise TooLarge(str(refusal)) from None


AnySolvable = Solvable[Any, Any]

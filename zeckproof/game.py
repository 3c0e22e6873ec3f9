"""A game as a spec sees it: its rules, its solvers, its vocabulary and its claims."""

from collections import Counter
from collections.abc import Iterable, Sequence
from operator import index

from zeckproof.checks.findings import Outcome
from zeckproof.checks.replays import replay
from zeckproof.errors import InputError, SpecError, TooLarge
from zeckproof.game_spec import GameSpec
from zeckproof.games.positions import read_position, show_position
from zeckproof.games.rewriting import Move
from zeckproof.games.rules import Position
from zeckproof.games.strategies import Priority, Strategy
from zeckproof.solve import lengths, playing, random_play, winners
from zeckproof.solve.counting import inversions
from zeckproof.solve.distribution import Distribution
from zeckproof.solve.players import teams_of
from zeckproof.solve.winners import Engine, Solution

LONGEST_START = 1_000_000  # terms in a starting position that is written out
GAMES = 10_000  # random games in a sample, unless another number is asked for

Start = int | str | Sequence[int]


class Game(GameSpec):
    """Rules on the terms of a recurrence.

    Wherever a method takes `start`, that is n, or a tuple of indices, or values as text such as "1 1 2 5".
    """

    _by_counts = False

    def longest_by_counts(self, *, proved_for: str) -> None:
        """Let `longest` search the counting game, if the rules still have the fingerprint `proved_for`.

        That the counting game gives the longest game is a theorem about particular rules. After any edit to the rules
        or the sequence, `game.rewriting.fingerprint` differs and `longest` searches the game itself.
        """
        self._by_counts = proved_for == self.rewriting.fingerprint

    def strategy(self, name: str, *priorities: Priority) -> Strategy:
        """Define a strategy that takes the first available of these kinds of move."""
        if name in self.strategies:
            raise SpecError(f"{self.name} already has a strategy named {name!r}: rename one")
        self.strategies[name] = Strategy(name, self.rewriting, priorities)
        return self.strategies[name]

    def position(self, start: Start) -> Position:
        """The indices of a position, or of the start for n."""
        if isinstance(start, str):
            return read_position(start, self.rewriting)
        if isinstance(start, Iterable):
            if not all(type(k) is int and k >= 1 for k in start):
                raise InputError(f"{start!r} is no position: indices are integers from 1 up")
            return self.rewriting.position(start)
        if (n := index(start)) < 1:
            raise InputError(f"n must be at least 1, not {n}")
        if n > LONGEST_START:
            raise TooLarge(f"n = {n:,} is past {LONGEST_START:,}, the largest start that is written out")
        return self.start(n)

    def show(self, start: Start) -> str:
        """A position in the paper's notation."""
        return show_position(self.position(start), self.rewriting)

    def value(self, start: Start) -> int:
        return self.rewriting.value(self.position(start))

    def moves(self, start: Start) -> list[Move]:
        """Every way to apply a rule. Two of them may reach the same position."""
        return self.rewriting.moves(self.position(start))

    def solve(
        self,
        start: Start,
        *,
        misere: bool = False,
        players: int | None = None,
        teams: Sequence[Sequence[int]] | None = None,
        engine: Engine = "auto",
    ) -> Solution:
        """The winner and the winning moves. Player 1 moves first."""
        return winners.solve(self.rewriting, self.position(start), engine, misere, teams_of(players, teams))

    def winner(
        self,
        start: Start,
        *,
        misere: bool = False,
        players: int | None = None,
        teams: Sequence[Sequence[int]] | None = None,
        engine: Engine = "auto",
    ) -> int | None:
        """The number of the player who can force a win, or None if nobody can."""
        return self.solve(start, misere=misere, players=players, teams=teams, engine=engine).winner

    def grundy(self, start: Start, *, engine: Engine = "auto") -> int:
        return winners.grundy(self.rewriting, self.position(start), engine)

    def shortest(self, start: Start, *, engine: Engine = "auto") -> int:
        """The number of moves in the shortest game."""
        return self._lengths.shortest(self.position(start), engine).moves

    def longest(self, start: Start, *, engine: Engine = "auto") -> int:
        """The number of moves in the longest game."""
        return self._lengths.longest(self.position(start), engine).moves

    @property
    def _lengths(self) -> lengths.Lengths:
        return lengths.Lengths(self.rewriting, self._by_counts, self.strategies.get("short"))

    def _name_of(self, strategy: str | Strategy) -> str:
        if isinstance(strategy, str):
            return strategy
        if self.strategies.get(strategy.name) is not strategy:
            raise SpecError(f"strategy {strategy.name!r} belongs to another game")
        return strategy.name

    def play(self, start: Start, strategy: str | Strategy, *, seed: int = 0) -> list[Move]:
        """A whole game under "long", "short", "best", "random" or one of this game's own strategies."""
        name = self._name_of(strategy)
        return list(playing.play(self.rewriting, self.position(start), name, self.strategies, seed))

    def count_moves(self, start: Start, strategy: str | Strategy, *, seed: int = 0) -> int:
        """`len(self.play(...))`. A strategy that makes every switch first is counted without writing positions out."""
        name = self._name_of(strategy)
        playing.check_name(name, self.strategies)
        if type(start) is int and start >= 1 and self.starts_from_ones:
            counts, switches = Counter({1: start}), 0
            if start > playing.MOST_COUNTED:
                raise TooLarge(f"moves are counted for n up to {playing.MOST_COUNTED:.0e}, not {start:,}")
        else:
            counts, switches = Counter(self.position(start)), inversions(self.position(start))
        if name in self.strategies and (moves := playing.count_moves(self.strategies[name], counts)) is not None:
            return switches + moves
        if counts.total() > playing.LONGEST_PLAYED:
            raise playing.too_long(counts.total())
        return sum(1 for _ in playing.play(self.rewriting, self.position(start), name, self.strategies, seed))

    def random_play(self, start: Start, *, games: int = GAMES, seed: int = 0, exact: bool = False) -> Distribution:
        """The lengths of games in which every legal move is equally likely: a sample, or their exact chances."""
        if exact:
            return random_play.exact(self.rewriting, self.position(start))
        return random_play.sample(self.rewriting, self.position(start), index(games), index(seed))

    def counterexample(self, moves: Sequence[Move], **data: object) -> Outcome:
        """For a claim's function to return: False, as these moves show."""
        return replay(self.rewriting, moves, **data)

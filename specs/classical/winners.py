"""Who wins, and the talk's two games."""

from itertools import pairwise

from zeckproof.prelude import *

from ..knacci.tables import tabulate
from ..knacci.winners import large_games, opening
from .game import game
from .notation import n

# The copies of F1, F2, … after each move, as on the slides.
OPENING = ((10,), (8, 1), (6, 2), (7, 0, 1), (5, 1, 1), (5, 0, 0, 1), (3, 1, 0, 1), (1, 2, 0, 1))
ENDING = ((0, 1, 1, 1), (0, 1, 0, 0, 1))
SAMPLE_GAMES = {9: (*OPENING, *ENDING), 10: (*OPENING, (2, 0, 1, 1), *ENDING)}

NO_WINNER = """A position with two ones and a two has a spare move: 1, 1, 2 becomes 1, 3 in one move, or in two by way
of 2, 2. So two opponents who move one after the other can choose who is to move in the position that results. A
player can force a win from one position in at most one seat, since otherwise two different players could each force a
win. So no player can force a win where two opponents are to move and there is a spare move.

Let p ≥ 4, and let n be large. The first move makes a two, so players 2 and 3 stop every other player. Player 2 or 3
is followed by three opponents. The first of those makes a two, and the next two have a spare move.

The rest is checked by machine, and is not given here: three players, by a search of the first moves, and the n that
leave too few ones, by playing those games out."""


def with_counts(counts: tuple[int, ...]) -> Position:
    return tuple(index for index, copies in enumerate(counts, 1) for _ in range(copies))


def claims(spec: Game) -> None:
    spec.state(
        "second-player-wins",
        "Player 2 wins for every n > 2. If player 1 had a winning strategy, player 2 could steal it.",
        source="the talk, “Winning Strategy”",
        by=eventual_winner(game, 2, from_n=3, plies=opening(c=1)),
    )
    large_games(spec, c=1)

    nobody_wins = spec.no_winner(
        "no-winner-among-many",
        "Among p ≥ 3 players nobody can force a win, for every n ≥ 5.",
        from_n=5,
        source="arXiv:2009.03708",
        sketch=NO_WINNER,
    )
    for players in range(3, 7):
        everyone = range(1, players + 1)
        spec.theorem(
            f"no-winner-among-{players}",
            f"Among {players} players nobody can force a win, for every n ≥ 5.",
            implies(n >= 5, all_of(~spec.logic.forces(ones(n), player, players) for player in everyone)),
            source="arXiv:2009.03708",
        ).by([nobody_wins(a=player, p=players) for player in everyone], depth=0)

    @spec.claim(
        n=range(5, 41), players=range(3, 6), deep={"n": range(5, 61), "players": range(3, 9)}, source="arXiv:2009.03708"
    )
    def no_winner_among_three(n: int, players: int) -> bool:
        """With three players or more, nobody can force a win for n ≥ 5."""
        return game.winner(n, players=players) is None

    @spec.claim(n=range(1, 25), deep=range(1, 61))
    def winners(n: int) -> object:
        """Player 1 wins only at n = 2."""
        winner = game.winner(n)
        return observed((winner == 1) == (n == 2), winner=winner)

    @spec.claim(n=range(1, 25), deep=range(1, 61))
    def lengths(n: int) -> object:
        """From n = 4 on, some games are longer than others."""
        shortest, longest = game.shortest(n), game.longest(n)
        return observed((shortest < longest) == (n >= 4), shortest=shortest, longest=longest)

    tabulate(spec)

    @spec.claim(moves=SAMPLE_GAMES, source="the talk")
    def sample_games(moves: int) -> bool:
        """The talk's two games at n = 10 are legal, are played to the end, and last 9 and 10 moves."""
        positions = list(map(with_counts, SAMPLE_GAMES[moves]))
        legal = all(after in {move.next for move in game.moves(before)} for before, after in pairwise(positions))
        return (
            legal
            and positions[0] == game.position(10)
            and not game.moves(positions[-1])
            and len(positions) == moves + 1
        )

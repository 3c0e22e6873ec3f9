"""Winners and lengths for small n."""

from collections.abc import Mapping
from typing import Any

from zeckproof.prelude import *

from .game import unordered_game
from .winners import favoured

POSITIONS = 2_000_000  # in the largest ordered game whose winner is tabulated

# For (k, c): the n at which player 2 wins such a game.
SECOND_PLAYER_WINS = {
    (3, 1): (1, 8, 17, 21),
    (4, 1): (1, 8, 20, 23),
    (5, 1): (1, 8, 26),
    (2, 2): (1, 2, 31),
    (3, 2): (1, 2, 8, 17, 18, 27, 33, 34, 35),
    (2, 3): (1, 2, 3, 11, 33, 34, 43),
    (3, 3): (1, 2, 3, 11, 33, 43),
}


def small(game: Game, positions: int) -> range:
    """n = 1, 2, … for as long as there are at most so many lists of terms that add up to n."""
    lists = [1]
    while lists[-1] <= positions:
        n = len(lists)
        lists.append(sum(lists[n - game.sequence(index)] for index in game.sequence.indices_up_to(n)))
    return range(1, len(lists) - 1)


def on_lists(game: Game, k: int, c: int) -> None:
    listed = SECOND_PLAYER_WINS.get((k, c))

    def winners(n: int) -> object:
        winner = game.winner(n)
        as_stated = (winner == 2) == (n in listed) if listed else n > c + 1 or (winner == 2) == (n <= c)
        return observed(as_stated, winner=winner)

    solved = small(game, POSITIONS)
    game.state(
        "winners",
        f"Up to n = {solved[-1]}, player 1 wins except at n = {', '.join(map(str, listed))}."
        if listed
        else f"Player 2 wins up to n = {c}, and player 1 at n = {c + 1}. The other winners are tabulated.",
        by=exhaustive(winners, n=solved),
        new=True,
    )

    @game.claim(n=small(game, 50_000), deep=solved, new=True)
    def lengths(n: int) -> object:
        """Order does not lengthen the shortest game, and the LGS lasts no longer than the longest."""
        shortest, longest, lgs = game.shortest(n), game.longest(n), len(game.play(n, "long"))
        holds = unordered_game(k, c).shortest(n) == shortest <= lgs <= longest
        return observed(holds, shortest=shortest, longest=longest, lgs=lgs)

    tabulate(game)


def on_multisets(game: Game, c: int) -> None:
    large = (c + 1) ** 3 + c + 1

    def winners(n: int) -> object:
        winner = game.winner(n)
        return observed(winner == (2 if n <= c else favoured(c)) or c < n < large, winner=winner)

    game.state(
        "winners",
        f"Player 2 wins up to n = {c}, and player {favoured(c)} from n = (c + 1)³ + c + 1 = {large} on.",
        by=exhaustive(winners, n=range(1, min(max(25, large + 3), 151)), deep=range(1, min(large + 51, 501))),
    )

    @game.claim(n=range(1, 25), deep=range(1, 61))
    def lengths(n: int) -> object:
        """No game lasts 2n moves."""
        longest = game.longest(n)
        return observed(longest < 2 * n, shortest=game.shortest(n), longest=longest)

    tabulate(game)


def tabulate(game: Spec) -> None:
    @game.table("winners", "lengths")
    def winners_and_lengths(winners: Mapping[str, Any], lengths: Mapping[str, Any]) -> list[dict[str, Any]]:
        """The winner, and the number of moves in the shortest and the longest game."""
        won, lasted = (claim["evidence"][0]["data"]["rows"] for claim in (winners, lengths))
        return [winner | moves for winner, moves in zip(won, lasted, strict=False)]

"""The table of winners and lengths that every variant has."""

from collections.abc import Callable

from zeckproof.prelude import *

from ..knacci.tables import tabulate


def small_games(
    game: Game | Turns, largest: int, words: str, second_wins: Callable[[int], bool], vary_from: int
) -> None:
    """For n up to `largest`. `words` says what `second_wins` does."""

    def winners(n: int) -> object:
        winner = game.winner(n)
        return observed((winner == 2) == second_wins(n), winner=winner)

    def lengths(n: int) -> object:
        shortest, longest = game.lengths(n)
        return observed((shortest < longest) == (n >= vary_from), shortest=shortest, longest=longest)

    sizes = range(1, largest + 1)
    game.state("winners", f"Up to n = {largest}, {words}.", by=exhaustive(winners, n=sizes))
    varied = f"Up to n = {largest}, some games are longer than others exactly when n ≥ {vary_from}."
    game.state("lengths", varied, by=exhaustive(lengths, n=sizes))
    tabulate(game)


def only_at(*sizes: int) -> tuple[str, Callable[[int], bool]]:
    return f"player 2 wins exactly at n = {', '.join(map(str, sizes))}", lambda n: n in sizes

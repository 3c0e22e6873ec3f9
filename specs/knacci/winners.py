"""The two theorems of arXiv:2211.14973 on who wins a large unordered game."""

from zeckproof.prelude import *


def favoured(c: int) -> int:
    """The player who wins all large games."""
    return 2 if c % 2 else 1


def opening(c: int) -> int:
    """The plies that the stealing argument unfolds: 6, 11 and 18 for c = 1, 2 and 3."""
    return (c + 1) ** 2 + 2


def large_games(game: Game, c: int) -> None:
    game.state(
        "eventual-winner",
        f"Player {favoured(c)} wins for all large n, c being {'odd' if c % 2 else 'even'}.",
        source="arXiv:2211.14973",
        by=eventual_winner(game, favoured(c), plies=opening(c)),
    )


def many_players(game: Game, c: int) -> None:
    def nobody_wins(n: int, players: int) -> bool:
        return game.winner(n, players=players) is None

    least = 3 * c**2 + 6 * c + 3
    game.state(
        "no-winner-among-many",
        f"With c + 2 = {c + 2} players or more, nobody can force a win once n ≥ 3c² + 6c + 3 = {least}.",
        source="arXiv:2211.14973",
        by=exhaustive(
            nobody_wins,
            n=range(least, least + 11),
            players=range(c + 2, c + 5),
            deep={"n": range(least, least + 31), "players": range(c + 2, c + 8)},
        ),
    )

"""Games end at the greedy decomposition, and the longest has Θ(n²) moves, as for Fibonacci numbers."""

from zeckproof.prelude import *

from ..knacci.decomposition import final_position
from ..knacci.notation import n
from ..knacci.tables import small, tabulate
from ..knacci.termination import lists_terminate, longest_game_bound
from .game import new_game
from .proofs import prove_bounds, prove_long_game

SECOND_PLAYER_WINS = (1, 9, 17, 19, 28)


def can_last_in(game: Game) -> Function:
    @define
    def can_last(P: List, m: Int, *, G: Lists) -> Bool:
        """Some finished game from P has at least m moves."""
        return game.logic.finishes(P, G) & (length(G) >= m)

    return can_last


def build() -> Game:
    game = new_game()
    can_last = can_last_in(game)
    prove_bounds(lists_terminate(game), longest_game_bound(game), game)
    final_position(game).by(game.automatic("final-position"))
    long_game = game.theorem(
        "long-game",
        "Some finished game from n ones has at least ⌊n²/4⌋ moves.",
        implies(n >= 1, can_last(ones(n), n * n // 4)),
        new=True,
        latex=r"M(n) \geq \lfloor n^2/4 \rfloor",
    )
    prove_long_game(long_game, game, can_last)

    def winners(n: int) -> object:
        winner = game.winner(n)
        return observed((winner == 2) == (n in SECOND_PLAYER_WINS), winner=winner)

    solved = small(game, 2_000_000)
    game.state(
        "winners",
        f"Up to n = {solved[-1]}, player 1 wins except at n = {', '.join(map(str, SECOND_PLAYER_WINS))}.",
        by=exhaustive(winners, n=solved),
        new=True,
    )

    @game.claim(n=small(game, 50_000), deep=solved, new=True)
    def lengths(n: int) -> object:
        """Order does not lengthen the shortest game, and the longest lies between ⌊n²/4⌋ and n(n − 1)/2."""
        shortest, longest = game.shortest(n), game.longest(n)
        holds = shortest == load_game("non-constant").shortest(n) and n * n // 4 <= longest <= n * (n - 1) // 2
        return observed(holds, shortest=shortest, longest=longest)

    tabulate(game)
    return game

"""What becomes of Lemma 1.9 and Conjecture 1.7 in the ordered game on 1, 2, 4, 7, 13, …"""

from collections import Counter

from zeckproof.prelude import *


def in_a_state(position: Position) -> bool:
    """Whether the position is in one of the four states of Lemma 1.9."""
    c = Counter(position)
    repeated = [index for index in c if index >= 3 and c[index] > 1]
    return len(repeated) <= 1 and all(
        c[index] == 2 and not any(c[below] for below in (index - 1, index - 2) if below >= 3) for index in repeated
    )


def long_games(game: Game) -> None:
    @game.claim(n=range(1, 41), deep=range(1, 121), source="Lemma 1.9, carried over", new=True)
    def one_repetition(n: int) -> object:
        """Lemma 1.9 holds as it stands. In every position of an LGS game, either no index from 3 up repeats, or
        exactly one does, and it occurs twice. Then it is 3; or it is 4, and 3 is absent; or it is j ≥ 5, and j − 1
        and j − 2 are absent."""
        moves = game.play(n, "long")
        for made, move in enumerate(moves, 1):
            if not in_a_state(move.next):
                return game.counterexample(moves[:made])
        return True

    def longest_game(position: Position) -> list[Move]:
        move = max(game.moves(position), key=lambda move: game.longest(move.next), default=None)
        return [move, *longest_game(move.next)] if move else []

    @game.claim(n=range(1, 9), source="Conjecture 1.7, carried over", expect="refuted", new=True)
    def lgs_is_longest(n: int) -> object:
        """The LGS lasts M(n) moves. For tribonacci this is false, first at n = 6."""
        lgs, longest = game.play(n, "long"), longest_game(game.position(n))
        if len(lgs) == len(longest):
            return True
        slip = next(k for k, move in enumerate(lgs) if game.longest(move.next) < len(longest) - k - 1)
        marks = {slip + 1: f"the LGS would go to {lgs[slip].next} instead, and end sooner"}
        better = lgs[:slip] + longest_game(lgs[slip].position)
        return game.counterexample(better, lgs=len(lgs), longest=len(longest), marks=marks)

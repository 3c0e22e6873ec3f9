"""The empty-board game (arXiv:2409.10981). The players place terms, each a 1 or an F(m − 1), until their value is n.
Then they play the black-hole game.

A position lists the value still to place, then the copies of F1, …, F(m − 1). A turn chooses the number of a step.
"""

from collections import Counter
from collections.abc import Callable
from functools import cache, partial

from zeckproof.prelude import *

from . import black_hole
from .black_hole import F
from .sources import cite
from .tables import small_games

(P,), (G,), (n, k, a, c) = variables("P", LIST), variables("G", LISTS), variables("n k a c", INT)


class Board:
    """The rules for one m, and what is said of them. Index 0 stands for a unit that is still to place."""

    def __init__(self, m: int) -> None:
        moves = [move for rule in black_hole.rules(m) for move in rule.windows(range(1, m))]
        self.steps = steps = [(Counter({0: F(index)}), Counter([index])) for index in (1, m - 1)]
        steps += [(Counter(move.left), Counter(move.right)) for move in moves]

        @define
        def legal(P: List, k: Int) -> Bool:
            """P holds what step k takes. Steps 0 and 1 place a term, and the rest wait until none is left to place."""
            holds = (all_of(head(tail(P, x)) >= takes[x] for x in range(m)) for takes, _ in steps)
            return ((k < 2) | (head(P) == 0)) & any_of((k == step) & enough for step, enough in enumerate(holds))

        @define
        def after(P: List, k: Int) -> List:
            later = P
            for step, (takes, gives) in enumerate(steps):
                later = if_(k == step, [head(tail(P, x)) + (gives[x] - takes[x]) for x in range(m)], later)
            return later

        @define
        def size(P: List) -> Int:
            """A unit to place weighs 4, index 1 weighs 3, index 2 weighs 5, and a larger index i weighs 2i."""
            return sum((w * head(tail(P, x)) for x, w in enumerate([4, 3, 5, *range(6, 2 * m, 2)])), lift(0))

        def read(text: str) -> Position:
            if len(words := text.strip(" ()[]").replace(",", " ").split()) != m or not all(map(str.isdecimal, words)):
                raise ZeckproofError(f"give {m} numbers: the value to place, then the copies of F1 to F{m - 1}")
            return tuple(map(int, words))

        self.legal, self.after, self.size, zeros = legal, after, size, (0,) * (m - 1)
        choices = [(step,) for step in range(len(steps))]
        self.new_game = partial(
            Turns,
            legal,
            after,
            start=lambda n: (n, *zeros),
            among=lambda P: choices,
            read=read,
            name=f"empty-board:m={m}",
        )
        game = self.new_game()
        falls = (size(after(P, k)) >= 0) & (size(after(P, k)) < size(P))
        self.shrinks = lemma("a move lowers the size", implies(legal(P, k), falls))
        self.wins = game.winning(size, self.shrinks)
        bounded = lemma("no game outlasts the size", implies((size(P) >= 0) & game.plays(P, G), length(G) <= size(P)))
        bounded.by(self.shrinks(k=head(head(G))), induct=G, opaque=[legal, after, size])
        self.ends = lemma(
            "no game is longer than 4n", implies((n >= 1) & game.plays([n, *zeros], G), length(G) <= 4 * n)
        )
        self.ends.by(bounded(P=[n, *zeros]), opaque=[game.plays])


board = cache(Board)
modulo_nine = lemma(
    "the winner modulo 9", implies(n >= 1, ~board(3).wins([n, 0, 0]) == any_of(n % 9 == r for r in (0, 4, 5, 7)))
)
WINNERS: dict[int, tuple[str, Callable[[int], bool]]] = {
    3: ("player 2 wins exactly when n mod 9 is 0, 4, 5 or 7", lambda n: n % 9 in (0, 4, 5, 7)),
    4: (
        "player 2 wins exactly when n mod 16 is 0, 2, 4, 6, 9, 11 or 13, except that player 1 wins 2 and 32, and "
        "player 2 wins 17 and 47",
        lambda n: (n % 16 in (0, 2, 4, 6, 9, 11, 13)) != (n in (2, 17, 32, 47)),
    ),
}


def by_the_table(n: int) -> bool:
    """For m = 4: whether player 2 wins. The placings are searched, and what follows is read off the proved table."""
    table = black_hole.table_for_three(a, lift(0), c)
    lost = {n: [evaluate(table, {a: n - 3 * threes, c: threes}) for threes in range(n // 3 + 1)]}
    for placed in reversed(range(n)):  # by the value placed, and then by the threes among it
        one, three = lost[placed + 1], lost.get(placed + 3)
        lost[placed] = [not (one[t] or (three and three[t + 1])) for t in range(placed // 3 + 1)]
    return bool(lost[0][0])


def new_game(m: int) -> Turns:
    return board(m).new_game()


def build(m: int) -> Spec:
    spec = new_game(m)
    source = cite(spec, "arXiv:2409.10981", "The rules are partly recalled.")
    spec.title = f"The empty-board game, with the hole at F{m}"
    spec.state("terminates", "No game on n has more than 4n turns.", by=board(m).ends)
    if m in WINNERS:
        words, second_wins = WINNERS[m]
        if m == 3:
            spec.state("winner", f"For every n, {words}.", by=modulo_nine, source=source)
        else:
            by = exhaustive(lambda n: by_the_table(n) == second_wins(n), n=range(1, 201))
            spec.state(
                "winner", f"Up to n = 200, {words}.", by=by, depends_on="black-hole:m=4/losing-positions", source=source
            )
        small_games(spec, 18, words, second_wins, vary_from=m - 1)
    return spec

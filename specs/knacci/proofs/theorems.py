"""From single moves to whole games, and so to the theorems for every k and c."""

from zeckproof.prelude import *

from .. import general
from ..notation import G, P, n
from ..theorems import Theorems
from . import ending, long_games, no_winner, parity
from . import sequence as seq
from .moves import f, f_at_least, f_of_ones, improves, plays
from .sequence import fact, value

_last = end(P, G)
_games = fact(
    "a game keeps the value, and lowers f by its length",
    plays(P, G),
    (value(_last) == value(P)) & implies(valid(P), valid(_last)) & (f(_last, 0) + length(G) <= f(P, 0)),
).by_induction_on_the_game(improves(Q=head(G), a=0), unfold(plays(P, G), _last, length(G)), depth=0)
_n_ones = fact("n ones are worth n", n >= 0, value(ones(n)) == n).by(
    unfold(ones(n), value(ones(n))), seq.first_term(), induct=n, depth=0
)
_alone = lemma("one term has no move", ~general.can_move([2], 2, 1)).by(
    unfold(general.can_move([2], 2, 1)), general.stairs(2, 2, 1)
)


def prove(theorems: Theorems) -> None:
    theorems.conserve_value.by(improves(a=0), depth=0)
    theorems.monovariant.by(_games(), f_at_least(P=_last, a=0), depth=0)
    theorems.terminate.by(theorems.monovariant(P=ones(n)), f_of_ones(a=0), _n_ones(), depth=0)
    theorems.end_greedy.by(_games(), ending.is_greedy(P=_last), ending.ascends(P=_last), depth=0)
    theorems.have_long_games.by(
        long_games.lasts(B=[]), unfold(valid([])), append_nothing(A=ones(n)), long_games.quadratic(), depth=0
    )
    theorems.no_winner.by(no_winner.nobody_wins, depth=0)
    theorems.eventual_winner.by(parity.winner, depth=0)

    # That the premises can be met.
    theorems.conserve_value.example(k=3, c=2, P=[1, 4, 4, 4], Q=[1, 1, 1, 5])
    theorems.monovariant.example(k=3, c=2, P=[4, 4, 4], G=[[1, 1, 5]])
    theorems.terminate.example(k=3, c=2, n=4, G=[[2, 1], [1, 2]])
    theorems.end_greedy.example(_alone(), k=2, c=1, P=[1, 1], G=[[2]])
    theorems.have_long_games.example(k=3, c=2, n=10)
    theorems.no_winner.example(k=3, c=2, n=13, p=3, a=1)
    theorems.eventual_winner.example(k=3, c=2, n=30)

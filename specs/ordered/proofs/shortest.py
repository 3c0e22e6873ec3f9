from zeckproof.prelude import *

from ..decomposition import Z, games_end_there, spaced, zeckendorf
from ..game import GREEDY
from ..notation import G, P, Q, can_move, logic, move, n, plays, value
from ..shortest import from_any_position, greedily, greedy_attains, greedy_game, merge_shortens, none_is_shorter
from .decomposition import first_terms, stuck_when_spaced

games_from_ones_end = lemma(
    "a finished game from n ones ends at the decomposition of n",
    implies((n >= 1) & logic.finishes(ones(n), G), end(ones(n), G) == zeckendorf(n)),
).follows_from(games_end_there(P=ones(n)), of_copies(value)(), first_terms(), valid_copies(x=1))

_one_at_most = lemma("a move removes at most one term", implies(move(P, Q), length(Q) >= length(P) - 1)).by(
    induct=P, cases=[{P: tail(P), Q: tail(Q)}]
)
_terms_removed = lemma(
    "a game removes no more terms than it has moves", implies(plays(P, G), length(G) >= length(P) - length(end(P, G)))
).by_induction_on_the_game(_one_at_most(Q=head(G)), opaque=[move])
none_is_shorter.follows_from(_terms_removed(P=ones(n)), games_from_ones_end(), length_copies(x=1), definition(Z)())
from_any_position.follows_from(_terms_removed(), games_end_there(), unfold(Z(value(P))))

(_priority,) = GREEDY.priorities
merging = logic.only(_priority)
_as_merging = [definition(greedily.move)(), definition(greedily.can_move)()]

_merge_shortens = lemma("a merge removes one term", implies(merging.move(P, Q), length(Q) == length(P) - 1)).by(
    induct=P, cases=[{P: tail(P), Q: tail(Q)}], opaque=[merging.can_move]
)
merge_shortens.by(_merge_shortens(), _as_merging)


@define
def carrying(P: List) -> Bool:
    """Some ones, then spaced terms, of which the first two may be consecutive: a carry on its way up."""
    return spaced(P) | ((head(P) == 1) & carrying(tail(P))) | ((head(P) + 1 == head(tail(P))) & spaced(tail(P)))


_ones_carry = lemma("n ones have the greedy shape", carrying(ones(n))).by(induct=n)
_stuck = lemma(
    "in the greedy shape only a spaced position has no merge",
    implies(valid(P) & carrying(P), ~merging.can_move(P) == spaced(P)),
).by(induct=P)
_keeps_shape = lemma(
    "the rightmost merge keeps the greedy shape", implies(valid(P) & carrying(P) & merging.move(P, Q), carrying(Q))
).by(
    [_stuck(P=tail(P)), merging.moved(P=tail(P), Q=tail(Q))],
    induct=P,
    cases=[{P: tail(P), Q: tail(Q)}],
    opaque=[merging.can_move],
)

_next, _game = greedily.next(P), greedy_game(P)
_greedy_step = lemma(
    "a greedy move is legal and keeps the shape",
    implies(valid(P) & carrying(P) & greedily.move(P, Q), move(P, Q) & valid(Q) & carrying(Q)),
).by(_keeps_shape(), _as_merging, logic.is_legal(GREEDY)(), logic.conserves())
_greedy_finishes = lemma(
    "the greedy game finishes, and removes a term with each move",
    implies(valid(P) & carrying(P), logic.finishes(P, _game) & (length(_game) == length(P) - length(end(P, _game)))),
).by(
    [greedily.has_move(), _greedy_step(Q=_next), merge_shortens(Q=_next), length_nonnegative(A=_next)],
    [_as_merging, _stuck(), stuck_when_spaced()],
    induct=length(P),
    cases=[{P: _next}],
    opaque=[move, can_move, valid, spaced, carrying, greedily.next, greedily.move, merging.move, merging.can_move],
)
greedy_attains.follows_from(
    [_greedy_finishes(P=ones(n)), games_from_ones_end(G=greedy_game(ones(n)))],
    [_ones_carry(), valid_copies(x=1), length_copies(x=1), definition(Z)()],
)

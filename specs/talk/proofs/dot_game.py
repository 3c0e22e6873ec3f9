"""Strategy stealing. Take the far corner: if that loses to some reply, the reply could have been the first move."""

from zeckproof.prelude import *

from ..dot_game import P, after, dots, fewer_dots, first_player_wins, i, j, legal, m, n, rules, wins

can_move = rules.can_move
a, b = variables("a b", INT)

never_more = lemma(
    "colouring adds no dot", implies(j >= 0, (dots(after(P, i, j)) >= 0) & (dots(after(P, i, j)) <= dots(P)))
).by(induct=P)
fewer_dots.by(never_more, induct=P)

board = copies(m, n)
on_board = lemma("the dots of a rectangle", legal(board, i, j) == ((i >= 0) & (i < m) & (j >= 0) & (j < n)))
on_board.by(induct=m, cases=[{m: m - 1, i: i - 1}])
still_there = lemma(
    "the dots that a move leaves", legal(after(P, a, b), i, j) == (legal(P, i, j) & ((i < a) | (j < b)))
).by(induct=P, cases=[{P: tail(P), i: i - 1, a: a - 1}])
swallows = lemma(
    "a move covers any beyond it", implies((i <= a) & (j <= b), after(after(P, a, b), i, j) == after(P, i, j))
).by(induct=P, cases=[{P: tail(P), i: i - 1, a: a - 1}])

nibbled = after(board, m - 1, n - 1)
left = lemma(
    "the dots without the far corner",
    legal(nibbled, i, j) == ((i >= 0) & (i < m) & (j >= 0) & (j < n) & ((i < m - 1) | (j < n - 1))),
).by(still_there(P=board, a=m - 1, b=n - 1), on_board())

_i, _j = (witness(nibbled) for witness in wins.witnesses)
steals = lemma("player 1 steals the reply", implies((m >= 1) & (n >= 1) & (m + n > 2), wins(board))).by(
    [witnessed(wins)(P=board, i=m - 1, j=n - 1), on_board(i=m - 1, j=n - 1)],
    [witnessed(can_move)(P=nibbled, i=0, j=0), left(i=0, j=0), definition(wins)(P=nibbled), left(i=_i, j=_j)],
    [swallows(P=board, a=m - 1, b=n - 1, i=_i, j=_j), witnessed(wins)(P=board, i=_i, j=_j), on_board(i=_i, j=_j)],
)

_u, _v = (witness(nibbled) for witness in can_move.witnesses)
single_dot = lemma("a single dot loses", implies((m == 1) & (n == 1), ~wins(board))).by(
    [definition(wins)(P=board), witnessed(can_move)(P=board, i=0, j=0), on_board(i=0, j=0)],
    on_board(i=wins.witnesses[0](board), j=wins.witnesses[1](board)),
    [definition(wins)(P=nibbled), definition(can_move)(P=nibbled), left(i=_u, j=_v)],
)
first_player_wins.by(steals(), single_dot())

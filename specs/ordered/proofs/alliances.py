"""A scattered team loses: three ones in a row outlast the moves before two opponents have their turns."""

from zeckproof.prelude import *

from ..notation import A, B, P, Q, T, g, logic, move, n, p

(s,) = variables("s", INT)  # the player to move


def _begins_with_three(P: Term) -> Term:
    return all_of(~empty(tail(P, place)) & (head(tail(P, place)) == 1) for place in range(3))


@define
def triples(P: List) -> Int:
    """At how many places three ones stand in a row."""
    return if_(empty(P), 0, if_(_begins_with_three(P), 1, 0) + triples(tail(P)))


@define
def before_them(P: List) -> List:
    """What stands left of the first three ones in a row."""
    return if_(empty(P) | _begins_with_three(P), [], cons(head(P), before_them(tail(P))))


@define
def after_them(P: List) -> List:
    return if_(empty(P), [], if_(_begins_with_three(P), tail(P, 3), after_them(tail(P))))


def _with(*indices: int) -> Term:
    """P with these in place of its first three ones in a row."""
    return append(before_them(P), cons(*indices, after_them(P)))


_cut = lemma("three ones can be cut out", implies(triples(P) >= 1, P == _with(1, 1, 1))).by(induct=P)
_across = if_(empty(A), 0, if_(empty(tail(A)), 1, 2))
_apart = triples(A) + triples(B)
_joined = lemma(
    "the triples of two lists", (triples(append(A, B)) >= _apart) & (triples(append(A, B)) <= _apart + _across)
).by(induct=A)
_spoils_four = lemma("a move spoils at most four triples", implies(move(P, Q), triples(Q) >= triples(P) - 4))
_spoils_four.follows_from(logic.each_rule(_joined, only_mentioned=True))
_at_the_start = lemma("the triples of n ones", triples(ones(n)) >= n - 2).by(induct=n)

_three, _slowly, _quickly = (append(A, cons(*indices, B)) for indices in ((1, 1, 1), (2, 1), (1, 2)))
_spare = lemma(
    "three ones hold a spare move", move(_three, _slowly) & move(_slowly, _quickly) & move(_three, _quickly)
).by(
    logic.apply("merge ones", cons(1, 1, 1, B), behind=A),
    logic.apply("switch", cons(2, 1, B), behind=A, i=2, j=1),
    logic.apply("merge ones", cons(1, 1, B), behind=append(A, [1])),
    append_associates(B=[1], C=cons(1, 1, B)),
    append_associates(B=[1], C=cons(2, B)),
    opaque=[move],
    depth=1,
)


def prove_scattered(theorem: Lemma, spec: Game, two_opponents: Term) -> None:
    teams = spec.logic.teams
    later = teams.option(T, s, p)
    outlasts = lemma(
        "enough triples stop a scattered team",
        implies(
            valid(P) & ~has_neighbours(T, p) & two_opponents & (s >= 1) & (s <= g) & (triples(P) > 4 * (g - s)),
            ~spec.logic.forces(P, T, p, to_move=s),
        ),
    ).by(
        [_cut(), _spare(A=before_them(P), B=after_them(P)), teams.spare_move(Q=_with(2, 1), R=_with(1, 2))],
        [logic.all.moved(Q=_with(1, 2)), teams.keeps_the_win(), _spoils_four(Q=later), unfold(next_player(s, p))],
        induct=g - s,
        cases=[{P: later, s: s + 1}],
        depth=0,
    )
    theorem.follows_from(outlasts(P=ones(n), s=1), _at_the_start(), valid_copies(x=1))
    theorem.example(T=[1, 3], p=5, g=4, n=15)

"""The rule objects, as played and as reasoned about, against a literal copy of the paper."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from paper import five_moves, long_game_moves
from zeckproof.specs.ordered import termination
from zeckproof.specs.ordered.game import LGS, game, i, j, split
from zeckproof.specs.ordered.notation import A, B, G, P, Q, f, lgs, logic, move, n, plays, value
from zeckproof.specs.ordered.proofs import termination as _proofs  # noqa: F401

from zeckproof.logic import NotProved, cons, evaluate, implies, length, ones, valid

pytestmark = pytest.mark.slow

SMALL = [p for size in range(5) for p in product(range(1, 5), repeat=size)]


def played(moves):
    return sorted((m.rule.name, m.place, m.next) for m in moves)


def test_the_rules_play_the_papers_five_moves():
    fired = Counter()
    index = st.integers(1, 4) | st.integers(1, 10**12)
    near = st.builds(lambda a, d: [a, max(1, a + d)], index, st.integers(-1, 2))

    @seed(1)
    @settings(max_examples=300, deadline=None, database=None)
    @given(st.lists(index, max_size=4), near, st.lists(index, max_size=4))
    def agree(before, pair, after):
        position = (*before, *pair, *after)
        assert played(game.moves(position)) == sorted(five_moves(position))
        assert played(LGS.moves(position)) == sorted(long_game_moves(position))
        fired.update(m.rule.name for m in game.moves(position))

    agree()
    assert set(fired) == {rule.name for rule in game.rules}


@pytest.mark.parametrize(("play", "literal"), [(logic.all, five_moves), (lgs, long_game_moves)], ids=["all", "LGS"])
def test_proofs_speak_of_the_papers_moves(play, literal):
    for position in SMALL:
        expected = {after for _, _, after in literal(position)}
        wrong = {after for _, _, after in five_moves(position)} | {
            position,
            position[1:],
            position[::-1],
            (1, *position),
        }
        assert {q for q in expected | wrong if evaluate(play.move(position, q))} == expected
        assert evaluate(play.can_move(position)) == bool(expected)
        assert not expected or evaluate(play.next(position)) in expected


def test_f_is_the_papers_monovariant():
    assert evaluate(f([1, 2, 4])) == 3 * 1 + 2 * 2 + 1 * 5


@pytest.mark.parametrize(
    ("theorem", "false"),
    [
        (termination.f_decreases, implies(valid(P) & move(P, Q), f(Q) <= f(P) - 2)),
        (termination.terminates, implies(valid(P) & plays(P, G), length(G) < f(P) - value(P))),
        (termination.longest_game_bound, implies((n >= 1) & plays(ones(n), G), 2 * length(G) < n * (n - 1))),
        (termination.exact_drops[2], implies(valid(A) & split.condition, f(cons(i, i, B)) == f(cons(j, B)))),
    ],
    ids=["drop", "terminates", "bound", "exact drop"],
)
def test_a_false_variant_does_not_prove(theorem, false):
    assert theorem.variant(theorem.statement).theorem().statement is theorem.statement
    with pytest.raises(NotProved):
        theorem.variant(false).theorem()

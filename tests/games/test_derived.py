"""The derived rules make the moves that their names say, for any game."""

from itertools import combinations_with_replacement

import pytest

from zeckproof import (
    Game,
    ZeckproofError,
    accelerated_rules,
    black_hole_rules,
    indices,
    load_game,
    reversed_rules,
    rule,
)

i, j, m = indices("i j m")
POSITIONS = [p for size in range(6) for p in combinations_with_replacement(range(1, 6), size)]


def successors(game, rules):
    return Game("derived", game.sequence, ordered=game.ordered, rules=rules).rewriting.successors


@pytest.mark.parametrize("name", ["classical", "ordered:k=3", "accelerated", "non-constant"])
def test_reversed_rules_undo_each_move_and_make_no_other(name):
    game = load_game(name)
    forwards, backwards = game.rewriting.successors, successors(game, reversed_rules(game.rules))
    for position in POSITIONS:
        assert all(position in backwards(after) for after in forwards(position))
        assert all(position in forwards(before) for before in backwards(position))


@pytest.mark.parametrize("hole", [3, 4, 6])
@pytest.mark.parametrize("name", ["classical", "ordered", "classical:k=3", "accelerated", "non-constant", "quilt"])
def test_a_black_hole_swallows_what_lands_in_it(name, hole):
    game = load_game(name)
    holed = successors(game, black_hole_rules(game.rules, hole))
    for position in (p for q in POSITIONS for p in {q, game.position(q[::-1])} if max(q, default=0) < hole):
        left = {tuple(index for index in after if index < hole) for after in game.rewriting.successors(position)}
        assert set(holed(position)) == left


@pytest.mark.parametrize("name", ["classical", "classical:k=2,c=2"])
def test_an_accelerated_move_takes_all_its_terms_at_once(name):
    game = load_game(name)
    faster = successors(game, accelerated_rules(game.rules))
    windows = [window for r in game.rules for window in r.windows(range(1, 6))]
    for position in [*POSITIONS, (1,) * 6 + (2,) * 6 + (3,) * 7]:
        expected = set()
        for _, left, right in windows:
            for times in range(1, 1 + min(position.count(x) // left.count(x) for x in left)):
                rest = [x for x in set(position) for _ in range(position.count(x) - times * left.count(x))]
                expected.add(tuple(sorted([*rest, *right * times])))
        assert set(faster(position)) == expected


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: reversed_rules(load_game("quilt").rules), "as a last resort"),
        (lambda: reversed_rules([rule("r", (i, j), to=(i + 1,))]), "does not tell what it took"),
        (lambda: reversed_rules(load_game("classical")), "such as game.rules"),
        (lambda: accelerated_rules(load_game("accelerated").rules), "repeats a term already"),
        (lambda: black_hole_rules(load_game("classical").rules, 1), "at least 2"),
        (lambda: black_hole_rules([rule("r", (1,) * m, to=(m,), when=m > 1)], 4), "makes an index of its count"),
    ],
)
def test_what_cannot_be_derived_is_refused(make, words):
    with pytest.raises(ZeckproofError, match=words):
        make()

"""The reference solver against values from separate programs. Position counts agree with OEIS A076739."""

import pytest
from variants import F, fibonacci, i, j

from zeckproof import Game, ZeckproofError, rule
from zeckproof.solve import memory

ORDERED, CLASSICAL = fibonacci(), fibonacci(ordered=False)
REFERENCE = {"engine": "reference"}


def test_the_ordered_game():
    found = [ORDERED.solve(n, **REFERENCE) for n in range(1, 15)]
    assert [s.winner for s in found] == [2] + [1] * 13
    assert [s.positions for s in found] == [1, 2, 4, 7, 14, 26, 49, 94, 177, 336, 637, 1206, 2288, 4335]
    assert [s.losing_positions for s in found] == [1, 1, 2, 2, 5, 8, 15, 29, 51, 91, 163, 305, 553, 1019]
    assert [ORDERED.grundy(n, **REFERENCE) for n in range(1, 13)] == [0, 1, 2, 1, 4, 4, 5, 4, 6, 3, 6, 2]
    assert [ORDERED.shortest(n, **REFERENCE) for n in range(1, 13)] == [0, 1, 2, 2, 4, 4, 5, 7, 7, 8, 9, 9]
    assert [ORDERED.longest(n, **REFERENCE) for n in range(1, 13)] == [0, 1, 3, 5, 9, 13, 18, 25, 31, 39, 48, 57]
    assert ORDERED.winner(18, **REFERENCE) == 2


def test_the_classical_game():
    assert [CLASSICAL.winner(n) for n in range(1, 25)] == [2, 1] + [2] * 22
    assert [CLASSICAL.longest(n) for n in range(1, 16)] == [0, 1, 2, 3, 5, 6, 8, 10, 11, 13, 15, 17, 20, 21, 23]


def test_from_a_position():
    found = ORDERED.solve("2 1", **REFERENCE)
    assert (found.winner, found.positions, found.winning_moves) == (2, 3, ())
    assert ORDERED.solve((1, 2), **REFERENCE).winning_moves == ((3,),)
    assert ORDERED.winner((300, 200), **REFERENCE) == 1


def can_force(game, position, seat, team, players, misere):
    """The definition, with no table."""
    options = game.rewriting.successors(position)
    if not options:
        return (seat if misere else (seat - 2) % players + 1) in team
    outcomes = (can_force(game, p, seat % players + 1, team, players, misere) for p in options)
    return any(outcomes) if seat in team else all(outcomes)


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("teams", [[[1], [2]], [[1], [2], [3]], [[1, 2], [3]], [[1, 3], [2, 4]], [[2, 3], [1], [4]]])
@pytest.mark.parametrize(("game", "largest"), [(ORDERED, 6), (CLASSICAL, 9)])
def test_misere_players_and_teams(game, largest, teams, misere):
    players = sum(map(len, teams))
    for n in range(1, largest + 1):
        forcing = [tuple(t) for t in teams if can_force(game, (1,) * n, 1, t, players, misere)]
        assert game.solve(n, teams=teams, misere=misere, **REFERENCE).team == (forcing[0] if forcing else None)


def test_two_rules_that_reach_one_position_are_one_move():
    game = fibonacci(rule("again", (1, 1), to=(2,)))
    assert game.solve(2, **REFERENCE).winning_moves == ((2,),)


@pytest.mark.parametrize("engine", ["auto", "reference"])
@pytest.mark.parametrize("n", [4, 30])
@pytest.mark.parametrize(
    ("game", "why"),
    [
        (fibonacci(rule("switch", (i, j), to=(j, i), when=i != j)), "can cycle"),
        (Game("longer", F, rules=[rule("copy", (i,), to=(i, i))]), "grow without end"),
        (Game("higher", F, ordered=False, rules=[rule("up", (i,), to=(i + 1,))]), "grow without end"),
    ],
)
def test_a_game_that_need_not_end_stops_and_says_why(game, why, n, engine):
    with pytest.raises(ZeckproofError, match=why):
        game.winner(n, engine=engine)


def test_a_search_that_does_not_fit_is_refused_with_the_estimate(monkeypatch):
    monkeypatch.setattr(memory, "available", lambda: 10**8)
    with pytest.raises(ZeckproofError, match=r"n = 25 needs about 1\.\d+ GB of memory, and 100 MB is available"):
        ORDERED.winner(25, **REFERENCE)
    assert Game("few", F, rules=[rule("all", (1,) * 50, to=(1, 5, 6, 7, 4, 2))]).winner(50, **REFERENCE) == 1

import pytest

from zeckproof import MoveGame, ZeckproofError
from zeckproof.logic import (
    INT,
    Bool,
    Int,
    List,
    NotProved,
    Real,
    Turns,
    cons,
    define,
    definition,
    evaluate,
    head,
    implies,
    lemma,
    tail,
    variables,
    witnessed,
)
from zeckproof.prover import choices

most, n, k = variables("most n k", INT)


@define
def legal(most: Int, n: Int, k: Int) -> Bool:
    return (k >= 1) & (k <= most) & (k <= n)


@define
def after(n: Int, k: Int) -> Int:
    return n - k


rules = Turns(legal, after)
shrinks = lemma("shrinks", implies(legal(most, n, k), (after(n, k) >= 0) & (after(n, k) < n)))


def losing_heaps(misere, remainder):
    """Taking one or two, the mover loses exactly when n leaves this remainder by 3."""
    wins = rules.winning(lambda most, n: n, shrinks, misere=misere)
    return lemma("losing heaps", implies(n >= 0, ~wins(2, n) == (n % 3 == remainder))).by(
        [definition(wins)(most=2), definition(rules.can_move)(most=2), witnessed(rules.can_move)(most=2, k=1)],
        [witnessed(wins)(most=2, k=taken) for taken in (1, 2)],
        induct=n,
        cases=[{n: n - 2}],
        opaque=[wins, rules.can_move],
        depth=1,
    )


@pytest.mark.parametrize(("misere", "remainder"), [(False, 0), (True, 1)])
def test_what_is_proved_of_wins_is_what_the_solver_finds(misere, remainder):
    losing_heaps(misere, remainder).theorem()
    game = MoveGame(lambda heap: rules.options(2, heap, among=[(k,) for k in range(-1, 5)]))
    assert all((game.winner(heap, misere=misere) == 2) == (heap % 3 == remainder) for heap in range(12))
    with pytest.raises(NotProved):
        losing_heaps(misere, 1 - remainder).theorem()


def test_wins_is_not_defined_for_a_game_that_need_not_end():
    @define
    def may_pass(n: Int, k: Int) -> Bool:
        return (k >= 0) & (k <= n)

    for offered in (shrinks, lemma("false", implies(may_pass(n, k), (after(n, k) >= 0) & (after(n, k) < n)))):
        with pytest.raises(NotProved):
            definition(Turns(may_pass, after).winning(lambda n: n, offered)).theorem()


def test_games_can_be_computed():
    assert evaluate(rules.plays(2, 5, [[2], [1]]))
    assert not evaluate(rules.plays(2, 5, [[2], [3]]))
    assert not evaluate(rules.plays(2, 3, [[2], [2]]))
    assert evaluate(rules.end(5, [[2], [1]])) == 2


def test_mismatched_definitions_are_refused():
    @define
    def swapped(k: Int, n: Int) -> Int:
        return n - k

    @define
    def mixed(n: Int, k: Int, x: Real) -> Int:
        return n

    for wrong, advice in (
        (swapped, "must end with"),
        (mixed, "all Int or all Real"),
        (legal, "a position"),
        (abs, "@define"),
    ):
        with pytest.raises(ZeckproofError, match=advice):
            Turns(legal, wrong)
    with pytest.raises(ZeckproofError, match="give the values"):
        rules.options(5, among=[(1,)])


@define
def within_the_quota(P: List, k: Int) -> Bool:
    return (k >= 1) & (k <= head(P)) & (k <= head(tail(P)))


@define
def with_a_new_quota(P: List, k: Int) -> List:
    return cons(head(P) - k, 2 * k, [])


@define
def up_to_double(n: Int, k: Int) -> Bool:
    return (k >= 1) & (k <= 2 * n)


@define
def up_to_double_the_head(P: List, k: Int) -> Bool:
    return (k >= 1) & (k <= 2 * head(P))


def test_one_proof_bounds_the_choices_of_every_position(monkeypatch):
    monkeypatch.setattr(choices, "_at_one_position", lambda *_: pytest.fail("a proof for one position"))
    fibonacci_nim = Turns(within_the_quota, with_a_new_quota, start=lambda n: (n, n - 1))
    assert [heap for heap in range(2, 22) if fibonacci_nim.winner(heap) == 2] == [2, 3, 5, 8, 13, 21]
    assert sorted(Turns(up_to_double, after).moves(30)) == list(range(-30, 30))
    assert len(Turns(up_to_double_the_head, with_a_new_quota).moves((30, 0))) == 60

"""A claim is judged as it was stated, and on its own game."""

from collections import deque
from dataclasses import dataclass
from functools import cache, partial
from types import SimpleNamespace

import numpy as np
import pytest
from variants import RULES, F, fibonacci, result

from zeckproof.prelude import *

P, Q = variables("P Q", LIST)


@dataclass
class Limits:
    most: int


class Slotted:
    __slots__ = ("most",)

    def __init__(self):
        self.most = 1

    def allows(self, n):
        return n <= self.most


@pytest.mark.parametrize(
    ("made", "holds", "change"),
    [
        (lambda: [1], lambda box, n: n in box, lambda box: box.append(2)),
        (lambda: {1}, lambda box, n: n in box, lambda box: box.add(2)),
        (lambda: deque([1]), lambda box, n: n in box, lambda box: box.append(2)),
        (lambda: {"most": 1}, lambda box, n: n <= box["most"], lambda box: box.update(most=2)),
        (lambda: ({"in": [1]},), lambda box, n: n in box[0]["in"], lambda box: box[0]["in"].append(2)),
        (lambda: np.array([1, 1]), lambda box, n: bool(n <= box[1]), lambda box: box.fill(2)),
        (lambda: Limits(1), lambda box, n: n <= box.most, lambda box: setattr(box, "most", 2)),
        (lambda: SimpleNamespace(most=1), lambda box, n: n <= box.most, lambda box: setattr(box, "most", 2)),
        (lambda: type("Config", (), {"most": 1}), lambda box, n: n <= box.most, lambda box: setattr(box, "most", 2)),
        (lambda: Slotted().allows, lambda box, n: box(n), lambda box: setattr(box.__self__, "most", 2)),
        (lambda: {1: True}.get, lambda box, n: box(n, False), lambda box: box.__self__.update({2: True})),
    ],
)
@pytest.mark.parametrize("held", ["closure", "partial", "default"])
def test_a_change_after_a_claim_is_stated_never_makes_it_true(made, holds, change, held):
    spec, box = Spec("s"), made()
    ways = {"closure": lambda n: holds(box, n), "partial": partial(holds, box), "default": lambda n, b=box: holds(b, n)}
    spec.state("before", "It is false at 2.", by=exhaustive(ways[held], n=[1, 2]))
    change(box)
    spec.state("after", "It is true.", by=exhaustive(ways[held], n=[1, 2]))
    before, after = verify(spec)
    assert (before.verdict, after.verdict) == ("unknown", "checked") and "was changed" in before.detail


def test_none_is_a_value_too():
    spec, most = Spec("s"), None
    spec.state("before", "It is false.", by=exhaustive(lambda n: most is not None, n=[1]))
    most = 5
    assert result(spec, "before").verdict == "unknown"


def test_claims_may_fill_a_table_that_they_share():
    spec, known = Spec("s"), {}

    def square(n):
        return known.setdefault(n, n * n)

    spec.state("first", "Words.", by=exhaustive(lambda n: square(n) >= n, n=range(5)))
    spec.state("second", "Words.", by=exhaustive(lambda n: square(n) >= n and len(known) >= 5, n=range(9)))
    assert [found.verdict for found in [*verify(spec), *verify(spec)]] == ["checked"] * 4


def test_a_game_keeps_the_moves_that_it_was_made_with():
    takes = [1, 2]
    game = MoveGame(lambda heap: [heap - k for k in takes if k <= heap])
    takes.append(3)
    with pytest.raises(ZeckproofError, match="takes, which was changed"):
        game.winner(3)


def with_a_formula():
    game = fibonacci(ordered=False)
    game.shortcut("longest", lambda P: len(P) - len(F.greedy(game.value(P))), name="formula")
    return game


def test_a_shortcut_of_ones_own_answers_only_by_name():
    game = with_a_formula()
    assert (game.longest(10), game.longest(10, engine="formula")) == (13, 8)


@pytest.mark.slow
def test_a_cache_does_not_hide_that_a_shortcut_was_assumed():
    game = with_a_formula()
    longest = cache(partial(game.longest, engine="formula"))
    for name in ("first", "second"):
        game.state(name, "Words.", by=exhaustive(lambda n: longest(n) < n, n=range(1, 12)))
    assumed = ("the shortcut 'formula' gives the longest game",)
    assert [found.assumes for found in verify(game)[-2:]] == [assumed, assumed]


@pytest.mark.parametrize("start", [None, lambda n: (2,) * n])
def test_the_papers_shortcuts_serve_no_copy_of_its_game(start):
    paper = load_game("ordered")
    copy = Game("copy", paper.sequence, rules=paper.rules, start=start)
    copy.strategy("long", *reversed(paper.strategies["long"].priorities))
    copy.longest_by_counts(proved_for=copy.rewriting.fingerprint)
    for shortcut in paper.shortcuts:
        copy.shortcut(shortcut.measure, shortcut.find, name=f"its {shortcut.name}", for_n=shortcut.for_n)
    assert paper._measure(6, "longest", "auto") == (13, "lgs")
    assert {copy._measure(4, what, "auto")[1] for what in ("shortest", "longest")} == {"reference"}


def test_they_go_with_the_strategy_that_they_were_proved_for():
    game = load_game("ordered")
    game.strategy("mine", anywhere("switch"))
    assert game._measure(6, "longest", "auto")[1] == "lgs"
    game.strategies["long"] = game.strategies["mine"]
    assert game._measure(6, "longest", "auto") == (13, "reference")


@pytest.mark.parametrize(
    "check",
    [
        lambda other: eventual_winner(other, 2, from_n=3),
        lambda other: sampled_moves(other, lambda move: True),
        lambda other: sampled_games(other, lambda n, moves: True),
        lambda other: simulated(other, lambda samples: True, games={5: 100}),
        lambda other: other.logic.conserves,
        lambda other: lemma("it ends", implies(other.logic.plays(P, [Q]), length(Q) >= 0)),
    ],
)
def test_a_game_refuses_evidence_about_another(check):
    other = fibonacci(ordered=False)
    mine = fibonacci(rule("three", (1, 1, 1), to=(3,)), ordered=False)
    for place in ({"by": check(other)}, {"by": lemma("plain", length(P) >= 0), "support": check(other)}):
        with pytest.raises(ZeckproofError, match="another game"):
            mine.state("theirs", "Words.", **place)
    Spec("plain").state("theirs", "Words.", by=check(other))
    fibonacci(ordered=False).state("the same game", "Words.", by=check(other))


def test_a_theorem_may_compare_a_game_with_another():
    fewer, game = fibonacci(without=["merge"]), fibonacci()
    game.theorem("more", "Words.", implies(fewer.logic.move(P, Q), game.logic.move(P, Q))).by(induct=P)
    assert result(game, "more").verdict == "proved"


def test_a_table_says_which_positions_it_is_about():
    rules = [rule("one", (1,), to=()), rule("two", (1, 1), to=())]
    game = Game("take", F, ordered=False, rules=rules, start=lambda n: (1,) * n + (2,))
    game.losing("thirds", "Lost when 3 divides the length.", lambda P: length(P) % 3 == 0)
    found = result(game, "thirds")
    assert found.verdict == "proved"
    assert found.claim.statement == "Lost when 3 divides the length. This is about the positions P made of F1 alone."


@pytest.mark.slow
def test_the_final_position_is_claimed_for_other_starts_only_if_that_is_proved():
    B = Recurrence("B", first=[1], coefficients=[2])
    rules = [rule("ones", (1, 1), to=(2,)), rule("join", (3, 3), to=(4,)), rule("break", (3, 3), to=(2, 2, 2, 2))]
    narrow = result(Game("two-ends", B, ordered=False, rules=rules), "final-position")
    assert narrow.claim.statement == "For each n ≥ 1, all games on n end in the same position."
    assert (narrow.verdict, narrow.to_json()["found"]) == ("proved", {"greedy": False})
    assert result(fibonacci(), "final-position").claim.statement.startswith("All games from one start")


def test_a_hole_keeps_the_moves_that_take_no_copy_of_what_lies_in_it():
    B = Recurrence("B", first=[1], coefficients=[2])
    i, m = indices("i m")
    rules = [
        rule("carry", (i, i) + (i + 1,) * (m - 1), to=(i + 1,) * m),
        rule("with fours", (1, 2) + (3,) * (m - 1), to=(1, 1, 1) + (3,) * (m - 1)),
        rule("with more", (i,) * 3 + (i + 1,) * (i - 2), to=(i, i + 1) + (i + 1,) * (i - 2), when=i > 1),
    ]
    whole = Game("whole", B, ordered=False, rules=rules)
    for hole in (2, 3, 4):
        game = Game("hole", B, ordered=False, rules=black_hole_rules(rules, hole))
        for copies in np.ndindex(*[4] * (hole - 1)):
            position = tuple(index for index, count in enumerate(copies, 1) for _ in range(count))
            expected = {tuple(k for k in after if k < hole) for after in whole.rewriting.successors(position)}
            assert set(game.rewriting.successors(position)) == expected


def test_a_bounded_sequence_is_solved():
    U = Recurrence("U", first=[1, 2], coefficients=[0, 1])
    game = Game("bounded", U, ordered=False, rules=[RULES["merge ones"]])
    assert (game.winner(13), game.lengths(13)) == (2, (6, 6))


def test_every_kind_of_game_holds_claims():
    @define
    def legal(n: Int, k: Int) -> Bool:
        return (k >= 1) & (k <= 2) & (k <= n)

    @define
    def after(n: Int, k: Int) -> Int:
        return n - k

    turns = Turns(legal, after, name="stones")
    heap = MoveGame(lambda heap: [heap - k for k in (1, 2) if k <= heap])
    n, k = variables("n k", INT)
    turns.theorem("shrinks", "Words.", implies(legal(n, k), after(n, k) < n))
    heap.state("thirds", "Words.", by=exhaustive(lambda n: heap.winner(n) == 2 or n % 3 != 0, n=range(9)))
    heap.state("halves", "Words.", by=exhaustive(lambda n: heap.winner(n) == 2 or n % 2 != 0, n=range(9)))
    assert {found.claim.id: found.verdict for found in verify(turns, heap)} == {
        "stones/shrinks": "proved",
        "test-as-stated/thirds": "checked",
        "test-as-stated/halves": "refuted",
    }
    with pytest.raises(ZeckproofError, match="another game"):
        turns.state("theirs", "Words.", by=simulated(heap, lambda samples: True, games={5: 100}))

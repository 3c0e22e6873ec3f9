"""Python may not decide a question about a variable by looking it up."""

import subprocess
import sys
from collections import Counter, defaultdict
from functools import cache

import pytest
from variants import F, fibonacci, i, j, result

from zeckproof.prelude import *

(n,), (P,) = variables("n", INT), variables("P", LIST)
WEIGHTS = {1: 5, 2: 7}


@pytest.mark.parametrize(
    "decide",
    [
        lambda: (i > 2) & (i not in {3, 4}),
        lambda: i % 4 in frozenset([1, 2]),
        lambda: (i, j) in {(1, 2)},
        lambda: i in WEIGHTS,
        lambda: i in WEIGHTS.keys(),  # noqa: SIM118
        lambda: 3 in {i, j},
        lambda: P in {(1, 1)},
        lambda: WEIGHTS.get(i, 1),
        lambda: dict(WEIGHTS).get(i, 1),
        lambda: list(map(WEIGHTS.get, [i])),
        lambda: defaultdict(int, WEIGHTS)[i],
        lambda: Counter(WEIGHTS)[i],
        lambda: {1, 2}.isdisjoint([i]),
        lambda: total("w", lambda i: WEIGHTS.get(i, 1)),
        lambda: fibonacci().invariant("few", "Words.", lambda P, n: (n > 0) & (length(P) not in {5})),
        lambda: fibonacci().monovariant(lambda P: WEIGHTS.get(head(P), 0)),
        lambda: Recurrence("a", [1, 2], lambda i: [WEIGHTS.get(i, 1), 1]),
    ],
)
def test_a_look_up_is_refused(decide):
    with pytest.raises(ZeckproofError, match="cannot look it up"):
        decide()


def test_a_look_up_in_a_definition_is_refused_where_it_is_made():
    with pytest.raises(ZeckproofError, match="cannot look it up"):

        @define
        def odd_one(n: Int) -> Bool:
            return (n > 0) & (n in {1, 3})


def test_variables_still_serve_as_the_keys_of_values():
    twice = cache(lambda x: 2 * x)
    written = {}
    written[n] = 3
    for values in ({n: 3}, {v: 3 for v in [n]}, dict(zip([n], [3], strict=True)), dict.fromkeys([n], 3), written):  # noqa: C420
        assert evaluate(twice(n), {**values}) == 6


@pytest.mark.parametrize("flags", [["-c"], ["-i"]])
def test_it_is_refused_at_a_prompt_too(flags):
    typed = "from zeckproof.prelude import *; (n,) = variables('n', INT); print((n > 0) & (n in {1}))\n"
    call = [sys.executable, *flags, *([typed] if flags == ["-c"] else [])]
    done = subprocess.run(call, input=typed, capture_output=True, text=True)
    assert "cannot look it up" in done.stderr and "false" not in done.stdout


def test_a_start_that_is_looked_up_is_played_and_has_no_formula():
    special = {144: (1,) * 146}
    game = fibonacci(start=lambda n: special.get(n, (1,) * n))
    assert len(game.start(144)) == 146
    with pytest.raises(ZeckproofError, match="gives no formula"):
        game.invariant("worth", "Words.", lambda P, n: game.logic.value(P) == n)


def test_a_start_that_is_played_is_compared_with_its_formula_at_that_n():
    game = fibonacci(start=lambda n: (1,) * (n + (2 if isinstance(n, int) and n == 144 else 0)))
    game.invariant("worth", "Words.", lambda P, n: game.logic.value(P) == n, support=exhaustive(game.start, n=[144]))
    assert len(game.start(143)) == 143
    found = result(game, "worth")
    assert found.verdict == "unknown" and "one position for the number 144" in found.detail


def test_a_greedy_start_is_compared_quickly_at_any_n():
    assert fibonacci(start=F.greedy).start(832_040) == (29,)


def test_the_sequence_is_0_below_1():
    assert (F(0), F(-3)) == (0, 0) and evaluate(F(n) + F(0), {n: 0}) == 0


@pytest.mark.parametrize(
    "slip",
    [
        lambda: Game("circle", F, rules=fibonacci().rules, ordered="circle"),
        lambda: Game("none", F, rules=fibonacci().rules, ordered=None),
        lambda: recurrence_game([2], ordered="no"),
        lambda: fibonacci().winner(4, misere="no"),
        lambda: fibonacci().random_play(4, exact="no"),
        lambda: game_graph(fibonacci(), 4, misere="no"),
        lambda: verify(fibonacci(), deep="no"),
    ],
)
def test_a_flag_is_true_or_false(slip):
    with pytest.raises(ZeckproofError, match="is True or False"):
        slip()

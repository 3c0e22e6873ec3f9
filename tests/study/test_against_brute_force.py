"""Random small games and formulas. Nothing `proved` may be false, and nothing `refuted` true."""

import operator
from collections import Counter
from itertools import product
from random import Random

import pytest
from brute_force import Plain, random_rules
from variants import result

from zeckproof.prelude import *

a, b = variables("a b", INT)
(P,) = variables("P", LIST)
G = variables("G", LISTS)[0]


@pytest.mark.slow
def test_the_claims_of_random_games():
    """Nothing could be wrong if every verdict were `unknown`, so most must be decided, and both ways."""
    verdicts = Counter(verdict for seed in range(10) for verdict in verdicts_on_a_random_game(seed))
    assert verdicts["proved"] >= 10 and verdicts["refuted"] >= 10 and verdicts["unknown"] <= 10, verdicts


def verdicts_on_a_random_game(seed):
    rng = Random(seed)
    plain = Plain(*random_rules(rng), ordered=seed % 2 == 0)
    game, index, most = plain.game(), rng.randint(1, 3), rng.randint(0, 2)
    game.monovariant(rng.choice([length, lambda P: length(G), lambda P: count(1, P), lambda P: length(P) + a * a]))
    game.invariant("few", "Words.", lambda P, n: count(index, P) <= most + n // 2)
    game.length_bound("short", "Words.", length, lambda n: n - most)
    graphs = {n: plain.reachable((1,) * n) for n in range(1, 8)}
    endless = any(plain.cycles(graph) for graph in [*graphs.values(), *map(plain.reachable, plain.small_positions())])
    false = {
        "conserves-value": any(
            plain.value(p) != plain.value(q) for p in plain.small_positions() for q in plain.moves(p)
        ),
        "terminates": endless,
        "final-position": any(plain.cycles(g) or len(plain.finals(g)) > 1 for g in graphs.values()),
        "few": any(p.count(index) > most + n // 2 for n, graph in graphs.items() for p in graph),
        "short": any(plain.cycles(g) or plain.lengths((1,) * n)[1] > n - most for n, g in graphs.items()),
    }
    for name, is_false in false.items():
        found = result(game, name)
        assert not (is_false and found.verdict == "proved"), (seed, name)
        assert not (is_false and found.verdict == "checked" and found.range["n"][1] >= 7), name
        if found.verdict == "refuted" and not is_false:  # past what was searched here, so it must replay
            assert plain.replays(found.counterexample), name
        yield found.verdict


def number(rng, depth):
    """A term, and plain Python for its value."""
    if not depth:
        k = rng.randint(0, 3)
        leaves = [(a, lambda v: v[a]), (b, lambda v: v[b]), (a - a + k, lambda v: k), (length(P), lambda v: len(v[P]))]
        return rng.choice([*leaves, (count(k, P), lambda v: v[P].count(k))])
    (s, f), (t, g), k = number(rng, depth - 1), number(rng, rng.randrange(depth)), rng.randint(2, 3)
    op = rng.choice([operator.add, operator.sub, operator.mul, operator.mod, operator.floordiv])
    if op in (operator.mod, operator.floordiv):
        return op(s, k), lambda v: op(f(v), k)
    return op(s, t), lambda v: op(f(v), g(v))


def formula(rng, depth):
    if not depth:
        (s, f), (t, g) = number(rng, rng.randrange(3)), number(rng, rng.randrange(2))
        op = rng.choice([operator.le, operator.lt, operator.ne, operator.eq, operator.ge])
        return op(s, t), lambda v: op(f(v), g(v))
    (s, f), (t, g) = formula(rng, depth - 1), formula(rng, rng.randrange(depth))
    return rng.choice(
        [
            (s | t, lambda v: f(v) or g(v)),
            (implies(s, t), lambda v: not f(v) or g(v)),
            (implies(s & t, s), lambda v: True),
            (~(s & t), lambda v: not (f(v) and g(v))),
            (if_(s, t, ~t), lambda v: f(v) == g(v)),
        ]
    )


@pytest.mark.slow
def test_random_formulas():
    lists = [p for size in range(3) for p in product(range(3), repeat=size)]
    box = [{a: x, b: y, P: p} for x in range(-4, 5) for y in range(-4, 5) for p in lists]
    seen = set()
    for seed in range(60):
        rng, spec = Random(seed), Spec("random")
        term, holds = formula(rng, rng.randint(1, 2))
        spec.theorem("t", "Words.", term).by(length_nonnegative, count_nonnegative)
        seen.add((found := result(spec, "t")).verdict)
        if found.verdict == "proved":
            assert all(map(holds, box)), seed
        elif found.verdict == "refuted":
            at = found.counterexample["variables"]
            assert not holds({a: at.get("a", 0), b: at.get("b", 0), P: tuple(at.get("P", ()))}), seed
    assert {"proved", "refuted"} <= seen

"""Section 2: moves keep the value and lower the monovariant, so every game ends."""

from zeckproof.prelude import *

from .game import F, game, i, j, merge, merge_ones, split, split_twos, switch
from .notation import A, B, G, P, Q, f, logic, move, n, plays, value

# With A the terms left of the pair.
DROP = {
    merge: F(i) + value(A),
    merge_ones: 1 + value(A),
    split: F(i - 1),
    split_twos: lift(1),
    switch: F(i) - F(j),
}


def drops_exactly(rule: Rule) -> Term:
    before, after = append(A, cons(*rule.left, B)), append(A, cons(*rule.right, B))
    return implies(valid(A) & rule.condition, (f(before) - f(after) == DROP[rule]) & (DROP[rule] >= 1))


def f_of_values(values: list[int]) -> int:
    return sum([(len(values) - j) * term for j, term in enumerate(values)])


def drops_as_stated(m: Move) -> bool:
    before, after = (f_of_values([F(index) for index in position]) for position in (m.position, m.next))
    first, second = m.position[m.place : m.place + 2]
    return bool(before - after == evaluate(DROP[m.rule], {i: first, j: second, A: m.position[: m.place]}))


exact_drops = [lemma(f"the drop of f under {rule.name}", drops_exactly(rule)) for rule in game.rules]
f_decreases = lemma("every move lowers f", implies(valid(P) & move(P, Q), f(Q) <= f(P) - 1))


terminates = lemma("terminates", implies(valid(P) & plays(P, G), length(G) <= f(P) - value(P)))

longest_game_bound = lemma("longest-game-bound", implies((n >= 1) & plays(ones(n), G), 2 * length(G) <= n * (n - 1)))


def claims(spec: Game) -> None:
    spec.state(
        "conserves-value",
        "Every move keeps the total value, and every index stays at least 1.",
        source="§1.2",
        latex=r"\sum_j F(i_j) = n",
        by=logic.conserves,
        support=[
            sampled_moves(game, lambda m: game.value(m.next) == game.value(m.position) and min(m.next) >= 1),
            move_contract(game, lambda before, after: sum(after) == sum(before)),
        ],
    )
    spec.state(
        "monovariant-decreases",
        """Every move, at any place in any position, lowers f = Σ (k + 1 − j)·F(i_j) by at least 1. With P the value
        left of the pair, the drop is F(i) + P for a merge, 1 + P for merging ones, F(i − 1) for a split, 1 for
        splitting twos, and F(i) − F(j) for a switch.""",
        source="proof of Theorem 1.5",
        latex=r"f(i_1, \ldots, i_k) = \sum_{j=1}^{k} (k + 1 - j)\, F(i_j)",
        by=[*exact_drops, f_decreases],
        support=[
            sampled_moves(game, drops_as_stated),
            move_contract(game, lambda before, after: f_of_values(after) <= f_of_values(before) - 1),
        ],
    )
    spec.state(
        "terminates",
        "Every game ends: from any position P it lasts at most f(P) − value(P) moves.",
        by=terminates,
        source="Theorem 1.3",
        support=sampled_games(game, lambda n, moves: len(moves) <= f_of_values([1] * n) - n),
    )
    spec.state(
        "longest-game-bound",
        "M(n) ≤ n(n − 1)/2: no game from n ones lasts longer.",
        by=longest_game_bound,
        source="Theorem 1.5",
        latex=r"M(n) \leq \frac{n(n-1)}{2}",
        support=exhaustive(lambda n: 2 * game.longest(n, engine="reference") <= n * (n - 1), n=range(1, 13)),
    )

"""Why no game is longer than a bound whose weight is defined by a recursion."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from zeckproof.arguments import symbols
from zeckproof.arguments.sums import NoPencilProof, end_of_range, i, shape_of, windows_below
from zeckproof.arguments.weights import VALUES_SHOWN, Change, f_moves_one_way, number
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position, Rule, Window
from zeckproof.kernel.evaluation import evaluate
from zeckproof.kernel.functions import Function, functions_in
from zeckproof.kernel.terms import Term, subterms
from zeckproof.notation.prose import Argument, Block, Table, cite
from zeckproof.notation.words import joined
from zeckproof.prover.lengths.bounds import LengthBound
from zeckproof.semantics.lists import is_total, weight_in
from zeckproof.semantics.sums import maximum

TRIED = 50  # values of i, at which each entry of the table is worked out

IDEA = "every move adds at least 1 to a weighted count of the terms"
OF_THE_GREEDY = "$G_{n}$ is the sum of $g(i)$ over the indices $i$ of the terms in the greedy decomposition of $n$"


class Recursion(NamedTuple):
    """The weight g has these `first` values, and at any later index i it is the largest of the `demands`."""

    g: Function
    first: list[int]
    demands: list[Term]

    def total(self, position: Position) -> int:
        return sum(_value(self.g, index) for index in position)

    def gain(self, window: Window) -> int:
        return self.total(window.right) - self.total(window.left)


@cache
def _value(g: Function, index: int) -> int:
    return int(evaluate(g(index)))


def recursion_in(total: Function) -> Recursion | None:
    """Read from the definition of a total's weight. None if that has another form."""
    weight = weight_in(total, i) if is_total(total) else i
    if weight.op != "call" or weight.label.name != "g" or len(weight.args) != 1 or weight.args[0] is not i:
        return None
    g = weight.label
    if g.body is None or g.params[0] is not i or g.body.op != "ite":
        return None
    test, _, step = g.body.args
    if not (test.op == "<=" and test.args[0] is i and test.args[1].op == "const"):
        return None
    demands = _compared(step)
    if any(function is not g for function in functions_in(*demands)):
        return None
    return Recursion(g, [_value(g, index) for index in range(1, test.args[1].label + 1)], demands)


def _compared(term: Term) -> list[Term]:
    """The terms of which this is the largest."""
    if term.label is maximum:
        return [part for side in term.args for part in _compared(side)]
    return [term]


def by_recursion(game: Rewriting, bound: LengthBound, recursion: Recursion, values: Sequence[int]) -> Argument:
    """For a game from ones to the greedy decomposition. Raises NoPencilProof unless it gives these `values`."""
    F, rise = game.sequence, bound.rise_of_f
    gained = [recursion.total(F.greedy(size)) for size in range(1, len(values) + 1)]
    if rise:
        gained = [size * (size - 1) // 2 + rise * size * weight for size, weight in enumerate(gained, 1)]
    if gained != list(values):
        raise NoPencilProof
    lowering = [rule for rule in game.rules if rise and _lowers_f(game, rule)]
    proof = _gains(game, recursion, lowering)
    whole = (
        f"The start weighs $0$, and by {cite('final-position')} the game ends at the greedy decomposition, which "
        "weighs $G_{n}$."
    )
    if not rise:
        proof.append(f"So every move adds at least $1$. {whole}")
        return Argument(_statement(game, recursion, "G_{n}", OF_THE_GREEDY), IDEA, proof)

    others = [rule for rule in game.rules if rule not in lowering]
    if any(len(rule.right) > rise + 1 for rule in others):
        raise NoPencilProof
    r_n = "n" if rise == 1 else f"{rise}n"
    proof += f_moves_one_way(game, lowering, falls=True)
    proof.append(
        f"The remaining moves, by {joined([symbols.name(rule) for rule in others], 'or')}, add at least $1$ to $G$. "
        f"Each gives at most ${rise + 1}$ terms. The last of their running totals is as before and the others are "
        f"less than $n$, so $f$ rises by less than ${r_n}$. Hence every move lowers $f − {r_n}G$ by at least $1$."
    )
    proof.append(f"{whole} At the start $f$ is $n(n + 1)/2$, and it is never less than $n$. That gives the bound.")
    statement = _statement(game, recursion, f"n(n − 1)/2 + {r_n}G_{{n}}", OF_THE_GREEDY)
    return Argument(statement, "a move lowers the running totals, or else adds to a total weight", proof)


def by_recursion_to_any_end(game: Rewriting, recursion: Recursion, values: Sequence[int]) -> Argument:
    """For a game from ones that keeps the value. Raises NoPencilProof unless it gives these `values`."""
    F = game.sequence
    bounds = [size * recursion.total(F.greedy(size)[-1:]) for size in range(1, len(values) + 1)]
    asks_for_the_last = any(demand is recursion.g(i - 1) for demand in recursion.demands)
    if bounds != list(values) or recursion.first != sorted(recursion.first) or not asks_for_the_last:
        raise NoPencilProof
    proof = _gains(game, recursion, ())
    proof.append(
        f"So every move adds at least $1$. The start weighs $0$. By {cite('conserves-value')} the end has the value "
        "$n$, so it has at most $n$ terms, and no index above $k$. The weights never fall, so it weighs at most "
        "$n·g(k)$."
    )
    meaning = "$k$ is the index of the largest term that is at most $n$"
    return Argument(_statement(game, recursion, "n·g(k)", meaning), IDEA, proof)


def _lowers_f(game: Rewriting, rule: Rule) -> bool:
    try:
        f_moves_one_way(game, [rule], falls=True)
    except NoPencilProof:
        return False
    return True


def _statement(game: Rewriting, recursion: Recursion, moves: str, meaning: str) -> str:
    first = ", ".join(map(number, recursion.first))
    demands = [f"${symbols.formula(game.sequence, demand)}$" for demand in recursion.demands]
    later = demands[0] if len(demands) == 1 else f"the largest of {joined(demands)}"
    return (
        f"Every finished game on $n$ has at most ${moves}$ moves, where {meaning}. The weights $g(1), g(2), …$ "
        f"begin ${first}$, and for $i > {len(recursion.first)}$ the weight $g(i)$ is {later}."
    )


def _gains(game: Rewriting, recursion: Recursion, spared: Sequence[Rule]) -> list[Block]:
    """The weights, and that each rule adds at least 1 to their total, or at least 0 if it is `spared`."""
    if recursion.first[0] or any(part.op == "ite" for part in subterms(*recursion.demands)):
        raise NoPencilProof
    indices = range(1, max(VALUES_SHOWN, len(recursion.first)) + 1)
    weights = ["$g(i)$", *(f"${number(_value(recursion.g, index))}$" for index in indices)]
    rows = []
    for rule in game.rules:
        gain = _gain_in_words(game, recursion, rule, least=0 if rule in spared else 1)
        rows.append([symbols.name(rule), symbols.move_if(game.sequence, rule), gain])
    return [
        "Give the term with index $i$ the weight $g(i)$. Its first values are these.",
        Table(["$i$", *(f"${index}$" for index in indices)], [weights]),
        "Let $G(P)$ be the total weight of the position $P$. The next table gives what each rule adds to $G$. Where "
        f"the rule makes an index above ${len(recursion.first)}$, the recursion defines its weight so as to give that.",
        Table(["Rule", "Move", "Gain in $G$"], rows),
    ]


def _gain_in_words(game: Rewriting, recursion: Recursion, rule: Rule, least: int) -> str:
    if shape_of(game.sequence, rule).only_reorders and not least:
        return "$0$"
    end = end_of_range(rule)
    gains = {window: recursion.gain(window) for window in windows_below(rule, TRIED if end is None else end)}
    if not gains or min(gains.values()) < least:
        raise NoPencilProof
    if end is not None:
        return Change(rule, gains).in_words(game.sequence)
    return f"at least ${least}$"

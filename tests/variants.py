"""The Fibonacci game with some rules changed, for tests that need something to go wrong."""

from zeckproof import Game, Recurrence, indices, rule
from zeckproof.host.verification import Verification
from zeckproof.logic import evaluate

F = Recurrence("F", first=[1, 2], coefficients=[1, 1])
i, j = indices("i j")

RULES = {
    "merge": rule("merge", (i, i + 1), to=(i + 2,)),
    "merge ones": rule("merge ones", (1, 1), to=(2,)),
    "split": rule("split", (i, i), to=(i - 2, i + 1), when=i > 2),
    "split twos": rule("split twos", (2, 2), to=(1, 3)),
    "switch": rule("switch", (i, j), to=(j, i), when=i > j),
}


def fibonacci(*changed, without=(), ordered=True, **options):
    rules = RULES | {r.name: r for r in changed}
    dropped = {*without, *([] if ordered else ["switch"])}
    return Game("variant", F, ordered=ordered, rules=[r for r in rules.values() if r.name not in dropped], **options)


def result(spec, name):
    runner = Verification([spec])
    return runner.result(runner.claims[f"{spec.name}/{name}"])


def agree(play, successors, game, positions):
    """The formulas of `play` allow just the moves that `successors` makes."""
    for position in map(game.position, positions):
        expected = set(successors(position))
        others = {*game.rewriting.successors(position), position, position[1:]}
        assert {q for q in others if evaluate(play.move(position, q))} == expected
        assert evaluate(play.can_move(position)) == bool(expected)
        assert not expected or evaluate(play.next(position)) in expected

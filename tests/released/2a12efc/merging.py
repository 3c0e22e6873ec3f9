"""The game of checkpoint.tar.xz. Its winners are so regular that the archive is small."""

from zeckproof import Game, Recurrence, rule

game = Game(
    "merging",
    Recurrence("F", [1, 2], [1, 1]),
    rules=[rule("merge ones", (1, 1), to=(2,)), rule("merge", (1, 2), to=(3,))],
)

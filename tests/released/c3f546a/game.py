"""The game of the checkpoint. The hash of its rules holds the guard of its last resort, as that was spelt."""

from zeckproof import Game, Recurrence, indices, rule

(i,) = indices("i")
game = Game(
    "merging",
    Recurrence("F", [1, 2], [1, 1]),
    ordered=False,
    rules=[
        rule("merge ones", (1, 1), to=(2,)),
        rule("merge", (i, i + 1), to=(i + 2,)),
        rule("split", (i, i), to=(i - 2, i + 1), when=(i * 2 > 4) & (i * i < 90) | (i % 20 == 0), last_resort=True),
    ],
)

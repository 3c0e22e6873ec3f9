"""The ordered Zeckendorf game (Definition 1.2) and the Long Game Strategy (Definition 1.6)."""

from zeckproof import Game, Recurrence, anywhere, indices, leftmost, rightmost, rule

F = Recurrence("F", first=[1, 2], coefficients=[1, 1])
i, j = indices("i j")

merge = rule("merge", (i, i + 1), to=(i + 2,))
merge_ones = rule("merge ones", (1, 1), to=(2,))
split = rule("split", (i, i), to=(i - 2, i + 1), when=i > 2)
split_twos = rule("split twos", (2, 2), to=(1, 3))
switch = rule("switch", (i, j), to=(j, i), when=i > j)

game = Game("ordered", F, ordered=True, rules=[merge, merge_ones, split, split_twos, switch])

# The claim longest-by-counts is about these five rules, which have this fingerprint: an edit loses the shortcut.
game.longest_by_counts(proved_for="493f00da1247c048")

LGS = game.strategy("long", anywhere(switch), leftmost(merge_ones), rightmost(split, split_twos), leftmost(merge))

# The greedy play of Proposition 1.4.
GREEDY = game.strategy("short", rightmost(merge, merge_ones))

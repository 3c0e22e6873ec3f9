"""The ordered Zeckendorf game (Definition 1.2) and the Long Game Strategy (Definition 1.6)."""

from zeckproof import Game, Position, Recurrence, anywhere, indices, leftmost, rightmost, rule

F = Recurrence("F", first=[1, 2], coefficients=[1, 1])
i, j = indices("i j")

merge = rule("merge", (i, i + 1), to=(i + 2,))
merge_ones = rule("merge ones", (1, 1), to=(2,))
split = rule("split", (i, i), to=(i - 2, i + 1), when=i > 2)
split_twos = rule("split twos", (2, 2), to=(1, 3))
switch = rule("switch", (i, j), to=(j, i), when=i > j)

RULES = (merge, merge_ones, split, split_twos, switch)
PROVED_FOR = "493f00da1247c048"  # the fingerprint of these rules; see also PROVED_SHORTCUTS in specs/__init__.py


def ordered_game() -> Game:
    game = Game("ordered", F, ordered=True, rules=RULES)
    lgs = game.strategy("long", anywhere(switch), leftmost(merge_ones), rightmost(split, split_twos), leftmost(merge))
    game.strategy("short", rightmost(merge, merge_ones))  # the greedy play of Proposition 1.4

    def by_merges_alone(start: Position) -> int | None:
        """No move removes two terms, so a finished game of merges is as short as any."""
        final = F.greedy(game.value(start))
        reached = set(start) == {1} or [start, *(move.next for move in game.play(start, "short"))][-1] == final
        return len(start) - len(final) if reached else None

    def by_the_lgs(start: int | Position) -> int:
        return game.count_moves(start, lgs)

    if game.rewriting.fingerprint == PROVED_FOR:
        game.shortcut(
            "shortest", by_merges_alone, name="bound", claim="shortest-game", for_n=lambda n: n - len(F.greedy(n))
        )
        game.shortcut("longest", by_the_lgs, name="lgs", claim="lgs-is-longest", for_n=by_the_lgs)
    game.longest_by_counts(proved_for=PROVED_FOR, claim="longest-by-counts")  # a search, for claims about the LGS
    return game


game = ordered_game()
LGS, GREEDY = game.strategies["long"], game.strategies["short"]

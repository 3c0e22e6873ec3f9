"""Why the bound from below is attained: a game of merges that wastes nothing."""

from zeckproof.arguments import symbols
from zeckproof.arguments.sums import LARGEST_LISTED, windows_below
from zeckproof.games.rewriting import Rewriting
from zeckproof.kernel.evaluation import evaluate
from zeckproof.kernel.terms import split_offset, substitute
from zeckproof.notation.prose import Argument, Block, Table, cite
from zeckproof.prover.lengths.attaining import Merges

IDEA = "take the greedy decomposition apart by merges that each gain all the weight that a move can"


def attained_in_words(game: Rewriting, merges: Merges) -> Argument:
    F, weight, scale, usual = game.sequence, merges.bound.weight, merges.bound.scale, merges.usual
    bound = cite("shortest-at-least")
    statement = f"For every $n ≥ 1$, some finished game on $n$ has exactly as many moves as the bound in {bound}."
    first_usual = len(merges.small) + 2
    later = [window for window in windows_below(usual, LARGEST_LISTED) if max(window.right, default=0) >= first_usual]
    windows = [*merges.small, *later]
    makes_each = [window.right for window in windows] == [(index,) for index in range(2, len(windows) + 2)]
    if not (weight and makes_each and all(evaluate(weight(w.right) - weight(w.left)) == scale for w in windows)):
        return Argument(statement, IDEA, ["That there is such a game was checked by machine, for all $n$."], True)

    rows = [
        [f"${window.right[0]}$", symbols.name(window.rule), f"${symbols.instance(F, window)}$"]
        for window in merges.small
    ]
    made = substitute(usual.right[0], symbols.renaming(usual))
    least = first_usual - split_offset(made)[1]
    rows.append(
        [f"${symbols.formula(F, made)}$, for $i ≥ {least}$", symbols.name(usual), f"${symbols.move(F, usual)}$"]
    )
    proof: list[Block] = [
        f"The proof of {bound} gives each term a weight, so that no move adds more than ${scale}$ to the total. The "
        f"bound is met by a game in which every move adds exactly ${scale}$. Each index above $1$ is made by such a "
        "move, which merges several terms into one.",
        Table(["Index", "Rule", "Move"], rows),
        "Take the greedy decomposition of $n$. While it holds a term with an index above $1$, replace that term by the "
        "left side of its merge. Each step keeps the value and makes more terms, so this stops, at $n$ ones. Read "
        "backwards, these steps are a game on $n$.",
        f"That game is finished. For by {cite('final-position')}, any game from the decomposition ends there again, "
        f"and by {cite('terminates')} no position comes back after a move.",
    ]
    return Argument(statement, IDEA, proof)

"""Why no game with a last resort is longer than a bound: one weight up to its first use, and another from then on."""

from collections.abc import Sequence

from zeckproof.arguments import symbols
from zeckproof.arguments.sums import NoPencilProof, i, shown, sum_of
from zeckproof.arguments.weights import Weight, change_in_weight, number
from zeckproof.games.rewriting import Rewriting
from zeckproof.notation.prose import Argument, Block, Table, cite
from zeckproof.notation.words import counted, joined
from zeckproof.prover.lengths.last_resort import TwoWeights
from zeckproof.semantics.monovariants import LinearWeight

IDEA = "one weight pays for the moves before the first last resort, and another for the few that follow"


def _weight(game: Rewriting, letter: str, line: LinearWeight) -> Weight:
    return Weight(game.sequence, letter, line.slope * i + line.offset, dict(enumerate(line.small, 1)))


def by_two_weights(game: Rewriting, weights: TwoWeights, statement: str, values: Sequence[int]) -> Argument:
    """For a game from ones. Raises NoPencilProof unless the weights give these `values`."""
    F, scale = game.sequence, weights.scale
    u, w = _weight(game, "u", weights.early), _weight(game, "w", weights.late)
    falls = [change_in_weight(u, rule).times(-1) for rule in game.ordinary]
    falls += [change_in_weight(w, rule).times(-1) for rule in game.rules]
    bounds = [(u(1) * size + weights.spare) // scale for size in range(1, len(values) + 1)]
    if bounds != list(values) or not all(fall.is_at_least(scale) for fall in falls):
        raise NoPencilProof

    u_later, w_later = (shown(F, sum_of(F, weight.usual)) for weight in (u, w))
    cases = sum(len(fall.small) for fall in falls)
    families = sum(fall.usual is not None for fall in falls)
    groups = []
    for group in weights.scarce:
        terms = joined([f"${symbols.term(F, index)}$" for index in group.indices])
        groups.append([terms, f"${group.most}$", f"${group.price}$"])
    proof: list[Block] = [
        f"Give the term with index $i$ two weights, $u(i)$ and $w(i)$. For $i > {len(u.own)}$ they are ${u_later}$ and "
        f"${w_later}$, and for smaller $i$ they are in the table. None is negative. Let $U(P)$ and $W(P)$ be their "
        "totals over a position $P$.",
        Table(["$i$", "$u(i)$", "$w(i)$"], [[f"${k}$", f"${number(u(k))}$", f"${number(w(k))}$"] for k in u.own]),
        f"Every ordinary move lowers $U$ by at least ${scale}$, and every move lowers $W$ by at least ${scale}$. "
        f"That comes to {counted(cases, 'comparison')} of numbers and {families} of linear functions of $i$, which "
        "were checked by machine.",
        f"A finished game first makes ordinary moves, up to a position $P$ that has none. There are at most "
        f"$({u(1)}n − U(P))/{scale}$ of those. If $P$ is the end, we are done. If the end is another position $Q$, "
        f"there are at most $(W(P) − W(Q))/{scale}$ further moves.",
        "Since $P$ has no ordinary move, it holds few terms from each of these groups.",
        Table(["Group", "Most terms", "Price"], groups),
        "For each $i$, the prices of the groups that hold its term add up to at least $w(i) − u(i)$. So $W(P) − U(P)$ "
        f"is at most the sum of each price times the most terms, which is ${weights.excess}$.",
    ]
    if weights.floor:
        least = weights.least_value
        proof.append(
            f"A last resort applies to $P$, so its value is at least ${least}$, and by {cite('conserves-value')} so is "
            f"that of $Q$. A term of value $v < {least}$ has $w ≥ {weights.floor}v/{least}$, and any other has "
            f"$w ≥ {weights.floor}$. So $W(Q) ≥ {weights.floor}$."
        )
    proof.append(f"In all, there are at most $({u(1)}n + {weights.spare})/{scale}$ moves, which gives the bound.")
    return Argument(statement, IDEA, proof, by_machine=True)

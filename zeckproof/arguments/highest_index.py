"""Why every game ends, if each move raises the highest index that it touches."""

from zeckproof.arguments import symbols
from zeckproof.arguments.sums import NoPencilProof, shape_of
from zeckproof.arguments.weights import f_moves_one_way
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Rule
from zeckproof.kernel.terms import all_of, any_of
from zeckproof.notation.prose import Argument, Block, Table, cite
from zeckproof.prover.examples import is_contradictory


def _raises(rule: Rule) -> bool:
    """Whether the rule always gives a higher index than any that it takes."""
    options = []
    for given, copies in rule.gives.runs:
        above_all = all_of((many < 1) | (taken < given) for taken, many in rule.takes.runs)
        options.append((copies >= 1) & above_all)
    return is_contradictory(rule.condition & ~any_of(options))


def by_the_highest_index(game: Rewriting, statement: str, direction: int) -> Argument:
    """The value must be known to be kept. Raises NoPencilProof if the rules are not seen to be of this kind."""
    F = game.sequence
    raising = [rule for rule in game.rules if _raises(rule)]
    switches = [rule for rule in game.rules if rule not in raising]
    if not F.increases or not all(direction and shape_of(F, rule).only_reorders for rule in switches):
        raise NoPencilProof
    proof: list[Block] = [
        f"By {cite('conserves-value')}, all the positions of a game have one value, $v$. The sequence rises, so a "
        "position has at most $v$ terms, and no index above $v$. Let $W(P)$ be the sum of $(v + 1)^{i}$ over the "
        "indices $i$ of the terms of $P$. It is a whole number, and less than $(v + 1)^{v + 1}$.",
        "Each rule in the table gives a term whose index, say $k$, is higher than any that the rule takes.",
        Table(["Rule", "Move"], [[symbols.name(rule), symbols.move_if(F, rule)] for rule in raising]),
        "That term adds $(v + 1)^{k}$ to $W$. The terms taken, at most $v$ of them, remove at most "
        "$v(v + 1)^{k − 1}$, which is less. So such a move raises $W$, and this can happen only finitely often.",
    ]
    if switches:
        proof.append("The other moves only reorder terms, and keep $W$. They cannot go on for ever either.")
        proof += f_moves_one_way(game, switches, falls=direction < 0)
        proof.append("Since $f$ is a whole number between $0$ and $v^{2}$, such moves must stop.")
    but = ", or else only reorders terms" if switches else ""
    return Argument(statement, f"every move raises the highest index that it touches{but}", proof)

"""Why every game ends: a monovariant, and what each rule does to it."""

from zeckproof.arguments.highest_index import by_the_highest_index
from zeckproof.arguments.sums import NoPencilProof, i
from zeckproof.arguments.weights import Weight, changes_in_weight, f_moves_one_way, how_to_check, table_of
from zeckproof.games.rewriting import Rewriting
from zeckproof.kernel.terms import Term
from zeckproof.notation.formulas import show
from zeckproof.notation.prose import Argument, Block, cite, literal
from zeckproof.notation.words import counted
from zeckproof.semantics.highest_index import HighestIndex
from zeckproof.semantics.monovariants import LinearWeight, Monovariant

STATEMENT = "Every game ends, from any position."

_KNOWN = {LinearWeight(0, 1): "the number of terms", LinearWeight(1, 0): "the sum of the indices"}


def termination_in_words(
    game: Rewriting, certificate: Monovariant | HighestIndex | Term, value_is_kept: bool
) -> Argument:
    if isinstance(certificate, Term):
        quantity = literal(show(certificate))
        return _by_machine(game, f"the spec's own quantity {quantity} falls")
    try:
        if isinstance(certificate, HighestIndex):
            if not value_is_kept:
                raise NoPencilProof
            return by_the_highest_index(game, STATEMENT, certificate.direction)
        if certificate.direction and not value_is_kept:
            raise NoPencilProof
        if certificate.weight is None:
            return _by_running_totals(game, certificate.direction < 0)
        return _by_weight(game, certificate.weight, certificate.direction)
    except NoPencilProof:
        return _by_machine(game, literal(str(certificate)))


def _by_machine(game: Rewriting, falls: str) -> Argument:
    checked = (
        f"With every move, {falls}. This was checked by machine, for all indices, and for each of the "
        f"{counted(len(game.rules), 'rule')}. So was the fact that this can happen only finitely often."
    )
    return Argument(STATEMENT, falls, [checked], by_machine=True)


def _f_is_bounded(falls: bool) -> str:
    if falls:
        return "$f$ is a whole number, and never negative"
    return "$f$ is a whole number, and at most the square of the value"


def _by_running_totals(game: Rewriting, falls: bool) -> Argument:
    proof = f_moves_one_way(game, game.rules, falls=falls)
    proof.append(f"Since {_f_is_bounded(falls)}, it can {'fall' if falls else 'rise'} only finitely often.")
    return Argument(STATEMENT, f"every move {'lowers' if falls else 'raises'} the sum of the running totals", proof)


def _weight(game: Rewriting, line: LinearWeight) -> Weight:
    """The weight of `total_weight`, with its small cases worked out."""
    F = game.sequence
    own = {index: weight + line.padding * F(index) for index, weight in line.exceptions.items()}
    return Weight(F, "w", line.padding * F(i) + line.slope * i + line.offset, own)


def _by_weight(game: Rewriting, line: LinearWeight, direction: int) -> Argument:
    F = game.sequence
    weight = _weight(game, line)
    falls = [change.times(-1) for change in changes_in_weight(game, weight)]
    if not all(fall.is_at_least(0 if direction else 1) for fall in falls) or (line.padding and not F.increases):
        raise NoPencilProof
    if line in _KNOWN:
        quantity = _KNOWN[line]
        opening = f"Let $W(P)$ be {quantity} of the position $P$."
    else:
        quantity = "a weighted count of the terms"
        opening = (
            f"Give the term with index $i$ the weight $w(i)$, where {weight.in_words}. "
            "Let $W(P)$ be the total weight of the position $P$."
        )
    if line.padding:
        opening += " The sequence rises, so its $i$th term is at least $i$, and no weight is negative."
    opening += f" The table gives what each rule takes from $W$.{how_to_check(weight, falls)}"
    proof: list[Block] = [opening, table_of(F, falls, "Fall in $W$")]
    if not direction:
        proof.append("So every move lowers $W$. It is a whole number and never negative, so it cannot fall for ever.")
        return Argument(STATEMENT, f"every move lowers {quantity}", proof)

    level = [fall.rule for fall in falls if not fall.is_at_least(1)]
    proof.append(
        "So $W$ never rises, and it can fall only finitely often. It remains to see that the moves which keep $W$ "
        f"cannot go on for ever. They keep the value, by {cite('conserves-value')}."
    )
    proof += f_moves_one_way(game, level, falls=direction < 0)
    proof.append(f"Since {_f_is_bounded(direction < 0)}, such moves must stop.")
    return Argument(
        STATEMENT, f"no move raises {quantity}, and those that keep it move the running totals one way", proof
    )

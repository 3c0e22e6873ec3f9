"""Why no game is longer, or shorter, than a bound: what each rule gains, and what a whole game gains."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress

from zeckproof.arguments import symbols
from zeckproof.arguments.last_resort import by_two_weights
from zeckproof.arguments.recursion import by_recursion, by_recursion_to_any_end, recursion_in
from zeckproof.arguments.sums import NoPencilProof, added, shown, sum_of
from zeckproof.arguments.weights import (
    Change,
    Weight,
    changes_in_weight,
    f_moves_one_way,
    how_to_check,
    number,
    table_of,
)
from zeckproof.games.rewriting import Rewriting
from zeckproof.kernel.terms import INT, Term, replaced, subterms, variable
from zeckproof.notation.prose import Argument, Block, cite, literal
from zeckproof.notation.words import counted, joined
from zeckproof.prover import reach
from zeckproof.prover.lengths.bounds import LengthBound
from zeckproof.semantics.endings import AmongFew, AtTheGreedy, Ending
from zeckproof.semantics.greedy import greedy_in
from zeckproof.semantics.lists import n


class LengthInWords:
    """`values` are those of the proved bound, from n = 1. A line of argument is used only if it gives the same."""

    def __init__(
        self, game: Rewriting, bound: LengthBound, ending: Ending | None, values: Sequence[int], *, above: bool
    ) -> None:
        self.game, self.bound, self.ending, self.values, self.above = game, bound, ending, values, above
        self.letter = "g" if above else "h"
        self.total = self.letter.upper()
        self.sizes = range(1, len(values) + 1)

    def argument(self, words: str, value_is_kept: bool) -> Argument:
        """`words` state the theorem, should its bound have no form that suits a paper."""
        try:
            if self.bound.two_weights and self.above and not self.game.starts:
                statement = self._statement(self.bound.moves, []) or literal(words)
                return by_two_weights(self.game, self.bound.two_weights, statement, self.values)
            if self.bound.weight is not None:
                recursion = recursion_in(self.bound.weight)
                if recursion and self.above and value_is_kept and not self.game.starts:
                    if isinstance(self.ending, AtTheGreedy):
                        return by_recursion(self.game, self.bound, recursion, self.values)
                    return by_recursion_to_any_end(self.game, recursion, self.values)
                return self._by_weight(words)
            if value_is_kept:
                return self._by_running_totals()
        except NoPencilProof:
            pass
        checked = (
            "A quantity that changes by a bounded amount with every move was followed from the start to the end of "
            f"the game. This was checked by machine, for all indices, and for each of the "
            f"{counted(len(self.game.rules), 'rule')}."
        )
        return Argument(
            self._any_statement() or literal(words), "a quantity that every move changes", [checked], by_machine=True
        )

    def _any_statement(self) -> str | None:
        if self.bound.weight is not None:
            with suppress(NoPencilProof):
                return self._weighed_statement(Weight.of(self.game.sequence, self.letter, self.bound.weight))
        return self._statement(self.bound.moves, [])

    def _statement(self, moves: Term, meanings: list[str]) -> str | None:
        F = self.game.sequence
        Z = greedy_in(F).Z(n)
        if any(part is Z for part in subterms(moves)):
            moves = replaced(moves, {Z: variable("Z(n)", INT)})
            meanings = ["$Z(n)$ is the number of terms in the greedy decomposition of $n$", *meanings]
        if not symbols.is_arithmetic(F, moves):
            return None
        return self._claimed(symbols.formula(F, moves), meanings)

    def _claimed(self, moves: str, meanings: Sequence[str]) -> str:
        where = f", where {'; and '.join(meanings)}" if meanings else ""
        return f"Every finished game on $n$ has at {'most' if self.above else 'least'} ${moves}$ moves{where}."

    def _by_running_totals(self) -> Argument:
        first = self.game.sequence(1)
        if self.game.starts or list(self.values) != [first * size * (size - 1) // 2 for size in self.sizes]:
            raise NoPencilProof
        factor = "" if first == 1 else str(first)
        proof = f_moves_one_way(self.game, self.game.rules, falls=True)
        proof.append(
            f"So every move lowers $f$ by at least $1$. At the start $f$ is ${factor}n(n + 1)/2$. It is never less "
            f"than the last running total, which is ${factor}n$. The difference is the bound."
        )
        return Argument(
            self._claimed(f"{factor}n(n − 1)/2", []), "every move lowers the sum of the running totals", proof
        )

    def _gains(self) -> tuple[Weight, list[Change]]:
        """A weight for all indices if the certificate's serves, and otherwise for the few that play meets."""
        assert self.bound.weight is not None
        scale = self.bound.scale
        held = reach.from_the_start(self.game)
        weight = Weight.of(self.game.sequence, self.letter, self.bound.weight, held)
        gains = changes_in_weight(self.game, weight)
        if self.above and all(gain.is_at_least(scale) for gain in gains):
            return weight, gains
        if not self.above and all(gain.times(-1).is_at_least(-scale) for gain in gains):
            return weight, gains
        raise NoPencilProof

    def _by_weight(self, words: str) -> Argument:
        F, scale, total = self.game.sequence, self.bound.scale, self.total
        weight, gains = self._gains()
        opening = ""
        if weight.held:
            terms = joined([f"${symbols.term(F, index)}$" for index in sorted(weight.held)])
            opening = f"The start holds only {terms}, or some of these, and no rule makes another term from them. "
        opening += (
            f"Give the term with index $i$ the weight ${self.letter}(i)$, where {weight.in_words}. "
            f"Let ${total}(P)$ be the total weight of the position $P$."
        )
        most = f"at {'least' if self.above else 'most'} ${scale}$"
        per_move = "" if scale == 1 else f", divided by ${scale}$"
        last, by_machine = self._whole_game(weight)
        proof: list[Block] = [
            opening,
            *weight.first_values,
            f"The next table gives what each rule adds to ${total}$.{how_to_check(weight, gains)}",
            table_of(F, gains, f"Gain in ${total}$"),
            f"So every move adds {most}, and the number of moves is at {'most' if self.above else 'least'} the gain "
            f"from the start to the end{per_move}. {last}",
        ]
        idea = f"every move adds {most} to a weighted count of the terms"
        return Argument(self._weighed_statement(weight) or literal(words), idea, proof, by_machine)

    def _weighed_statement(self, weight: Weight) -> str | None:
        assert self.bound.weight is not None
        F = self.game.sequence
        of_the_greedy = self.bound.weight(F.decomposition(n))
        moves, meanings = self.bound.moves, []
        if any(part is of_the_greedy for part in subterms(moves)):
            moves = replaced(moves, {of_the_greedy: variable(f"{self.total}_{{n}}", INT)})
            meanings.append(
                f"${self.total}_{{n}}$ is the sum of ${self.letter}(i)$ over the indices $i$ of the terms in the "
                f"greedy decomposition of $n$, with {weight.in_words}"
            )
        return self._statement(moves, meanings)

    def _final_counts(self, size: int) -> Mapping[int, int] | None:
        value = self.game.value(self.game.start(size))
        if isinstance(self.ending, AtTheGreedy):
            return Counter(self.game.sequence.greedy(value))
        if isinstance(self.ending, AmongFew):
            return self.ending.counts(self.game.sequence, value)
        return None

    def _in_moves(self, gain: int) -> int:
        return gain // self.bound.scale if self.above else -(-gain // self.bound.scale)

    def _whole_game(self, weight: Weight) -> tuple[str, bool]:
        """What a whole game gains, in words; and whether those leave a step to the machine."""
        F = self.game.sequence
        at_first = [weight.total(self.game.start(size)) for size in self.sizes]
        start = "" if self.game.starts else f"The start weighs ${shown(F, added([(weight(1), sum_of(F, n))]))}$. "
        rounding = "" if self.bound.scale == 1 else ", since the number of moves is whole"
        finals = [self._final_counts(size) or {} for size in self.sizes]
        at_last = [sum(copies * weight(index) for index, copies in final.items()) for final in finals]
        gained = [self._in_moves(last - first) for first, last in zip(at_first, at_last, strict=True)]
        if isinstance(self.ending, AtTheGreedy | AmongFew) and gained == list(self.values):
            where = "the greedy decomposition" if isinstance(self.ending, AtTheGreedy) else "one known position"
            return (
                f"{start}By {cite('final-position')}, the game ends at {where}. That gives the bound{rounding}.",
                False,
            )
        if self.above and [self._in_moves(-first) for first in at_first] == list(self.values):
            return (
                f"{start}No weight is positive, so the end weighs at most $0$. That gives the bound{rounding}.",
                False,
            )
        example = f"at $n = {len(self.values)}$ it is ${number(self.values[-1])}$"
        return (
            f"{start}That the weight of the end gives the bound was checked by machine, for all $n$; {example}.",
            True,
        )

"""The lemmas that say all that is needed of a numeration, and of an automaton that reads it."""

from functools import cache

from zeckproof.games.arithmetic import natural
from zeckproof.kernel.terms import INT, TRUE, all_of, any_of, if_, implies, variables
from zeckproof.prover.lemmas import lemma, unfold
from zeckproof.semantics.digits import Automaton, Metallic, Numeration, reading

n, m, e, f = variables("n m e f", INT)


class NumerationFacts:
    """`split` takes the last digit off a number, and `join` puts one on. Nothing else opens the definitions."""

    def __init__(self, numeration: Numeration) -> None:
        down, digit, up, top = numeration.down, numeration.digit, numeration.up, numeration.top
        most_after = numeration.most_after
        shorter = all_of(down(n) >= 0, (down(n) < n) | (n == 0), down(n) <= n)
        last = (digit(n) >= 0) & (digit(n) <= most_after(digit(down(n)))) & (n == up(down(n)) + digit(n))
        shifted = up(n) == numeration.times * up(down(n)) + numeration.plus * down(n) + (top + 1) * digit(n)
        self.split = lemma("a number is its last digit and the rest", implies(n >= 0, shorter & last & shifted))
        joined = up(m) + e
        fits = (m >= 0) & (e >= 0) & (e <= most_after(digit(m)))
        self.join = lemma(
            "a digit may be appended", implies(fits, (joined >= 0) & (down(joined) == m) & (digit(joined) == e))
        )
        self.zero = lemma("the digits of 0", (down(0) == 0) & (digit(0) == 0) & (up(0) == 0))
        listed = any_of(digit(n) == value for value in range(top + 1))
        after_top = implies(digit(down(n)) == top, digit(n) == 0) if numeration.zero_after_top else TRUE
        self.digits = lemma("the digits", implies(n >= 0, listed & after_top)).by(self.split(), depth=0)
        if isinstance(numeration, Metallic):
            self._by_counting(numeration)

    def _by_counting(self, numeration: Metallic) -> None:
        """The digits of n come from those of n − 1: raise the last, or if it has no room, carry."""
        counter, down, digit, up = numeration.counter, numeration.down, numeration.digit, numeration.up
        most_after = numeration.most_after
        self.zero.by(unfold(down(0), digit(0), up(0), counter(0, 0)), depth=0)
        enough = lemma("the counter ignores f", implies((n >= 0) & (n <= f), counter(f, n) == counter(n, n)))
        enough.by(unfold(counter(f, n)), induct=f, depth=0)

        before = n - 1
        raised = (down(n) == down(before)) & (digit(n) == digit(before) + 1)
        carried = (down(n) == down(before) + 1) & (digit(n) == 0)
        step = if_(digit(before) < most_after(digit(down(before))), raised, carried)
        following = lemma("the next number", implies((n > 0) & (down(before) >= 0) & (down(before) <= before), step))
        following.by(
            unfold(down(n), digit(n), down(before), digit(before), digit(down(before)), counter(n, n)),
            enough(f=before, n=down(before)),
            depth=0,
        )
        rises = lemma("up rises", implies((m >= 0) & (m < n), up(n) > up(m) + most_after(digit(m))))
        rises.by(unfold(up(n)), induct=n, depth=0)
        grows = lemma("up grows", implies(n > 0, up(n) > n)).by(unfold(up(n)), self.zero(), induct=n, depth=0)
        self.split.by(
            following(), self.zero(), unfold(up(n), up(down(before) + 1)), grows(n=down(n)), induct=n, depth=0
        )
        joined = up(m) + e
        both_ways = [rises(n=down(joined)), rises(m=down(joined), n=m)]
        self.join.by(self.split(n=joined), both_ways, grows(n=m), self.zero(), depth=0)


facts_of = cache(NumerationFacts)


class ReadingFacts:
    def __init__(self, automaton: Automaton) -> None:
        numeration, formulas = automaton.numeration, reading(automaton)
        facts, numbers, state = facts_of(numeration), formulas.numbers, formulas.state
        zeros = [0] * automaton.width
        self.start = lemma("the first state", state(*zeros) == 0).by(unfold(state(*zeros)), facts.zero(), depth=0)
        leading = lemma("leading zeros", formulas.arrow(0, *zeros) == 0).by_evaluation()
        later = formulas.arrow(state(*map(numeration.down, numbers)), *map(numeration.digit, numbers))
        self.step = lemma("one more digit", implies(natural(numbers), state(*numbers) == later)).by(
            [unfold(state(*numbers)), self.start(), facts.zero(), leading()],
            [facts.split(n=number) for number in numbers],
            depth=0,
        )


reading_facts = cache(ReadingFacts)

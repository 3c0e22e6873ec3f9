"""An automaton for the graph of each function such as `least_term`, with the lemma that ties the two together.

The functions on Zeckendorf's system are defined by the greedy decomposition, so the first lemmas show that `down` and
`digit` give it.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from zeckproof.kernel.functions import Function, Int, List, define
from zeckproof.kernel.terms import INT, Like, Term, cons, head, if_, implies, variables
from zeckproof.prover.heaps.digits.numerations import facts_of, reading_facts
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold
from zeckproof.prover.library.greedy import greedy_facts
from zeckproof.prover.library.sequences import facts_about
from zeckproof.semantics.digit_words import F, least_term, nim_sum, shifted_value, starts_at_odd_index, zeckendorf_shift
from zeckproof.semantics.digits import BINARY, ZECKENDORF, Automaton, reading
from zeckproof.semantics.greedy import greedy_in
from zeckproof.semantics.lists import valid
from zeckproof.semantics.sums import value_of

n, i, a, b, e = variables("n i a b e", INT)


class Graph(NamedTuple):
    """The automaton accepts a function's arguments and its value, or the arguments at which a predicate holds."""

    automaton: Automaton
    fact: Lemma  # in the function's parameters


@cache
def graphs() -> dict[Function, Graph]:
    zeckendorf = _Zeckendorf()
    return {
        nim_sum: _nim_sum(),
        least_term: zeckendorf.least_term(),
        starts_at_odd_index: zeckendorf.starts_at_odd_index(),
        zeckendorf_shift: zeckendorf.shift(),
    }


def _read(automaton: Automaton, *numbers: Like) -> Iterator[Hint]:
    """Hints: the automaton's last step on these numbers, its arrows, and the digits of 0."""
    formulas, facts = reading(automaton), reading_facts(automaton)
    yield facts.step.at(dict(zip(formulas.numbers, numbers, strict=True))), facts.start()
    yield facts_of(automaton.numeration).zero()
    for state, letter, target in automaton.arrows:
        yield lemma("an arrow", formulas.arrow(state, *letter) == target).by_evaluation()()


def _nim_sum() -> Graph:
    automaton = Automaton(BINARY, tuple((0, (x, y, x ^ y), 0) for x, y in product((0, 1), repeat=2)), (0,))
    formulas, numbers = reading(automaton), (a, b, nim_sum(a, b))
    opened = [unfold(BINARY.down(number), BINARY.digit(number)) for number in numbers]
    natural = (a >= 0) & (b >= 0)
    reads = lemma("the digits of a nim-sum", implies(natural, (numbers[2] >= 0) & (formulas.state(*numbers) == 0))).by(
        _read(automaton, *numbers), opened, unfold(numbers[2]), induct=a + b, cases=[{a: a // 2, b: b // 2}], depth=0
    )
    fact = lemma("the automaton of nim_sum", implies(natural, (numbers[2] >= 0) & formulas.accepts(*numbers)))
    return Graph(automaton, fact.by(reads(), unfold(formulas.accepts(*numbers)), depth=0))


class _Zeckendorf:
    def __init__(self) -> None:
        down, digit, up = ZECKENDORF.down, ZECKENDORF.digit, ZECKENDORF.up
        facts = facts_of(ZECKENDORF)
        split, zero, rest = facts.split(), facts.zero(), down(n)

        @define(because=[split])
        def indices(n: Int, i: Int) -> List:
            """The places of the ones among the digits of n, when the last place is i."""
            return if_(n <= 0, [], if_(digit(n) == 1, cons(i, indices(rest, i + 1)), indices(rest, i + 1)))

        self.indices = indices
        worth = self.worth
        self.opened = lemma(
            "one digit of the value", implies(n >= 0, worth(n, i) == worth(rest, i + 1) + if_(digit(n) == 1, F(i), 0))
        ).by(unfold(indices(n, i), indices(rest, i + 1), worth(n, i)), zero, depth=0)
        self.nothing = lemma("no digits", worth(0, i) == 0).by(unfold(indices(0, i), worth(0, i)), depth=0)
        by_places = {n: rest, i: i + 1}
        recurs = lemma(
            "shifted values recur", implies((n >= 0) & (i >= 1), worth(n, i + 2) == worth(n, i + 1) + worth(n, i))
        ).by(self._opened_at(i, i + 1, i + 2), unfold(F(i + 2)), split, induct=n, cases=[by_places], depth=0)
        first_terms = facts_about(F).first_terms()
        self.adds_up = lemma("the digits add up", implies(n >= 0, (worth(n, 1) == n) & (worth(n, 2) == up(n)))).by(
            [self._opened_at(1, 2), recurs(n=rest, i=1), first_terms, split, zero], induct=n, cases=[{n: rest}], depth=0
        )
        listed = indices(n, i)
        is_greedy = greedy_in(F).is_greedy(listed, a)
        fits = (n >= 0) & (i >= 1) & (a < F(i)) & implies(digit(n) == 1, a + F(i) < F(i + 1))
        greedy = lemma("the digits are greedy", implies(fits, valid(listed) & is_greedy)).by(
            [unfold(listed, valid(listed), is_greedy, F(i + 2)), split, facts_about(F).increasing()],
            induct=n,
            cases=[by_places, by_places | {a: a + F(i)}],
            depth=0,
        )
        self.are_zeckendorfs = lemma("the digits are Zeckendorf's", implies(n >= 0, indices(n, 1) == F.greedy(n))).by(
            greedy(i=1, a=0), self.adds_up(), greedy_facts(F).unique(P=indices(n, 1)), first_terms, depth=0
        )

    def worth(self, number: Like, place: Like) -> Term:
        """The value of the number's digits, if the last of them stands for F(place)."""
        return value_of(F)(self.indices(number, place))

    def _opened_at(self, *places: Like) -> Hint:
        return [(self.opened(i=place), self.nothing(i=place)) for place in places]

    def least_term(self) -> Graph:
        down, digit, up, facts = ZECKENDORF.down, ZECKENDORF.digit, ZECKENDORF.up, facts_of(ZECKENDORF)

        @define(because=[facts.split()])
        def last_one(n: Int) -> Int:
            """n with every digit but its last 1 made 0."""
            return if_(n <= 0, 0, if_(digit(n) == 1, 1, up(last_one(down(n)))))

        # In state 0 both numbers are 0, in state 1 only the second is, and state 2 has seen the last 1.
        before_it = [(state, (1, 0), 1) for state in (0, 1)] + [(state, (0, 0), state) for state in (0, 1, 2)]
        automaton = Automaton(ZECKENDORF, (*before_it, (0, (1, 1), 2), (1, (1, 1), 2)), (0, 2))
        formulas, low = reading(automaton), last_one(n)
        digits = [facts.split(), facts.zero(), facts.join(m=0, e=1), facts.join(m=last_one(down(n)), e=0)]
        early = formulas.state(n, 0)
        waits = lemma("before the last 1", implies(n >= 0, (early == 0) | (early == 1)))
        waits.by(_read(automaton, n, 0), facts.split(), induct=n, cases=[{n: down(n)}], depth=0)
        reads = lemma("after the last 1", implies(n > 0, (low >= 0) & (formulas.state(n, low) == 2))).by(
            _read(automaton, n, low), unfold(low), waits(n=down(n)), digits, induct=n, cases=[{n: down(n)}], depth=0
        )
        is_least = (low >= 0) & (self.worth(low, i) == F(head(self.indices(n, i))))
        least = lemma("the last 1 is the least term", implies((n > 0) & (i >= 1), is_least)).by(
            [unfold(low, self.indices(n, i)), self.opened(n=low), self.nothing(i=i + 1), digits],
            induct=n,
            cases=[{n: down(n), i: i + 1}],
            depth=0,
        )
        accepts = formulas.accepts(n, least_term(n))
        fact = lemma("the automaton of least_term", implies(n >= 0, (least_term(n) >= 0) & accepts)).by(
            [reads(), least(i=1), self.adds_up(n=low), self.are_zeckendorfs(), reading_facts(automaton).start()],
            unfold(least_term(n), accepts),
            depth=0,
        )
        return Graph(automaton, fact)

    def starts_at_odd_index(self) -> Graph:
        # State 0 has seen no 1. State 1 has seen an even number of zeros since the last, and state 2 an odd number.
        ones = [(state, (1,), 1) for state in (0, 1, 2)]
        automaton = Automaton(ZECKENDORF, (*ones, (0, (0,), 0), (1, (0,), 2), (2, (0,), 1)), (1,))
        formulas = reading(automaton)
        by_parity = if_((head(self.indices(n, i)) - i) % 2 == 0, 1, 2)
        reads = lemma("the zeros after the last 1", implies(n > 0, formulas.state(n) == by_parity)).by(
            [_read(automaton, n), unfold(self.indices(n, i)), facts_of(ZECKENDORF).split()],
            induct=n,
            cases=[{n: ZECKENDORF.down(n), i: i + 1}],
            depth=0,
        )
        holds, accepts = starts_at_odd_index(n), formulas.accepts(n)
        fact = lemma("the automaton of starts_at_odd_index", implies(n >= 0, holds == accepts)).by(
            reads(i=1), self.are_zeckendorfs(), reading_facts(automaton).start(), unfold(holds, accepts), depth=0
        )
        return Graph(automaton, fact)

    def shift(self) -> Graph:
        down, digit, up, facts = ZECKENDORF.down, ZECKENDORF.digit, ZECKENDORF.up, facts_of(ZECKENDORF)
        # The state is the last digit of the second number, which must be the next digit of the first.
        automaton = Automaton(ZECKENDORF, ((0, (0, 0), 0), (0, (0, 1), 1), (1, (1, 0), 0)), (0,))
        formulas = reading(automaton)
        fits = (n >= 0) & (e >= 0) & (e <= ZECKENDORF.most_after(digit(n)))
        reads = lemma("the digits of a shift", implies(fits, formulas.state(n, up(n) + e) == e)).by(
            [_read(automaton, n, up(n) + e), facts.split(), facts.join(m=n)],
            induct=n,
            cases=[{n: down(n), e: digit(n)}],
            depth=0,
        )
        shifted = shifted_value(self.indices(n, i))
        moves = lemma("a shift moves the places", implies(n >= 0, shifted == self.worth(n, i + 1))).by(
            [unfold(self.indices(n, i), shifted), self._opened_at(i + 1), facts.split()],
            induct=n,
            cases=[{n: down(n), i: i + 1}],
            depth=0,
        )
        value = zeckendorf_shift(n)
        fact = lemma(
            "the automaton of zeckendorf_shift", implies(n >= 0, (value >= 0) & formulas.accepts(n, value))
        ).by(
            [reads(e=0), moves(i=1), self.adds_up(), self.are_zeckendorfs(), facts.join(m=n, e=0)],
            unfold(value, formulas.accepts(n, value)),
            depth=0,
        )
        return Graph(automaton, fact)

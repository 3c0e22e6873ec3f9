"""That a formula with such functions as `least_term` says the same as an automaton.

Each call, such as least_term(n), gets a track of its own, which the automaton of the function's graph ties to n. What
is left is arithmetic and automata, and each of the two implications is proved digit by digit.
"""

from collections.abc import Mapping
from functools import cache

from zeckproof.games.arithmetic import natural
from zeckproof.games.heaps import Heaps
from zeckproof.kernel.functions import Function, functions_in
from zeckproof.kernel.terms import BOOL, INT, Term, all_of, build, implies, substitute, subterms, variable
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover.heaps.budgets import digit_budget
from zeckproof.prover.heaps.certificates import WrongGuess
from zeckproof.prover.heaps.digits.antichains import Rejected
from zeckproof.prover.heaps.digits.graphs import graphs
from zeckproof.prover.heaps.digits.proofs import DigitProver
from zeckproof.prover.lemmas import Hint, Lemma, lemma
from zeckproof.semantics.digits import Automaton, Numeration, reading


def numeration_of(formula: Term) -> Numeration:
    """The one in which the formula's functions can be read."""
    for function in functions_in(formula):
        if function not in graphs():
            known = ", ".join(other.name for other in graphs())
            raise NotProved(f"no argument knows the function {function.name}: they know arithmetic, {known}")
    numerations = {graphs()[function].automaton.numeration for function in functions_in(formula)}
    if len(numerations) != 1:
        raise NotProved("the formula mixes base 2 with Zeckendorf's system, and no automaton reads both")
    return numerations.pop()


def says_the_same(prover: DigitProver, game: Heaps, automaton: Automaton, formula: Term) -> Hint:
    """Hints: at each position, the automaton accepts exactly when the formula holds."""
    flat = OnTracks(formula)
    accepts = reading(automaton).accepts(*game.heaps)
    given = game.where & all_of(flat.ties)
    try:
        hints = [prover.follows(given & accepts, flat.formula), prover.follows(given & flat.formula, accepts)]
    except Rejected as failure:
        raise WrongGuess(tuple(failure.values.get(heap, 0) for heap in game.heaps)) from None
    same = implies(natural([*game.heaps, *flat.values]) & given, accepts == flat.formula)
    return lemma("the automaton says the same", same).by(hints, depth=0).at(flat.values), flat.ties_hold


class OnTracks:
    """A formula, with a new track for the value of each call and for each argument that is no variable.

    q < least_term(n − 1) becomes q < v, with the ties u = n − 1 and "the graph of least_term accepts (u, v)".
    """

    def __init__(self, formula: Term) -> None:
        self.values: dict[Term, Term] = {}  # what each new track stands for
        self.ties: list[Term] = []
        self.ties_hold: list[Hint] = []  # of those values
        self._calls: list[tuple[Function, list[Term]]] = []  # with the tracks of the arguments and the value
        self._flat: dict[Term, Term] = {}
        for part in subterms(formula):
            if part.op == "call":
                self._flat[part] = self._called(part)
            else:
                self._flat[part] = build(part.op, tuple(self._flat[a] for a in part.args), part.sort, part.label)
        self.formula = self._flat[formula]
        self.with_ties = all_of(self.ties, self.formula)

    def _called(self, call: Term) -> Term:
        tracks = [self._as_a_track(argument) for argument in call.args]
        if isinstance(call.label.tag, Automaton):
            return reading(call.label.tag).accepts(*tracks)
        automaton, fact = graphs()[call.label]
        self.ties_hold.append(fact.at(call.label.at(call.args)))
        if call.sort == BOOL:
            return reading(automaton).accepts(*tracks)
        value = self._new_track(call)
        self.ties.append(reading(automaton).accepts(*tracks, value))
        self._calls.append((call.label, [*tracks, value]))
        return value

    def _as_a_track(self, term: Term) -> Term:
        if self._flat[term].op == "var":
            return self._flat[term]
        track = self._new_track(term)
        self.ties.append(track == self._flat[term])
        return track

    def _new_track(self, value: Term) -> Term:
        track = variable(f"v{len(self.values)}″", INT)
        self.values[track] = value
        return track

    def witnesses_are_the_values(self, witnesses: Mapping[Term, Term]) -> Hint:
        """Hints: numbers for the new tracks that meet the ties are the values that those stand for."""
        hints = []
        for function, tracks in self._calls:
            numbers = [*function.params, _VALUE]
            filled = [substitute(track, witnesses) for track in tracks]
            hints.append(_only_the_value(function).at(dict(zip(numbers, filled, strict=True))))
        return hints


_VALUE, _OTHER = variable("value", INT), variable("other value", INT)


@cache
def _only_the_value(function: Function) -> Lemma:
    """The automaton of the graph accepts no other number beside the arguments."""
    automaton, fact = graphs()[function]
    arguments, accepts = function.params, reading(automaton).accepts
    both = accepts(*arguments, _VALUE) & accepts(*arguments, _OTHER)
    why = DigitProver(automaton.numeration, digit_budget()).follows(both, _VALUE == _OTHER)
    unique = lemma("a graph has one value", implies(natural([*arguments, _VALUE, _OTHER]) & both, _VALUE == _OTHER))
    unique.by(why, depth=0)
    value = function(*arguments)
    stated = implies(natural([*arguments, _VALUE]) & accepts(*arguments, _VALUE), _VALUE == value)
    return lemma(f"the graph of {function.name}", stated).by(fact(), unique.at({_OTHER: value}), depth=0)

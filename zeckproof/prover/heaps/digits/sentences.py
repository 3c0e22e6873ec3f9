"""That a formula in the vocabulary of digits says the same as an automaton.

Each call, such as least_term(n), gets a track of its own, which the word's automaton ties to n. What is left is
arithmetic and automata, and each of the two implications is proved digit by digit.
"""

from zeckproof.games.arithmetic import natural
from zeckproof.games.heaps import Heaps
from zeckproof.kernel.functions import functions_in
from zeckproof.kernel.terms import BOOL, INT, Term, all_of, build, implies, subterms, variable
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover.heaps.certificates import WrongGuess
from zeckproof.prover.heaps.digits.antichains import Rejected
from zeckproof.prover.heaps.digits.covering import Prover
from zeckproof.prover.heaps.digits.words import words
from zeckproof.prover.lemmas import Hint, lemma
from zeckproof.semantics.digits import Automaton, Numeration, reading


def numeration_of(formula: Term) -> Numeration:
    """The one in which the formula's words can be read."""
    for function in functions_in(formula):
        if function not in words():
            known = ", ".join(word.name for word in words())
            raise NotProved(f"no argument knows the function {function.name}: they know arithmetic, {known}")
    numerations = {words()[function].automaton.numeration for function in functions_in(formula)}
    if len(numerations) != 1:
        raise NotProved("the formula mixes base 2 with Zeckendorf's system, and no automaton reads both")
    return numerations.pop()


def says_the_same(prover: Prover, game: Heaps, automaton: Automaton, formula: Term) -> Hint:
    """Hints: at each position, the automaton accepts exactly when the formula holds."""
    flat = _Flattened(formula)
    accepts = reading(automaton).accepts(*game.heaps)
    given = game.where & all_of(flat.ties)
    try:
        hints = [prover.follows(given & accepts, flat.formula), prover.follows(given & flat.formula, accepts)]
    except Rejected as failure:
        raise WrongGuess(tuple(failure.values.get(heap, 0) for heap in game.heaps)) from None
    same = implies(natural([*game.heaps, *flat.values]) & given, accepts == flat.formula)
    return lemma("the automaton says the same", same).by(hints, depth=0).at(flat.values), flat.hints


class _Flattened:
    def __init__(self, formula: Term) -> None:
        self.values: dict[Term, Term] = {}  # what each new track stands for
        self.ties: list[Term] = []
        self.hints: list[Hint] = []
        self._flat: dict[Term, Term] = {}
        for part in subterms(formula):
            if part.op == "call":
                self._flat[part] = self._called(part)
            else:
                self._flat[part] = build(part.op, tuple(self._flat[a] for a in part.args), part.sort, part.label)
        self.formula = self._flat[formula]

    def _called(self, call: Term) -> Term:
        automaton, fact = words()[call.label]
        self.hints.append(fact.at(call.label.at(call.args)))
        tracks = [self._as_a_track(argument) for argument in call.args]
        if call.sort == BOOL:
            return reading(automaton).accepts(*tracks)
        value = self._new_track(call)
        self.ties.append(reading(automaton).accepts(*tracks, value))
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

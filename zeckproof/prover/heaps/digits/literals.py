"""Facts about a few numbers, the tracks, that can be followed digit by digit.

A literal's state is a few integers, and `means` says what it claims of the numbers read so far. For a − b ≥ 0 in base
2, the state (1, 2) claims that a − b ≥ 1 so far, and at least 2 with a 0 appended to both. So no automaton for addition
is needed.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from itertools import count
from typing import TypeVar

from zeckproof.games.arithmetic import ONE, Form, plus, term_of
from zeckproof.kernel.terms import Term, any_of
from zeckproof.prover.heaps.digits.numerations import reading_facts
from zeckproof.prover.lemmas import Hint, unfold
from zeckproof.semantics.digits import DEAD, Automaton, Numeration, reading

State = tuple[int, ...]
Number = TypeVar("Number", int, Term)


class Literal(ABC):
    """An automaton for the search, and the same as formulas for the kernel. The hints are any that those need."""

    tracks: Sequence[Term]
    formula: Term
    start: State

    @abstractmethod
    def negated(self) -> "Literal": ...

    @abstractmethod
    def step(self, state: State, digits: Mapping[Term, int]) -> State | None:
        """The state after one more digit of each track. None if the literal can no longer come true."""

    @abstractmethod
    def accepts(self, state: State) -> bool:
        """Whether the literal is true if the digits end here."""

    @abstractmethod
    def is_final(self, state: Sequence[Term]) -> Term:
        """`accepts`, as a formula."""

    @abstractmethod
    def is_edge(self, state: Sequence[Term], digits: Mapping[Term, Term], target: Sequence[Term]) -> Term:
        """`step`, as a formula."""

    @abstractmethod
    def means(self, state: Sequence[Term]) -> Term:
        """What is true of the tracks when they have brought the literal to this state."""

    def start_hints(self) -> Hint:
        return []

    def step_hints(self, values: Mapping[Term, Term]) -> Hint:
        return []

    def final_hints(self, values: Mapping[Term, Term]) -> Hint:
        return []


class _OnAForm(Literal):
    """The state is about the form without its constant, and about that form of the tracks with a 0 appended."""

    start = (0, 0)

    def __init__(self, numeration: Numeration, form: Form) -> None:
        self.numeration, self.form = numeration, form
        self.linear = {track: c for track, c in form.items() if track is not ONE}
        self.constant = form.get(ONE, 0)
        self.tracks = list(self.linear)
        self.now = term_of(self.linear)
        self.shifted = term_of({numeration.up(track): c for track, c in self.linear.items()})

    def _moved(self, state: Sequence[Number], last: Number) -> tuple[Number, Number]:
        """The two values after one more digit, when the form of those digits is `last`."""
        numeration, (now, shifted) = self.numeration, state
        return shifted + last, numeration.times * shifted + numeration.plus * now + (numeration.top + 1) * last

    def _on_numbers(self, state: State, digits: Mapping[Term, int]) -> tuple[int, int]:
        return self._moved(state, sum(c * digits[track] for track, c in self.linear.items()))

    def _on_terms(self, state: Sequence[Term], digits: Mapping[Term, Term]) -> tuple[Term, Term]:
        return self._moved(state, term_of({digits[track]: c for track, c in self.linear.items()}))


class AtLeast(_OnAForm):
    """form ≥ 0. The state holds two lower bounds.

    Once both are large, no later digits can make the form negative, and once both are very negative, none can save it.
    Only finitely many states lie between.
    """

    def __init__(self, numeration: Numeration, form: Form) -> None:
        super().__init__(numeration, form)
        self.formula = term_of(form) >= 0
        positive = sum(c for c in self.linear.values() if c > 0)
        negative = -sum(c for c in self.linear.values() if c < 0)
        self._always_true = self._lasting(-self.constant, against=negative)
        now, shifted = self._lasting(1 + self.constant, against=positive)  # the same, for the opposite form
        self._always_false = -now, -shifted

    def _lasting(self, least: int, against: int) -> tuple[int, int]:
        """Two bounds of at least `least` that no digits can lower, if the negative coefficients add up to −against."""
        numeration = self.numeration
        loss = numeration.top * against  # the most that one letter takes from the form
        if not numeration.zero_after_top:
            return max(least, loss), numeration.times * max(least, loss)
        bounds = ((now, now + loss) for now in count(max(least, 0)))
        return next(state for state in bounds if self._moved(state, -loss)[1] >= state[1])

    def negated(self) -> Literal:
        return AtLeast(self.numeration, plus({ONE: -1}, self.form, -1))

    def step(self, state: State, digits: Mapping[Term, int]) -> State | None:
        now, shifted = self._on_numbers(state, digits)
        if now <= self._always_false[0] and shifted <= self._always_false[1]:
            return None
        if now >= self._always_true[0] and shifted >= self._always_true[1]:
            return self._always_true
        return now, shifted

    def accepts(self, state: State) -> bool:
        return state[0] + self.constant >= 0

    def is_final(self, state: Sequence[Term]) -> Term:
        return state[0] + self.constant >= 0

    def is_edge(self, state: Sequence[Term], digits: Mapping[Term, Term], target: Sequence[Term]) -> Term:
        now, shifted = self._on_terms(state, digits)
        return (target[0] <= now) & (target[1] <= shifted)

    def means(self, state: Sequence[Term]) -> Term:
        return (self.now >= state[0]) & (self.shifted >= state[1])


class Congruent(_OnAForm):
    """form mod m is one of some residues. The state holds two residues."""

    def __init__(self, numeration: Numeration, form: Form, modulus: int, residues: Sequence[int]) -> None:
        super().__init__(numeration, form)
        self.modulus, self.residues = modulus, residues
        self.formula = any_of(term_of(form) % modulus == residue for residue in residues)
        self._finals = [(residue - self.constant) % modulus for residue in residues]

    def negated(self) -> Literal:
        others = [residue for residue in range(self.modulus) if residue not in self.residues]
        return Congruent(self.numeration, self.form, self.modulus, others)

    def step(self, state: State, digits: Mapping[Term, int]) -> State | None:
        return tuple(value % self.modulus for value in self._on_numbers(state, digits))

    def accepts(self, state: State) -> bool:
        return state[0] in self._finals

    def is_final(self, state: Sequence[Term]) -> Term:
        return any_of(state[0] == residue for residue in self._finals)

    def is_edge(self, state: Sequence[Term], digits: Mapping[Term, Term], target: Sequence[Term]) -> Term:
        now, shifted = self._on_terms(state, digits)
        return (target[0] == now % self.modulus) & (target[1] == shifted % self.modulus)

    def means(self, state: Sequence[Term]) -> Term:
        return (self.now % self.modulus == state[0]) & (self.shifted % self.modulus == state[1])


class Accepted(Literal):
    """An automaton accepts the tracks, or does not. The state is the automaton's."""

    start = (0,)

    def __init__(self, automaton: Automaton, tracks: Sequence[Term], accepted: bool) -> None:
        self.automaton, self.tracks, self.accepted = automaton, tracks, accepted
        self._formulas, self._facts = reading(automaton), reading_facts(automaton)
        self.formula = self._formulas.accepts(*tracks) if accepted else ~self._formulas.accepts(*tracks)

    def negated(self) -> Literal:
        return Accepted(self.automaton, self.tracks, not self.accepted)

    def step(self, state: State, digits: Mapping[Term, int]) -> State | None:
        target = self.automaton.following.get((state[0], tuple([digits[track] for track in self.tracks])), DEAD)
        return None if target == DEAD and self.accepted else (target,)

    def accepts(self, state: State) -> bool:
        return (state[0] in self.automaton.accepting) == self.accepted

    def is_final(self, state: Sequence[Term]) -> Term:
        accepting = self._formulas.is_accepting(state[0])
        return accepting if self.accepted else ~accepting

    def is_edge(self, state: Sequence[Term], digits: Mapping[Term, Term], target: Sequence[Term]) -> Term:
        return self._formulas.arrow(state[0], *(digits[track] for track in self.tracks)) == target[0]

    def means(self, state: Sequence[Term]) -> Term:
        return self._formulas.state(*self.tracks) == state[0]

    def start_hints(self) -> Hint:
        return self._facts.start()

    def step_hints(self, values: Mapping[Term, Term]) -> Hint:
        return self._facts.step.at(dict(zip(self._formulas.numbers, self._at(values), strict=True)))

    def final_hints(self, values: Mapping[Term, Term]) -> Hint:
        return unfold(self._formulas.accepts(*self._at(values)))

    def _at(self, values: Mapping[Term, Term]) -> list[Term]:
        return [values.get(track, track) for track in self.tracks]

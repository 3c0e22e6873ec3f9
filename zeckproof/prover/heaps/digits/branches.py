"""A branch says that some natural numbers, the witnesses, make some literals true. It is a nondeterministic automaton.

It reads the given tracks, and guesses the digits of the witnesses. For each of its states there is a fact, `reaches`:
that some witnesses bring the literals to that state. One lemma carries the fact along any edge.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain, product

from zeckproof.games.arithmetic import natural
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import BOOL, INT, TRUE, Like, Term, all_of, implies, variable
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover.heaps.budgets import Budget
from zeckproof.prover.heaps.digits.literals import Literal, State
from zeckproof.prover.heaps.digits.numerations import facts_of
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold, witnessed
from zeckproof.semantics.digits import Letter, Numeration

States = tuple[State, ...]  # that of each literal, and then the last digit of each witness
Because = Callable[[Mapping[Term, Term]], Hint]  # from the witnesses, to why they show the goal

MOST_STATES = 20_000
STATE_STEP = 40  # of the budget, to follow one literal over one letter


class Branch:
    """`edges[state][letter]` has each state that can follow, with the digits of the witnesses that lead to it."""

    def __init__(
        self,
        numeration: Numeration,
        literals: Sequence[Literal],
        budget: Budget,
        witnesses: Sequence[Term] = (),
        because: Because = lambda _: [],
    ) -> None:
        self.numeration, self.literals, self.because = numeration, literals, because
        self.witnesses = tuple(witnesses)
        mentioned = dict.fromkeys(track for literal in literals for track in literal.tracks)
        self.tracks = tuple(track for track in mentioned if track not in set(witnesses))
        self.start: States = (*(literal.start for literal in literals), (0,) * len(witnesses))
        self.edges: dict[States, dict[Letter, dict[States, Letter]]] = {}
        self._explore(budget)
        self.final = [state for state in self.edges if self._accepts(state)]
        self.live = self._leading_to(self.final)  # the others can be forgotten

    def _accepts(self, state: States) -> bool:
        return all(literal.accepts(part) for literal, part in zip(self.literals, state, strict=False))

    def _explore(self, budget: Budget) -> None:
        letters = list(product(range(self.numeration.top + 1), repeat=len(self.tracks)))
        found = [self.start]
        self.edges[self.start] = {}
        for state in found:
            if len(found) > MOST_STATES:
                raise NotProved(f"the automaton of a kind of move has more than {MOST_STATES:,} states")
            guesses = list(product(*map(self._digits_after, state[-1])))
            budget.spend(STATE_STEP * len(letters) * len(guesses) * (len(self.literals) + 1))
            for letter in letters:
                row = self.edges[state][letter] = {}
                for guess in guesses:
                    target = self._after(state, letter, guess)
                    if target is None:
                        continue
                    row[target] = guess
                    if target not in self.edges:
                        self.edges[target] = {}
                        found.append(target)

    def _digits_after(self, last: int) -> range:
        top = self.numeration.top
        return range(1 if self.numeration.zero_after_top and last == top else top + 1)

    def _after(self, state: States, letter: Letter, guess: Letter) -> States | None:
        digits = dict(zip(self.tracks + self.witnesses, letter + guess, strict=True))
        parts = []
        for literal, part in zip(self.literals, state, strict=False):
            following = literal.step(part, digits)
            if following is None:
                return None
            parts.append(following)
        return (*parts, guess if self.numeration.zero_after_top else (0,) * len(guess))

    def _leading_to(self, targets: Sequence[States]) -> list[States]:
        sources: dict[States, set[States]] = {state: set() for state in self.edges}
        for state, rows in self.edges.items():
            for row in rows.values():
                for target in row:
                    sources[target].add(state)
        found, waiting = set(targets), list(targets)
        for state in waiting:
            waiting += sources[state] - found
            found |= sources[state]
        return [state for state in self.edges if state in found]


class BranchLemmas:
    """The branch's facts, and hints for its first state, for an edge, and for a final state, which shows the goal."""

    def __init__(self, branch: Branch, goal: Term, tracks: Sequence[Term]) -> None:
        self.branch, numeration = branch, branch.numeration
        self.checked_edges: dict[Term, Lemma] = {}
        state, target = self._variables("s"), self._variables("t")
        numbers = branch.tracks + branch.witnesses
        digits = {number: variable(f"d{place}″", INT) for place, number in enumerate(numbers)}

        # Three definitions: what a state says of the numbers, when a step is an edge, and when a state is final.
        meaning, step, final = [natural(branch.witnesses)], [], []
        for literal, before, after in zip(branch.literals, state, target, strict=False):
            meaning.append(literal.means(before))
            step.append(literal.is_edge(before, digits, after))
            final.append(literal.is_final(before))
        for witness, last, following in zip(branch.witnesses, state[-1], target[-1], strict=True):
            meaning.append(numeration.digit(witness) == last if numeration.zero_after_top else TRUE)
            step.append((digits[witness] >= 0) & (digits[witness] <= numeration.most_after(last)))
            step.append(following == digits[witness] if numeration.zero_after_top else TRUE)
        flat, flat_target = tuple(chain.from_iterable(state)), tuple(chain.from_iterable(target))
        self._reaches = Function("reaches", flat + branch.tracks, BOOL, lambda: all_of(meaning), branch.witnesses)
        self._edge = Function("edge", (*flat, *digits.values(), *flat_target), BOOL, lambda: all_of(step))
        self._final = Function("final", flat, BOOL, lambda: all_of(final))

        self._along = self._along_an_edge(flat, digits, flat_target)
        origin = self.fact(branch.start, dict.fromkeys(branch.tracks, 0))
        self.begins = lemma("a branch begins", origin).by(
            [self._shown(origin, dict.fromkeys(branch.witnesses, 0)), facts_of(numeration).zero()],
            [literal.start_hints() for literal in branch.literals],
            depth=0,
        )
        here, is_final = self._reaches(*self._reaches.params), self._final(*flat)
        found = self._witnesses_of(here)
        self._ends = lemma("a branch ends", implies(is_final & natural(tracks) & here, goal)).by(
            [unfold(here, is_final), branch.because(found)],
            [literal.final_hints(found) for literal in branch.literals],
            depth=0,
        )

    def _variables(self, letter: str) -> list[list[Term]]:
        return [
            [variable(f"{letter}{place}_{entry}″", INT) for entry in range(len(part))]
            for place, part in enumerate(self.branch.start)
        ]

    def _witnesses_of(self, fact: Term) -> dict[Term, Term]:
        chosen = [function(*fact.args) for function in self._reaches.witnesses]
        return dict(zip(self.branch.witnesses, chosen, strict=True))

    def _shown(self, fact: Term, witnesses: Mapping[Term, Like]) -> Hint:
        if not witnesses:
            return unfold(fact)
        return witnessed(self._reaches).at({**self._reaches.at(fact.args), **witnesses})

    def _along_an_edge(self, state: Sequence[Term], digits: Mapping[Term, Term], target: Sequence[Term]) -> Lemma:
        """Witnesses that reach a state before the last letter reach its target, once their digits are appended."""
        branch, numeration = self.branch, self.branch.numeration
        facts, tracks = facts_of(numeration), branch.tracks
        before, now = self._reaches(*state, *map(numeration.down, tracks)), self._reaches(*target, *tracks)
        edge = self._edge(*self._edge.params)
        shorter = self._witnesses_of(before)
        longer = {witness: numeration.up(shorter[witness]) + digits[witness] for witness in shorter}
        read = all_of(numeration.digit(track) == digits[track] for track in tracks)
        return lemma("a branch follows an edge", implies(edge & natural(tracks) & before & read, now)).by(
            [unfold(before, edge), self._shown(now, longer)],
            [facts.split(n=number) for number in (*tracks, *longer.values())],
            [facts.join(m=shorter[witness], e=digits[witness]) for witness in shorter],
            [literal.step_hints(longer) for literal in branch.literals],
            depth=0,
        )

    def fact(self, state: States, values: Mapping[Term, Like]) -> Term:
        """That the branch can be in this state after these values of the tracks."""
        return self._reaches(*sum(state, ()), *(values[track] for track in self.branch.tracks))

    def edge(self, state: States, letter: Letter, target: States, values: Mapping[Term, Like]) -> Hint:
        """Hints: the fact moves along this edge, if these values of the tracks end in this letter."""
        numbers = [*sum(state, ()), *letter, *self.branch.edges[state][letter][target], *sum(target, ())]
        call = self._edge(*numbers)
        if call not in self.checked_edges:
            self.checked_edges[call] = lemma("an edge", call).by_evaluation()
        tracks = {track: values[track] for track in self.branch.tracks}
        return self.checked_edges[call](), self._along.at({**self._edge.at(call.args), **tracks})

    def end(self, state: States) -> Hint:
        """Hints: the fact about this final state shows the goal."""
        call = self._final(*sum(state, ()))
        return lemma("a final state", call).by_evaluation()(), self._ends.at(self._final.at(call.args))

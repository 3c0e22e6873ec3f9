"""From a closed family of nodes to a lemma. By induction on the digits some node holds, and each shows the goal."""

from collections.abc import Mapping, Sequence
from functools import cache

from zeckproof.games.arithmetic import natural, summed
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import BOOL, Like, Term, all_of, any_of, implies
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover.heaps.budgets import Budget
from zeckproof.prover.heaps.digits.antichains import Facts, Family, Node, closed_family, members
from zeckproof.prover.heaps.digits.branches import Because, Branch, BranchLemmas
from zeckproof.prover.heaps.digits.cases import cases_of
from zeckproof.prover.heaps.digits.numerations import facts_of
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold
from zeckproof.semantics.digits import Letter, Numeration

MOST_EDGES = 5000  # for the kernel to compute, in one theorem


class DigitProver:
    """Proves statements about all natural numbers in one numeration, and counts the size of its proofs."""

    def __init__(self, numeration: Numeration, budget: Budget) -> None:
        self.numeration, self._budget = numeration, budget
        self.nodes = self.edges = 0

    def branches(self, formula: Term, witnesses: Sequence[Term] = (), because: Because = lambda _: []) -> list[Branch]:
        """One of them accepts just if some witnesses meet the formula. `because` says why those then show the goal."""
        cases = cases_of(self.numeration, formula)
        return [Branch(self.numeration, case, self._budget, witnesses, because) for case in cases]

    def always(self, branches: Sequence[Branch], goal: Term, given: Sequence[Term] = ()) -> Hint:
        """The goal, which each branch implies when its tracks and the `given` ones are natural.

        Raises Rejected, with numbers that no branch accepts.
        """
        tracks = tuple(dict.fromkeys([*given, *(track for branch in branches for track in branch.tracks)]))
        facts = Facts(self.numeration, tracks, branches)
        proof = _Proof(facts, closed_family(facts, self._budget), branches, goal)
        made = proof.lemma()
        self.nodes += len(proof.nodes)
        self.edges += sum(len(lemmas.checked_edges) for lemmas in proof.lemmas.values())
        if self.edges > MOST_EDGES:
            raise NotProved(f"the proof by digits needs more than {MOST_EDGES:,} edges")
        return made()

    def follows(self, premise: Term, conclusion: Term) -> list[Hint]:
        """Hints from which arithmetic gives premise ⇒ conclusion, when all their variables are natural."""
        wanted = cases_of(self.numeration, conclusion)
        if not all(wanted):  # a case with no literal is true
            return []
        hints = []
        for case in cases_of(self.numeration, premise):
            # Either a literal of this case is false, or the conclusion holds.
            ways = [[literal.negated()] for literal in case] + wanted
            goal = any_of(all_of(literal.formula for literal in way) for way in ways)
            hints.append(self.always([Branch(self.numeration, way, self._budget) for way in ways], goal))
        return hints


class _Proof:
    """`holds` has a predicate on the tracks for each node: that all its facts are true."""

    def __init__(self, facts: Facts, family: Family, branches: Sequence[Branch], goal: Term) -> None:
        self.facts, self.goal, self.tracks = facts, goal, tuple(facts.tracks)
        self.nodes, self.arrows = family
        self.lemmas = {branch: BranchLemmas(branch, goal, self.tracks) for branch in branches}
        self.unchanged = {track: track for track in self.tracks}
        self.holds = [self._function(place, node) for place, node in enumerate(self.nodes)]

    def _function(self, place: int, node: Node) -> Function:
        body = all_of(self._fact(fact) for fact in members(node))
        return Function(f"node{place}", self.tracks, BOOL, lambda: body)

    def _fact(self, fact: int) -> Term:
        if fact not in self.facts.states:
            return self.facts.numeration.digit(self.tracks[fact]) == self.facts.numeration.top
        branch, state = self.facts.states[fact]
        return self.lemmas[branch].fact(state, self.unchanged)

    def _edge(self, fact: int, letter: Letter, later: int, values: Mapping[Term, Like]) -> Hint:
        branch, state = self.facts.states[fact]
        return self.lemmas[branch].edge(state, self.facts.read_by(branch, letter), self.facts.states[later][1], values)

    def lemma(self) -> Lemma:
        tracks, numeration = self.tracks, self.facts.numeration
        here = [holds(*tracks) for holds in self.holds]
        steps = [self._step(place)() for place in range(len(self.nodes))]
        some_node = lemma("some node holds", implies(natural(tracks), any_of(here))).by(
            [steps, self._at_zero()(), _digits_run_out(numeration, tracks)()],
            induct=summed(tracks),
            cases=[{track: numeration.down(track) for track in tracks}],
            depth=0,
        )
        finals = dict.fromkeys(self.facts.states[next(members(node & self.facts.final))] for node in self.nodes)
        ends = [self.lemmas[branch].end(state) for branch, state in finals]
        stated = lemma("whatever the digits", implies(natural(tracks), self.goal))
        return stated.by(some_node(), ends, unfold(*here), depth=0)

    def _step(self, place: int) -> Lemma:
        """If this node holds of the tracks without their last digits, then one of its targets holds of the tracks."""
        tracks, numeration = self.tracks, self.facts.numeration
        edges = []
        for letter, target in self.arrows[place].items():
            following = self.facts.following[letter]
            for later in members(self.nodes[target]):
                if later in self.facts.states:
                    source = next(fact for fact in members(self.nodes[place]) if following[fact] >> later & 1)
                    edges.append(self._edge(source, letter, later, self.unchanged))
        before = self.holds[place](*map(numeration.down, tracks))
        targets = [self.holds[target](*tracks) for target in sorted(set(self.arrows[place].values()))]
        digits = [facts_of(numeration).digits(n=track) for track in tracks]
        stated = lemma(f"one digit after node {place}", implies(natural(tracks) & before, any_of(targets)))
        return stated.by(edges, unfold(before, *targets), digits, depth=0)

    def _at_zero(self) -> Lemma:
        """Each fact of the first node comes from the start of a branch, by some letters of zeros."""
        zeros, hints = dict.fromkeys(self.tracks, 0), []
        for fact in members(self.nodes[0]):
            while (earlier := self.facts.came_from[fact]) is not None:
                hints.append(self._edge(earlier, self.facts.letters[0], fact, zeros))
                fact = earlier
            hints.append(self.lemmas[self.facts.states[fact][0]].begins())
        first = self.holds[0](*zeros.values())
        return lemma("node 0 holds of zeros", first).by(
            hints, facts_of(self.facts.numeration).zero(), unfold(first), depth=0
        )


@cache
def _digits_run_out(numeration: Numeration, tracks: tuple[Term, ...]) -> Lemma:
    shorter = [numeration.down(track) for track in tracks]
    falls = natural(shorter) & (summed(shorter) >= 0) & (summed(shorter) < summed(tracks))
    stated = lemma("the digits run out", implies(natural(tracks), all_of(track == 0 for track in tracks) | falls))
    return stated.by([facts_of(numeration).split(n=track) for track in tracks], depth=0)

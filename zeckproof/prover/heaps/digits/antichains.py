"""That some branch accepts whatever the digits: the subset construction, pruned by antichains.

A *fact* is that some branch can be in some state, or that a track ends in the top digit, so that its next digit is 0. A
*node* is a set of facts, held as the bits of an integer. The subset construction would follow all the facts that hold.
But a node that has a good node as a part is good too, so only the least ones need be kept: they form an antichain.

The certificate is a family of nodes. The first holds of zeros, each has a final state, and after any letter each leads
to all the facts of some node. Each node is made as small as it can be, so that few are needed.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from zeckproof.kernel.terms import Term
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover.heaps.budgets import Budget
from zeckproof.prover.heaps.digits.branches import Branch, States
from zeckproof.semantics.digits import Letter, Numeration

Node = int

MOST_FACTS = 3000  # so that two nodes are compared in about constant time
MOST_NODES = 300
MOST_LETTERS = 256


class Rejected(NotProved):
    """No branch accepts these values of the tracks."""

    def __init__(self, values: dict[Term, int]) -> None:
        super().__init__(f"it fails at {', '.join(f'{track} = {value}' for track, value in values.items())}")
        self.values = values


class Family(NamedTuple):
    nodes: list[Node]
    arrows: list[dict[Letter, int]]  # from each node, to the place of another


def members(node: Node) -> Iterator[int]:
    """The numbers of its facts."""
    while node:
        lowest = node & -node
        yield lowest.bit_length() - 1
        node ^= lowest


class Facts:
    """The facts by their numbers. The first say, of each track, that it ends in the top digit.

    `states` has the others. `following[letter][fact]` is the set of those that a fact leads to. `came_from` has those
    of the start, each with the fact from which a letter of zeros leads to it.
    """

    def __init__(self, numeration: Numeration, tracks: Sequence[Term], branches: Sequence[Branch]) -> None:
        self.numeration, self.tracks = numeration, tracks
        if (numeration.top + 1) ** len(tracks) > MOST_LETTERS:
            raise NotProved(f"{len(tracks)} numbers are too many to read side by side")
        self.letters = list(product(range(numeration.top + 1), repeat=len(tracks)))
        listed = [(branch, state) for branch in branches for state in branch.live]
        if len(listed) > MOST_FACTS:
            raise NotProved(f"the automata of the moves have more than {MOST_FACTS:,} states")
        self.states: dict[int, tuple[Branch, States]] = dict(enumerate(listed, len(tracks)))
        self._bits = {fact: 1 << number for number, fact in self.states.items()}
        self.final = sum(self._bits[branch, state] for branch in branches for state in branch.final)
        self.following = {letter: self._following(letter) for letter in self.letters}

        # A witness may have more digits than the tracks, so the start is closed under zeros.
        first = [fact for fact, (branch, state) in self.states.items() if state == branch.start]
        self.came_from: dict[int, int | None] = dict.fromkeys(first)
        waiting = list(self.came_from)
        for fact in waiting:
            for later in members(self.following[self.letters[0]][fact]):
                if later not in self.came_from:
                    self.came_from[later] = fact
                    waiting.append(later)
        self.start = sum(1 << fact for fact in self.came_from)

    def read_by(self, branch: Branch, letter: Letter) -> Letter:
        """The digits of the tracks that the branch mentions."""
        digits = dict(zip(self.tracks, letter, strict=True))
        return tuple(digits[track] for track in branch.tracks)

    def _following(self, letter: Letter) -> list[Node]:
        found = [0] * len(self.tracks)
        own = {branch: self.read_by(branch, letter) for branch in {branch for branch, _ in self.states.values()}}
        for branch, state in self.states.values():
            found.append(sum(self._bits.get((branch, target), 0) for target in branch.edges[state][own[branch]]))
        return found

    def successors(self, node: Node) -> Iterator[tuple[Letter, Node]]:
        """Each letter that may come next, with the facts that then hold."""
        facts = list(members(node))
        at_top = [fact for fact in facts if fact < len(self.tracks)]
        top = self.numeration.top if self.numeration.zero_after_top else None
        for letter in self.letters:
            if not any(letter[track] for track in at_top):
                later = sum(1 << track for track, digit in enumerate(letter) if digit == top)
                following = self.following[letter]
                for fact in facts:
                    later |= following[fact]
                yield letter, later

    def numbers_with(self, word: Sequence[Letter]) -> dict[Term, int]:
        """The numbers with these digits."""
        worth = [1, self.numeration.top + 1]
        while len(worth) < len(word):
            worth.append(self.numeration.times * worth[-1] + self.numeration.plus * worth[-2])
        places = list(zip(reversed(word), worth, strict=False))
        return {track: sum(letter[k] * value for letter, value in places) for k, track in enumerate(self.tracks)}


def closed_family(facts: Facts, budget: Budget) -> Family:
    """The certificate. Raises Rejected if some numbers are accepted by no branch."""
    search = _Search(facts, budget)
    word = search.rejected_from(facts.start)
    if word is not None:
        raise Rejected(facts.numbers_with(word))
    family = Family([search.shrunk(facts.start)], [])
    for node in family.nodes:
        arrows = {}
        for letter, later in facts.successors(node):
            within = [known for known in family.nodes if known & later == known]
            if not within:
                within.append(search.shrunk(later))
                family.nodes.append(within[0])
            arrows[letter] = family.nodes.index(min(within, key=int.bit_count))
        family.arrows.append(arrows)
        if len(family.nodes) > MOST_NODES:
            raise NotProved(f"the proof needs more than {MOST_NODES} sets of facts")
    return family


class _Search:
    """A node is good if every word leads from it to a final state. So is any node that holds a good one."""

    def __init__(self, facts: Facts, budget: Budget) -> None:
        self.facts, self._budget = facts, budget
        self.least_good: list[Node] = []
        self.good: set[Node] = set()
        self.bad: set[Node] = set()
        self._later: dict[Node, dict[Node, Letter]] = {}

    def _after(self, node: Node) -> dict[Node, Letter]:
        if node not in self._later:
            self._budget.spend(len(self.facts.letters) * (node.bit_count() + 8))
            self._later[node] = {later: letter for letter, later in self.facts.successors(node)}
        return self._later[node]

    def _contains_one_of(self, nodes: Sequence[Node], node: Node) -> bool:
        """Whether one of the nodes is a part of this one."""
        self._budget.spend(len(nodes))
        return any(known & node == known for known in nodes)

    def rejected_from(self, start: Node) -> tuple[Letter, ...] | None:
        """A word that leads to a bad node. None if the start is good."""
        if start in self.bad or not start & self.facts.final:
            return ()
        expanded: list[Node] = []
        met = {start}
        waiting: deque[tuple[Node, tuple[Letter, ...]]] = deque([(start, ())])
        while waiting:
            node, word = waiting.popleft()
            if node in self.good or self._contains_one_of(self.least_good, node):
                self.good.add(node)
            elif not self._contains_one_of(expanded, node):
                expanded.append(node)
                for later, letter in self._after(node).items():
                    if later in self.bad or not later & self.facts.final:
                        self.bad |= {start, node}
                        return (*word, letter)
                    if later not in met:
                        met.add(later)
                        waiting.append((later, (*word, letter)))
        # No bad node can be reached, so all that were met are good.
        kept = [node for node in self.least_good if not self._contains_one_of(expanded, node)]
        self.least_good = sorted(kept + expanded, key=int.bit_count)
        self.good |= met
        return None

    def shrunk(self, node: Node) -> Node:
        """A good part of a good node, from which no fact can be dropped."""
        node = next((known for known in self.least_good if known & node == known), node)
        for fact in reversed(list(members(node))):
            if self.rejected_from(node & ~(1 << fact)) is None:
                node &= ~(1 << fact)
        return node

"""Why one player wins all large games, or nobody does: a few positions of the opening, and the deductions in order."""

from collections.abc import Iterator, Mapping, Sequence

from zeckproof.arguments import symbols
from zeckproof.arguments.marking import Contradiction, Mark, Marking, Why, leading_to, within
from zeckproof.arguments.misere import in_play
from zeckproof.games.rewriting import Rewriting
from zeckproof.kernel.terms import lift
from zeckproof.notation.prose import Argument, Block, Figure, Node, Steps, Table, cite
from zeckproof.notation.words import counted, in_runs, joined
from zeckproof.prover.run_starts import run_in
from zeckproof.prover.stealing.opening import Opening, OpeningPosition, counts_of, first_position, options_of, sides
from zeckproof.solve.players import TWO_PLAYERS, Teams

MOST_DRAWN = 40  # positions
LARGEST_BY_HAND = 6  # a game on a larger n is too much to play out with a pencil

Deduction = Mark[OpeningPosition]


def stealing_in_words(
    game: Rewriting,
    teams: Teams,
    opening: Opening,
    first: int,
    outcome: str,
    small: Mapping[str, Sequence[int]],
    misere: bool,
) -> Argument:
    """`outcome` holds for every n ≥ `first`. `small` gives the small n by their outcome, in words."""
    statement = f"{outcome[0].upper()}{outcome[1:]} for every $n ≥ {first}$."
    if len(teams) > 2:
        statement = f"For every $n ≥ {first}$, {outcome} among {sum(map(len, teams))} players."
    proof = _by_marking(game, opening, misere) if teams == TWO_PLAYERS else None
    by_machine = proof is None or (first < opening.least and opening.least - 1 > LARGEST_BY_HAND)
    proof = proof or _by_machine(game, teams, opening)
    below = {words: [size for size in sizes if size < opening.least] for words, sizes in small.items()}
    if rows := [[in_runs(sizes), words] for words, sizes in below.items() if sizes]:
        largest = max(size for sizes in below.values() for size in sizes)
        how = "Playing out the games" if largest <= LARGEST_BY_HAND else "A search by machine of all the games"
        proof += [f"{how} on $n ≤ {largest}$ gives the rest.", Table(["$n$", "Outcome"], rows)]
    if opening.winner is None:
        idea = "whoever could force a win would also hand one to another player, within the first few moves"
    else:
        idea = "strategy stealing: if the other side could win, some position of the opening would be both won and lost"
    return Argument(in_play(statement, misere), idea, proof, by_machine)


def _plenty(game: Rewriting) -> str:
    """The terms of the start's run."""
    index = run_in(game).repeated
    return "ones" if index == 1 else f"copies of ${symbols.term(game.sequence, index)}$"


def _by_machine(game: Rewriting, teams: Teams, opening: Opening) -> list[Block]:
    side = "player" if all(len(team) == 1 for team in teams) else "team"
    unknowns = len(opening.positions) * len(sides(teams))
    at_most_one = f" And from any position, at most one {side} can." if opening.contested else ""
    return [
        f"Let $n ≥ {opening.least}$. Then there are enough {_plenty(game)} for every move below, so the "
        f"start of the game is the same for all such $n$. On its own turn, a {side} can force a win if it can after "
        f"some move. On another's turn, it can force a win if it can after every move.{at_most_one}",
        f"Take these facts at {counted(len(opening.positions), 'position')}, all within the first "
        f"{counted(opening.plies, 'move')}, with each player to move in turn. That makes {unknowns:,} equations "
        "between statements that are true or false. They leave no outcome possible but the one stated, whatever "
        "happens later in the game. This is too long to print, and was checked by machine.",
    ]


def _by_marking(game: Rewriting, opening: Opening, misere: bool) -> list[Block] | None:
    options = {position: list(dict.fromkeys(options_of(game, position))) for position in opening.positions}
    if misere:  # the deductions take a position with no move to be lost, so they are told nothing of one
        options = {position: later for position, later in options.items() if later}
    supposed = Mark(first_position(game), opening.winner == 1, Why.SUPPOSED)
    contradiction = Marking(options).refute(supposed)
    if contradiction is None:
        return None
    marks = leading_to(*contradiction)
    drawn = _in_order_of_play(options, [mark.position for mark in marks])
    if len(drawn) > MOST_DRAWN:
        return None
    names = {position: f"P_{{{number}}}" for number, position in enumerate(drawn)}
    a_position = "a position that has a move" if misere else "a position"
    wrong = 3 - (opening.winner or 0)
    return [
        f"Call a position won if the player to move can force a win, and lost otherwise. Every game ends, by "
        f"{cite('terminates')}, so {a_position} is won exactly when one of its options, the positions one move away, "
        f"is lost. Let $n ≥ {opening.least}$, so that there are enough {_plenty(game)} for the moves in the figure. "
        f"Suppose that player {wrong} wins, so that the start $P_{{0}}$ is {_mark(supposed)}.",
        _figure(game, options, names, marks, contradiction),
        Steps(list(_Deductions(names, supposed).in_order(contradiction))),
        f"So ${names[contradiction[0].position]}$ is both won and lost, which is absurd. Hence player {opening.winner} "
        f"wins for every $n ≥ {opening.least}$.",
    ]


def _in_order_of_play(
    options: Mapping[OpeningPosition, Sequence[OpeningPosition]], used: Sequence[OpeningPosition]
) -> list[OpeningPosition]:
    """So that every move leads to a later position."""

    def after(position: OpeningPosition) -> list[OpeningPosition]:
        return [option for option in options.get(position, ()) if option in used]

    depth = dict.fromkeys(used, 0)
    for _ in range(len(depth)):
        for position in depth:
            for option in after(position):
                depth[option] = max(depth[option], depth[position] + 1)
    return sorted(depth, key=lambda position: (depth[position], position))


def _figure(
    game: Rewriting,
    options: Mapping[OpeningPosition, Sequence[OpeningPosition]],
    names: Mapping[OpeningPosition, str],
    marks: Sequence[Deduction],
    contradiction: Contradiction[OpeningPosition],
) -> Figure:
    passing = {inside for mark in marks if mark.supposing for inside in within(mark.supposing, marks)}
    lasting = {mark.position: mark.lost for mark in marks if mark not in passing}
    del lasting[contradiction[0].position]
    nodes = []
    for position, name in names.items():
        counts = counts_of(game, position)
        word = symbols.word(game.sequence, [(index, lift(counts[index])) for index in sorted(counts)])
        nodes.append(Node(name, word, lasting.get(position)))
    places = list(names)
    moves = [
        (places.index(position), places.index(option))
        for position in places
        for option in options.get(position, ())
        if option in names
    ]
    caption = (
        "The positions that the proof uses, and the moves between them. A shaded box is found to be lost, and a plain "
        "one won. A dashed box gets both marks, or a mark only within a case."
    )
    return Figure(caption, nodes, moves)


def _mark(mark: Deduction) -> str:
    return "lost" if mark.lost else "won"


class _Deductions:
    def __init__(self, names: Mapping[OpeningPosition, str], supposed: Deduction) -> None:
        self._names = names
        self._said = {supposed}

    def _name(self, mark: Deduction) -> str:
        return f"${self._names[mark.position]}$"

    def _all(self, marks: Sequence[Deduction]) -> str:
        return joined([self._name(mark) for mark in marks])

    def in_order(self, marks: Sequence[Deduction]) -> Iterator[str]:
        """A sentence for each mark that these need, and for a case, a paragraph."""
        for mark in marks:
            if mark in self._said:
                continue
            self._said.add(mark)
            if mark.supposing is None:
                yield from self.in_order(mark.because)
                yield self._sentence(mark)
            else:
                yield from self._case(mark, mark.supposing)

    def _case(self, mark: Deduction, case: Deduction) -> Iterator[str]:
        used = leading_to(*mark.because)
        passing = within(case, used)
        needed = [reason for inner in used if inner in passing for reason in inner.because] + list(mark.because)
        yield from self.in_order([reason for reason in needed if reason not in passing])
        self._said.add(case)
        inside = " ".join(self.in_order(mark.because))
        yield (
            f"Suppose for a moment that {self._name(case)} is {_mark(case)}. {inside} So {self._name(mark.because[0])} "
            f"would be both won and lost. Hence {self._name(mark)} is {_mark(mark)}."
        )

    def _sentence(self, mark: Deduction) -> str:
        name = self._name(mark)
        if mark.why is Why.OPTION_OF_LOST:
            return f"{name} is won, as an option of the lost {self._name(mark.because[0])}."
        if mark.why is Why.HAS_LOST_OPTION:
            return f"{name} is won, by the move to {self._name(mark.because[0])}."
        if mark.why is Why.ALL_OPTIONS_WON:
            if len(mark.because) > 1:
                return f"{name} is lost, as its only options, {self._all(mark.because)}, are won."
            if mark.because:
                return f"{name} is lost, as its only option, {self._all(mark.because)}, is won."
            return f"{name} is lost, as it has no move."
        won, *others = mark.because
        besides = f" besides {self._all(others)}" if others else ""
        return f"{name} is lost, as the only option of the won {self._name(won)}{besides}."

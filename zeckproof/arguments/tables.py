"""Why just these positions are lost: the reply in each class of residues. And the winner, which is read off that."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from math import lcm, prod

from zeckproof.arguments import symbols
from zeckproof.arguments.misere import in_play
from zeckproof.arguments.sums import NoPencilProof
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position
from zeckproof.kernel.evaluation import evaluate
from zeckproof.kernel.terms import INT, TRUE, Term, replaced, subterms, variable
from zeckproof.notation.prose import Argument, Block, Table, cite
from zeckproof.notation.words import counted, joined
from zeckproof.prover import reach
from zeckproof.prover.losing.periods import Period
from zeckproof.prover.losing.search import LostPositions
from zeckproof.semantics.lists import P, count

MOST_CLASSES = 36
MOST_TRIED = 3000  # small positions, which stand for all
LONGEST_INLINE = 120  # characters of a formula in a theorem's statement

Residues = tuple[int, ...]

IDEA = "no move links two such positions, and every other has a move to one"
PRINCIPLE = (
    f"Every game ends, by {cite('terminates')}. So it is enough to show that no move leads from one of these positions "
    "to another, and that every other position has a move to one of them."
)
MISERE_PRINCIPLE = (
    f"Every game ends, by {cite('terminates')}. So it is enough to show that each of these positions has a move, that "
    "no move leads from one of them to another, and that every other position has a move to one of them, or no move."
)


def _with_counts(game: Rewriting, table: LostPositions, formula: Term) -> str:
    names = {count(index, P): variable(f"x_{{{index}}}", INT) for index in table.indices}
    return symbols.formula(game.sequence, replaced(formula, names))


def lost_positions_in_words(game: Rewriting, table: LostPositions, misere: bool) -> Argument:
    F, indices = game.sequence, sorted(table.indices)
    position = symbols.word(F, [(index, variable(f"x_{{{index}}}", INT)) for index in indices])
    where = "" if table.region is TRUE else f", where ${_with_counts(game, table, table.region)}$,"
    opening = in_play(f"The position ${position}${where} is lost for the player to move exactly", misere)
    if misere:  # the table of replies has no row for a position that is won because it has no move
        return _by_machine(game, table, opening, MISERE_PRINCIPLE)
    if any(rule.is_unbounded for rule in game.rules):  # nor can it list the moves
        return _by_machine(game, table, opening, PRINCIPLE)
    try:
        classes = _Classes(game, table)
        lost = joined([f"${_as_a_tuple(residues)}$" for residues in classes.lost], "or")
        statement = f"{opening} when ${classes.key}$ is {lost}."
        return Argument(statement, IDEA, classes.proof())
    except NoPencilProof:
        return _by_machine(game, table, opening, PRINCIPLE)


def _by_machine(game: Rewriting, table: LostPositions, opening: str, principle: str) -> Argument:
    cases = [_with_counts(game, table, case) for case in (table.lost.args if table.lost.op == "or" else [table.lost])]
    whole = _with_counts(game, table, table.lost)
    listed: list[Block] = []
    if len(whole) <= LONGEST_INLINE:
        statement = f"{opening} when ${whole}$."
    else:
        statement = f"{opening} in the {counted(len(cases), 'case')} of the table below."
        listed = [Table(["Case", "Condition"], [[str(k), f"${case}$"] for k, case in enumerate(cases, 1)])]
    if any(rule.is_unbounded for rule in game.rules):
        return Argument(statement, IDEA, [*listed, *_with_replies(game, table, principle)], by_machine=True)
    classes = prod(_moduli(table).values())
    moves = len(reach.all_windows(game, table.indices))
    outside = "" if table.region is TRUE else " Play that leaves the stated range is followed until it returns."
    checked = (
        f"{principle}{outside} The counts have {classes} classes of residues, "
        f"and there are {counted(moves, 'kind')} of move. For each class, the claims are linear inequalities "
        "in the counts, and they were checked by machine."
    )
    return Argument(statement, IDEA, [*listed, checked], by_machine=True)


def _with_replies(game: Rewriting, table: LostPositions, principle: str) -> list[Block]:
    """Where a rule takes any number of terms, the move that wins is given by the counts after it."""

    def written(counts: Sequence[Term]) -> str:
        return f"${_as_a_tuple([_with_counts(game, table, number) for number in counts])}$"

    now = written([count(index, P) for index in sorted(table.indices)])
    options = joined(list(dict.fromkeys(map(written, table.replies))), "or")
    second = f" Write a position as {now}. For the last claim, a move to {options} is legal and serves."
    checked = (
        "A move changes each count by a linear function of the numbers that the mover chooses. So the claims are "
        "linear inequalities and congruences in the counts and those numbers, and they were checked by machine."
    )
    return [principle + (second if table.replies else ""), checked]


def _moduli(table: LostPositions) -> dict[int, int]:
    divisions = [part for part in subterms(table.lost) if part.op in ("mod", "div")]
    moduli = {}
    for index in sorted(table.indices):
        moduli[index] = lcm(*(part.args[1].label for part in divisions if count(index, P) in set(subterms(part))))
    return moduli


def _as_a_tuple(items: Sequence[object]) -> str:
    listed = ", ".join(map(str, items))
    return f"({listed})" if len(items) > 1 else listed


class _Classes:
    """A table that depends on residues alone. Which moves are legal depends only on the first few copies of a term."""

    def __init__(self, game: Rewriting, table: LostPositions) -> None:
        self._game, self._moduli = game, _moduli(table)
        residues = {part: variable("r", INT) for part in subterms(table.lost) if part.op == "mod"}
        if table.region is not TRUE or any(part is P for part in subterms(replaced(table.lost, residues))):
            raise NoPencilProof
        self._deciding = [index for index, modulus in self._moduli.items() if modulus > 1]
        if not self._deciding or prod(self._moduli.values()) > MOST_CLASSES:
            raise NoPencilProof
        self.key = _as_a_tuple([f"x_{{{index}}} mod {self._moduli[index]}" for index in self._deciding])

        windows = reach.all_windows(game, table.indices)
        ranges = [
            range(m + max((w.left.count(index) for w in windows), default=0)) for index, m in self._moduli.items()
        ]
        if prod(map(len, ranges)) > MOST_TRIED:
            raise NoPencilProof
        self._members: dict[Residues, list[Position]] = {}
        for counts in product(*ranges):
            position = tuple(Counter(dict(zip(self._moduli, counts, strict=True))).elements())
            self._members.setdefault(self._class(position), []).append(position)
        self.lost = [key for key, members in sorted(self._members.items()) if evaluate(table.lost, {P: members[0]})]

    def _class(self, position: Position) -> Residues:
        return tuple(position.count(index) % self._moduli[index] for index in self._deciding)

    def _moves(self, position: Position) -> dict[str, Residues]:
        """Each move, by its rule's name and if need be its terms, with the class that it leads to."""
        found = {}
        for move in self._game.moves(position):
            name = symbols.name(move.rule)
            if move.rule.variables:
                taken = tuple(sorted((Counter(position) - Counter(move.next)).elements()))
                name += f" on ${symbols.position(self._game.sequence, taken)}$"
            found[name] = self._class(move.next)
        return found

    def _replies(self, members: Sequence[Position]) -> str:
        """Moves to lost classes, of which one is legal in each member."""
        waiting = [{name: to for name, to in self._moves(p).items() if to in self.lost} for p in members]
        replies = []
        while waiting:
            if not all(waiting):
                raise NoPencilProof
            ((best, _),) = Counter(name for moves in waiting for name in moves).most_common(1)
            to = next(moves[best] for moves in waiting if best in moves)
            replies.append(f"{best}, to ${_as_a_tuple(to)}$")
            waiting = [moves for moves in waiting if best not in moves]
        return "; if that is not legal, ".join(replies)

    def _reached(self, members: Sequence[Position]) -> str:
        reached = sorted({to for position in members for to in self._moves(position).values()})
        return "every move leads to " + joined([f"${_as_a_tuple(to)}$" for to in reached], "or")

    def proof(self) -> list[Block]:
        rows = []
        for key, members in sorted(self._members.items()):
            if key in self.lost:
                rows.append([f"${_as_a_tuple(key)}$", "lost", self._reached(members)])
            else:
                rows.append([f"${_as_a_tuple(key)}$", "won", self._replies(members)])
        explained = (
            f"{PRINCIPLE} The table goes by ${self.key}$. A count is at least its residue, which shows that a move "
            "given for a won position is legal."
        )
        return [explained, Table(["Residues", "It is", "Because"], rows)]


def period_in_words(game: Rewriting, period: Period, misere: bool) -> Argument:
    length, first, second_player = period
    if length > 1:
        residues = joined([f"${residue}$" for residue in second_player], "or")
        statement = f"For every $n ≥ {first}$, player 2 wins exactly when $n mod {length}$ is {residues}."
    else:
        statement = f"Player {2 if second_player else 1} wins for every $n ≥ {first}$."
    counts = "the counts of the start" if game.starts else "$x_{1} = n$, and $0$ for the other counts,"
    table = cite("misere-losing-positions" if misere else "losing-positions")
    proof = f"Player 2 wins exactly when the start is lost. Put {counts} in {table}."
    return Argument(in_play(statement, misere), "read off the lost positions", [proof])

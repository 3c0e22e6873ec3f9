"""The rules of a heap game, and the proofs about it, in words."""

from collections.abc import Callable, Sequence

from zeckproof.games.arithmetic import conjuncts, tidied
from zeckproof.games.heaps import Heaps, Kind, written
from zeckproof.kernel.terms import FALSE, INT, TRUE, Term, subterms
from zeckproof.notation.formulas import show
from zeckproof.notation.prose import Argument, Block, Diagram, Steps, Table
from zeckproof.notation.words import counted, joined
from zeckproof.prover.heaps.certificates import ByAutomaton, ByFormula
from zeckproof.semantics.digits import Automaton, Letter
from zeckproof.semantics.heaps import Measure, Periodic

MOST_BY_HAND = 40  # comparisons in a formula, times the moves to check it against
MOST_DRAWN = 60  # arrows of an automaton
ROW = 12  # Grundy values, in a row of their table

INDUCTION = "no move links two of the positions, and every other position has a move to one"


def formula_in_words(formula: Term, as_mathematics: Callable[[str], str] = str) -> str:
    """With `and` and `or` spelt out, and the values of one term in a list.

    >>> from zeckproof.kernel.terms import variable
    >>> n = variable("n", INT)
    >>> formula_in_words((n == 1) | ((n >= 4) & ((n % 7 == 0) | (n % 7 == 2))))
    'n = 1, or n ≥ 4 and n mod 7 is 0 or 2'
    """
    if formula is TRUE or formula is FALSE:
        return as_mathematics("0 = 0" if formula is TRUE else "0 = 1")
    values: dict[Term, list[str]] = {}
    cases = []
    for case in formula.args if formula.op == "or" else (formula,):
        if _gives_a_value(case):
            values.setdefault(case.args[0], []).append(show(case.args[1]))
        else:
            cases.append(" and ".join(_part_in_words(part, as_mathematics) for part in conjuncts(case)))
    listed = []
    for term, some in values.items():
        if len(some) == 1:
            listed.append(as_mathematics(f"{show(term)} = {some[0]}"))
        else:
            listed.append(f"{as_mathematics(show(term))} is {joined(some, 'or')}")
    return ", or ".join(listed + cases)


def _gives_a_value(formula: Term) -> bool:
    return formula.op == "=" and formula.args[1].op == "const" and formula.args[1].sort == INT


def _part_in_words(part: Term, as_mathematics: Callable[[str], str]) -> str:
    if part.op != "or":
        return as_mathematics(show(part))
    is_one_list = all(_gives_a_value(case) and case.args[0] is part.args[0].args[0] for case in part.args)
    words = formula_in_words(part, as_mathematics)
    return words if is_one_list else f"({words})"


def in_dollars(mathematics: str) -> str:
    return f"${mathematics}$"


def _move(game: Heaps, kind: Kind) -> str:
    words = f"${written(game.heaps)} → {written(kind.after)}$"
    if chosen := game.chosen_in(kind):
        words += f", for any {joined([f'${number}$' for number in chosen])}"
    if kind.when is not TRUE:
        words += f" {'such that' if chosen else 'if'} {formula_in_words(kind.when, in_dollars)}"
    return words


def _positions(game: Heaps) -> str:
    sizes = "the size of a heap" if len(game.heaps) == 1 else f"the sizes of {len(game.heaps)} heaps"
    where = "" if game.where is TRUE else f", where {formula_in_words(game.where, in_dollars)}"
    chosen = " The mover chooses whole numbers." if game.chosen else ""
    return (
        f"A position is ${written(game.heaps)}$, {sizes}{where}. Two players take turns.{chosen} "
        "A move must leave a position, with no heap below 0, and is one of these:"
    )


def _ending(game: Heaps) -> str:
    return f"A player with no move {'wins (misère play)' if game.misere else 'loses'}."


def rules_in_words(game: Heaps) -> list[Block]:
    return [_positions(game), Steps([f"{_move(game, kind)}." for kind in game.kinds]), _ending(game)]


def rules_listed(game: Heaps) -> list[str]:
    """The same, a line each."""
    moves = [f"  {place}. {_move(game, kind)}" for place, kind in enumerate(game.kinds, 1)]
    return [_positions(game), *moves, _ending(game)]


def termination(game: Heaps, measure: Measure, statement: str) -> Argument:
    rows = []
    for kind in game.kinds:
        changes = [tidied(game.at(part, kind.after) - part) for part in measure]
        rows.append([_move(game, kind), f"${written(changes)}$"])
    if len(measure) == 1:
        falls = (
            "Each change is negative whenever the move is legal, and leaves the quantity at least 0. "
            f"So no game from ${written(game.heaps)}$ has more than ${written(measure)}$ moves."
        )
    else:
        falls = (
            "Whenever a move is legal, the first entry that it changes falls, and stays at least 0. So the first "
            "entry changes only finitely often, after that the second changes only finitely often, and so on."
        )
    proof: list[Block] = [
        f"Each kind of move changes ${written(measure)}$ as follows.",
        Table(["move", "change"], rows),
        falls,
    ]
    return Argument(statement, f"every move lowers ${written(measure)}$", proof)


def _induction(game: Heaps, way_in: str) -> list[Block]:
    steps = ["No move leads from a marked position to a marked position."]
    if game.misere:
        steps += [
            f"From each position that is not marked and has a move, {way_in}.",
            "Each marked position has a move.",
        ]
    else:
        steps += [f"From each position that is not marked, {way_in}."]
    return [Steps(steps)]


def _concluded(game: Heaps) -> str:
    marked = "has a move, and all its moves lead" if game.misere else "has moves only"
    other = "Any other position has no move, or a move" if game.misere else "Any other position has a move"
    return (
        "Every game ends, so we may assume the theorem for every position one move away. "
        f"A marked position {marked} to positions that are not marked, and so won: it is lost. "
        f"{other} to a marked position, which is lost: it is won."
    )


def by_formula(game: Heaps, certificate: ByFormula, statement: str) -> Argument:
    lost, moves = certificate.lost, certificate.moves
    options = list(dict.fromkeys(f"${written(move.after)}$" for move in moves))
    way_in = f"a move to {joined(options, 'or')} is legal and leads to a marked position"
    comparisons = sum(part.op in ("<", "<=", "=") for part in subterms(lost))
    by_machine = comparisons * (len(game.kinds) + len(moves)) > MOST_BY_HAND
    checked = "Each is seen by putting the heaps after the move into the condition, case by case."
    if by_machine:
        checked = (
            f"Each is a statement of linear arithmetic, which z3 and cvc5 decided. The condition has "
            f"{counted(comparisons, 'comparison')}, and they put {counted(len(game.kinds), 'kind')} of move "
            f"and {counted(len(moves), 'winning move')} into it."
        )
    proof: list[Block] = [
        f"Mark the position ${written(game.heaps)}$ if {formula_in_words(lost, in_dollars)}. Then:",
        *_induction(
            game, way_in if options else "there would be a move to a marked one, but there is no such position"
        ),
        checked,
        _concluded(game),
    ]
    return Argument(statement, INDUCTION, proof, by_machine)


def _spelt(letter: Letter) -> str:
    """A digit of each heap, side by side."""
    return "".join(map(str, letter))


def _arrows(automaton: Automaton) -> Table:
    rows = []
    for state in automaton.states:
        arrows = [f"${_spelt(letter)} → {target}$" for source, letter, target in automaton.arrows if source == state]
        rows.append([str(state), "yes" if state in automaton.accepting else "no", ", ".join(arrows)])
    return Table(["state", "accepting", "digits, and the next state"], rows)


def _diagram(game: Heaps, automaton: Automaton) -> list[Diagram]:
    """None, if it would be a thicket."""
    if len(automaton.arrows) > MOST_DRAWN:
        return []
    digits = joined([f"${heap}$" for heap in game.heaps])
    caption = (
        f"The automaton of the lost positions, in {automaton.numeration.short_name}. An arrow is labelled with a digit "
        f"of {digits}. It starts in state 0, and the states with two circles are accepting."
    )
    arrows = [(state, _spelt(letter), target) for state, letter, target in automaton.arrows]
    return [Diagram(caption, automaton.states, automaton.accepting, arrows)]


def by_automaton(game: Heaps, certificate: ByAutomaton, statement: str, translated: bool) -> Argument:
    automaton = certificate.automaton
    way_in = "one of the theorem's moves" if certificate.moves else "some move"
    also = " So is the fact that the marked positions are those of the statement." if translated else ""
    proof: list[Block] = [
        f"Write the heaps ${written(game.heaps)}$ in {automaton.numeration.name}, one above another and with zeros in "
        "front. Start in state 0, and read a digit of each heap at a time, the highest first. Mark the position if "
        "there is an arrow for each reading in this table, and the last state is accepting.",
        _arrows(automaton),
        *_diagram(game, automaton),
        "These claims hold of the marked positions.",
        *_induction(game, f"{way_in} leads to a marked position"),
        f"Each of these is about finitely many automata that read the heaps and a move together.{also} They are "
        f"proved by induction on the digits, with {counted(certificate.nodes, 'set')} of states, one of which is "
        f"reached whatever the digits. The machine checked {counted(certificate.edges, 'step')} between those states.",
        _concluded(game),
    ]
    return Argument(statement, f"{INDUCTION}, digit by digit", proof, by_machine=True)


def grundy_values(game: Heaps, values: Periodic, statement: str) -> Argument:
    (n,) = game.heaps
    start, period = len(values.first), len(values.cycle)
    listed = ["–" if value is None else str(value) for value in values.first + values.cycle]
    rows: Sequence[Sequence[str]] = [
        [f"{first} to {min(first + ROW, len(listed)) - 1}", ", ".join(listed[first : first + ROW])]
        for first in range(0, len(listed), ROW)
    ]
    by_machine = bool(game.chosen) or len(listed) * len(game.kinds) > 4 * MOST_BY_HAND
    checked = "Each is seen by putting the heap after the move into the table, residue by residue."
    if by_machine:
        checked = (
            f"These are statements of linear arithmetic in the {counted(len(listed), 'value')} of the table and "
            f"{counted(len(game.kinds), 'kind')} of move, which z3 and cvc5 decided."
        )
    proof: list[Block] = [
        f"Let $g({n})$ be given by this table, and by $g({n} + {period}) = g({n})$ for ${n} ≥ {start}$.",
        Table([f"${n}$", f"$g({n})$"], rows),
        "Then:",
        Steps(["No move keeps the value of $g$.", f"From ${n}$, each value below $g({n})$ is that of some move."]),
        checked,
        f"So $g({n})$ is the least number that is the value of no move. Every game ends, so by induction it is the "
        f"Grundy value: beside a Nim heap, ${n}$ is lost exactly when that heap has $g({n})$ stones.",
    ]
    return Argument(statement, "each value is the least that no move leads to", proof, by_machine)

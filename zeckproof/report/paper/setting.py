"""How a paper opens: the sequence, the rules as a definition, and a sample game."""

from random import Random

from zeckproof.arguments import symbols
from zeckproof.errors import ZeckproofError
from zeckproof.games.recurrence import INDEX, Recurrence
from zeckproof.games.rewriting import Move, Rewriting
from zeckproof.kernel.terms import Term
from zeckproof.notation.prose import Block, Display, Table, literal
from zeckproof.notation.words import joined

SAMPLE_MOVES = range(4, 11)
SAMPLE_TERMS = 40  # in a position, at most


def the_sequence(F: Recurrence) -> list[Block]:
    first = joined([f"${symbols.term(F, index)} = {value}$" for index, value in enumerate(F.first, 1)])
    terms = [F(index) for index in range(1, len(F.first) + 7)]
    begins = ", ".join(str(term) for term in terms if term < 10**9)
    renamed = "" if symbols.letter(F) == F.name else f" (The spec calls it {literal(F.name)}.)"
    blocks: list[Block] = [
        f"Let {first}, and for $i > {len(F.first)}$ let",
        Display(f"{symbols.term(F, 'i')} = {_step(F)}."),
        f"The sequence begins ${begins}, …$.{renamed}",
    ]
    if F(1) == 1 and F.increases:
        example = F(6) - 1
        summed = " + ".join(str(F(index)) for index in reversed(F.greedy(example)))
        blocks.append(
            "The greedy decomposition of a number takes the largest term that fits, again and again, as in "
            f"${example} = {summed}$."
        )
    return blocks


def _step(F: Recurrence) -> str:
    text = ""
    for back, coefficient in enumerate(F.coefficients, 1):
        earlier = symbols.formula(F, F(INDEX - back))
        if isinstance(coefficient, Term):
            text += f" + ({symbols.formula(F, coefficient)}){earlier}"
        elif coefficient:
            factor = "" if abs(coefficient) == 1 else abs(coefficient)
            text += f" {'+' if coefficient > 0 else '−'} {factor}{earlier}"
    return text.removeprefix(" + ")


def the_rules(game: Rewriting) -> list[Block]:
    F = game.sequence
    example = symbols.word(F, [(1, 3), (2, 1)])
    if game.ordered:
        positions = "A position is a list of terms of the sequence."
        replaces = "A move replaces some neighbouring terms, in the order shown, as one of these rules allows."
    else:
        positions = "A position is a multiset of terms of the sequence, so their order plays no part."
        replaces = "A move replaces some of its terms, as one of these rules allows."
    opening = (
        f"{positions} We write it as a word, so that ${example}$ is three copies of ${symbols.term(F, 1)}$ and one of "
        f"${symbols.term(F, 2)}$. Its value is the sum of its terms. {replaces}"
    )
    if any(rule.variables for rule in game.rules):
        opening += " The variables range over the integers from $1$ up."
    if any(rule.last_resort for rule in game.rules):
        opening += " A last resort may be used only where no other kind of rule applies."
    rows = [[symbols.name(rule), f"${symbols.move(F, rule)}$", symbols.condition(F, rule)] for rule in game.rules]
    table = Table(["Rule", "Move", "Condition"], rows)
    if not any(condition for _, _, condition in rows):
        table = Table(["Rule", "Move"], [row[:2] for row in rows])
    closing = (
        f"{_the_start(game)} Players $1$ and $2$ move in turn, and whoever moves last wins. Among more players it is "
        "the same, and a game with no move at all goes to the last of them. A game is finished when no move is left."
    )
    return [opening, table, closing]


def _the_start(game: Rewriting) -> str:
    F = game.sequence
    if game.starts is None:
        return f"The game on $n$ starts from ${symbols.term(F, 1)}^{{n}}$."
    examples = joined([f"${symbols.position(F, game.start(size))}$ for $n = {size}$" for size in (3, 4, 10)])
    return f"The game on $n$ starts from the position that the spec gives, such as {examples}."


def a_sample_game(game: Rewriting) -> list[Block]:
    """Of the small games played at random, the first that shows the most rules. None, if none is short enough."""
    games = []
    for size in range(2, SAMPLE_TERMS):
        try:
            moves = _played(game, size)
        except ZeckproofError:
            break
        if moves and len(moves) in SAMPLE_MOVES:
            games.append((size, moves))
    if not games:
        return []
    size, moves = max(games, key=lambda found: len({move.rule for move in found[1]}))
    F = game.sequence
    rows = [["", "", f"${symbols.position(F, moves[0].position)}$"]]
    for number, move in enumerate(moves):
        rows.append([f"${number % 2 + 1}$", symbols.name(move.rule), f"${symbols.position(F, move.next)}$"])
    return [
        f"Here is one game on $n = {size}$. It has {len(moves)} moves, so player {2 - len(moves) % 2} wins it.",
        Table(["Player", "Rule", "Position"], rows),
    ]


def _played(game: Rewriting, size: int) -> list[Move] | None:
    position, rng = game.start(size), Random(size)
    moves: list[Move] = []
    while len(moves) <= SAMPLE_MOVES[-1] and len(position) <= SAMPLE_TERMS:
        options = game.moves(position)
        if not options:
            return moves
        moves.append(rng.choice(options))
        position = moves[-1].next
    return None

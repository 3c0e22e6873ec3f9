"""In words: nobody wins an ordered game among three or more, since a long run holds a spare move."""

from zeckproof.arguments import symbols
from zeckproof.arguments.misere import in_play
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position
from zeckproof.notation.prose import Argument, Block, Display, Steps
from zeckproof.notation.words import counted
from zeckproof.prover.run_starts import run_in
from zeckproof.prover.spare_moves.proof import Blocked


def spare_move_in_words(
    game: Rewriting, players: int, certificate: Blocked, threshold: int, misere: bool
) -> Argument | None:
    """Nobody wins from n = `threshold` on. None if the certificate's numbers are not the game's."""
    spare, proved_from, steps = certificate
    run = run_in(game)
    whole, first = (spare.repeated,) * spare.length, (spare.repeated,) * spare.first_takes
    moves = [(whole, spare.between), (spare.between, spare.result), (whole, spare.result), (first, spare.first_gives)]
    rules = [_rule(game, before, after) for before, after in moves]
    safe = 2 * spare.length + spare.most_taken - 1
    enough = safe + spare.first_takes
    if (
        None in rules
        or spare.repeated != run.repeated
        or spare.least + run.extra < enough
        or spare.most_taken < spare.first_takes
    ):
        return None
    slow_start, slow_end, quick, opening = rules
    term = f"${symbols.term(game.sequence, spare.repeated)}$"
    proof: list[Block] = [
        "A player can force a win from a given position in at most one seat. For if two seats would do, then with a "
        "player in each of them, two different players could each force a win from that position.",
        f"Wherever {spare.length} copies of {term} stand in a row, there is a spare move. The rules {slow_start} and "
        f"{slow_end} give",
        Display(" → ".join(symbols.position(game.sequence, terms) for terms in (whole, spare.between, spare.result))),
        f"and the rule {quick} reaches the same position in one move. Suppose that a player can force a win, and that "
        "the next two to move are opponents. They can reach that position in one move or in two, so the player can "
        f"force a win from it in two seats. That is impossible. So a run of {spare.length} stops that player.",
        f"Now let $n ≥ {spare.least}$, so that the start holds a run of at least {enough} copies of {term}.",
        Steps(
            [
                "A player other than the first two is stopped at once, by players 1 and 2.",
                f"No rule takes more than {_copies(spare.most_taken)} of {term}. So a move in a position with a run of "
                f"{safe} leaves at least {safe - spare.most_taken} of them, in at most two parts, and one part has at "
                f"least {spare.length}. Whoever moves there is followed by two opponents, and is stopped. That "
                "includes player 1.",
                f"Against player 2, player 1 plays {opening} on the last {_copies(spare.first_takes)} of the run. That "
                f"leaves a run of {safe}, with player 2 to move, who is stopped in the same way.",
            ]
        ),
    ]
    if proved_from < spare.least:
        proof.append(
            f"That leaves {_games(proved_from, spare.least - 1)}. The machine found there, for each player, moves "
            "of the opponents that answer every choice of that player, and that reach a spare move or end the game "
            f"with another winner. The kernel checked those {counted(steps, 'step')}, which are not "
            "given here."
        )
    if threshold < proved_from:
        proof.append(f"The game solver, and not the kernel, settled {_games(threshold, proved_from - 1)}.")
    statement = f"For every $n ≥ {threshold}$, nobody can force a win among {players} players."
    idea = f"a spare move: in a run of {spare.length}, two opponents can reach one position in one move or in two"
    return Argument(in_play(statement, misere), idea, proof, by_machine=threshold < spare.least)


def _rule(game: Rewriting, before: Position, after: Position) -> str | None:
    """The name of a rule that makes this move, in quotation marks."""
    for move in game.moves(before):
        if move.next == after and not move.rule.last_resort:
            return f"“{symbols.name(move.rule)}”"
    return None


def _copies(number: int) -> str:
    return "1 copy" if number == 1 else f"{number} copies"


def _games(first: int, last: int) -> str:
    return f"the game on $n = {first}$" if first == last else f"the games on ${first} ≤ n ≤ {last}$"

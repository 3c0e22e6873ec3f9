"""A reader with a pencil: each step of a proof in words is read back from its text, and replayed by plain play."""

import re
from collections import Counter
from functools import cache
from itertools import accumulate, product
from random import Random

import pytest

from zeckproof import Game, Recurrence, recurrence_game, rule
from zeckproof.arguments.endings import ending_in_words
from zeckproof.arguments.marking import Mark, Marking, Why
from zeckproof.notation.prose import Figure, Steps, Table
from zeckproof.semantics.endings import Confluent
from zeckproof.study.questions import QUESTIONS


def random_game(seed, ordered):
    rng = Random(seed)
    coefficients = sorted((rng.randint(1, 3) for _ in range(rng.randint(2, 3))), reverse=True)
    return recurrence_game(coefficients, ordered=ordered)


@cache
def game_of(seed, ordered=False):
    return random_game(seed, ordered) if seed else recurrence_game([1, 1], ordered=ordered)


GAMES = [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2, 3))]


def argument(game, name):
    return game._inquiry.answer(QUESTIONS[name]).finding.argument


def blocks(said, kind):
    return [block for block in said.proof if isinstance(block, kind)]


def worth(formula, game, **values):
    """Of a formula as the proof prints it."""
    text = re.sub(r"[A-Z]_\{([^{}]*)\}", r"S(\1)", formula.strip("$")).replace("−", "-")
    return eval(re.sub(r"(?<=\d)(?=[A-Za-z(])", "*", text), {"S": game.sequence, **values})


def position(word, game, **values):
    factors = re.findall(r"[A-Z]_\{([^{}]*)\}(?:\^\{([^{}]*)\})?", word)
    return sum(((worth(k, game, **values),) * worth(copies or "1", game, **values) for k, copies in factors), ())


def moves_in(cell, game):
    """Each instance of "$left → right$, $condition$" with small variables, which must be a real move."""
    move, *condition = re.findall(r"\$(.*?)\$", cell)
    for i, j in product(range(1, 14), range(1, 14) if "j" in move else [0]):
        if not condition or worth(condition[0], game, i=i, j=j):
            left, right = (position(side, game, i=i, j=j) for side in move.split("→"))
            assert game.position(right) in [found.next for found in game.moves(game.position(left))]
            yield {"i": i, "j": j}, left, right


def entry(cell, game, values):
    """Of a cell such as "$2$ at $i$ = 1–3; otherwise $i + 1$"."""
    for case in cell.split("; "):
        amount, _, where = case.removeprefix("otherwise ").partition(" at $i$ = ")
        runs = [[int(end) for end in run.split("–")] for run in where.split(", ") if run]
        if not runs or any(run[0] <= values["i"] <= run[-1] for run in runs):
            return worth(amount, game, **values)


def weight_in(text, letter, game):
    own = {int(k): worth(value, game) for k, value in re.findall(rf"\${letter}\((\d+)\) = (.*?)\$", text)}
    usual = re.search(rf"\${letter}\(i\) = (.*?)\$", text)
    return lambda k: own[k] if k in own else worth(usual[1], game, i=k)


def wrong_entries(table, game, change):
    return [
        (name, values)
        for name, move, cell in table.rows
        for values, left, right in moves_in(move, game)
        if entry(cell, game, values) != change(left, right)
    ]


@pytest.mark.parametrize("seed", GAMES)
def test_each_identity_holds(seed):
    game = game_of(seed)
    said = argument(game, "conserves-value")
    (table,) = blocks(said, Table)
    assert not said.by_machine and len(table.rows) == len(game.rules)
    for _, identity, _ in table.rows:
        left, right = identity.split("=")
        assert all(worth(left, game, i=i) == worth(right, game, i=i) for i in range(8, 20))


@pytest.mark.slow
@pytest.mark.parametrize("seed", GAMES)
@pytest.mark.parametrize(("name", "letter"), [("longest-at-most", "g"), ("shortest-at-least", "h")])
def test_every_gain_is_as_the_table_says(seed, name, letter):
    game = game_of(seed)
    said = argument(game, name)
    weight, table = weight_in(said.proof[0], letter, game), blocks(said, Table)[-1]
    assert not said.by_machine and len(table.rows) == len(game.rules)
    assert not wrong_entries(table, game, lambda left, right: sum(map(weight, right)) - sum(map(weight, left)))
    assert wrong_entries(table, game, lambda left, right: sum(right) - sum(left))


@pytest.mark.slow
@pytest.mark.parametrize("seed", GAMES)
def test_every_fall_in_the_running_totals_is_as_the_table_says(seed):
    game = game_of(seed, ordered=True)
    said = argument(game, "terminates")
    table = blocks(said, Table)[-1]

    def f(terms):
        return sum(accumulate(map(game.sequence, terms)))

    sign = {"Fall in $f$": 1, "Rise in $f$": -1}[table.heads[-1]]
    assert not said.by_machine
    assert not wrong_entries(table, game, lambda left, right: sign * (f(left) - f(right)))


@pytest.mark.parametrize("seed", GAMES)
def test_each_group_that_is_too_large_has_a_move(seed):
    game = game_of(seed)
    (table,) = blocks(argument(game, "final-position"), Table)
    for group, when, rules in table.rows:
        first = int(re.match(r"\d+", when)[0])
        for j in range(first, 15) if when.endswith("and up") and "," not in when else [first]:
            assert {move.name for move in game.moves(position(group, game, j=j))} & set(re.split(", | or ", rules))


def unjustified(game, said, least):
    """The sentences of a stolen strategy that plain play does not bear out."""
    (figure,), (steps,) = blocks(said, Figure), blocks(said, Steps)
    at = {node.name: position(node.position, game, n=least) for node in figure.nodes}
    options = {name: {tuple(move.next) for move in game.moves(held)} for name, held in at.items()}
    marks = {"P_{0}": re.search(r"start \$P_\{0\}\$ is (\w+)", said.proof[0])[1]}
    outside, failed = [], []
    for sentence in re.split(r"(?<=\.) ", " ".join(steps.items)):
        (name, *others), mark = re.findall(r"\$(P_\{\d+\})\$", sentence), re.search(r" is (won|lost)|$", sentence)[1]
        known, reached = [marks.get(other) for other in others], {at[other] for other in others}
        if sentence.startswith("Suppose"):
            outside.append((dict(marks), name, mark))
            holds = True
        elif "would be both" in sentence:
            holds, mark = marks[name] == "both", marks[name]
        elif sentence.startswith("Hence"):
            marks, case, supposed = outside.pop()
            holds = case == name and supposed != mark
        elif "as an option of the lost" in sentence:
            holds = known == ["lost"] and at[name] in options[others[0]]
        elif "by the move to" in sentence:
            holds = known == ["lost"] and reached <= options[name]
        elif "as its only" in sentence:
            holds = set(known) == {"won"} and reached == options[name]
        else:
            holds = set(known) == {"won"} and options[others[0]] == {at[name], *(at[other] for other in others[1:])}
        failed += [] if holds else [sentence]
        marks[name] = mark if marks.get(name, mark) == mark else "both"
    return failed if "both" in marks.values() else [*failed, "no contradiction"]


@pytest.mark.parametrize("seed", [GAMES[0], *GAMES[2:]])  # the opening of the game with the seed 1 decides nothing
def test_every_marked_position_is_as_the_proof_says(seed):
    game = game_of(seed)
    said = argument(game, "eventual-winner")
    least = int(re.search(r"Let \$n ≥ (\d+)", said.proof[0])[1])
    assert unjustified(game, said, least) == unjustified(game, said, least + 7) == []
    for sizes, outcome in blocks(said, Table)[0].rows:
        assert f"player {game.winner(int(re.match('[0-9]+', sizes)[0]), engine='reference')} wins" == outcome


def test_a_proof_about_another_game_is_seen_to_be_wrong():
    said = argument(game_of(0), "eventual-winner")
    assert len(blocks(said, Figure)[0].nodes) <= 10
    assert unjustified(recurrence_game([1, 1, 1], ordered=False), said, 30)


def test_marking_finds_no_contradiction_where_there_is_none():
    line = {0: [1], 1: [2], 2: []}
    assert Marking(line).refute(Mark(0, True, Why.SUPPOSED)) is None
    assert Marking(line).refute(Mark(0, False, Why.SUPPOSED)) is not None


@pytest.mark.slow
def test_every_reply_is_legal_and_leads_where_the_table_says():
    rules = [rule("ones", (1, 1), to=(2,)), rule("vanish", (1, 2), to=()), rule("twos", (2, 2), to=(1,))]
    game = Game("hole", Recurrence("F", [1, 2], [1, 1]), ordered=False, rules=rules)
    (table,) = blocks(argument(game, "losing-positions"), Table)
    rows = {worth(residues, game): (mark, why) for residues, mark, why in table.rows}
    for ones, twos in product(range(8), repeat=2):
        mark, why = rows[ones % 3, twos % 3]
        moves = {move.name: Counter(move.next) for move in game.moves((1,) * ones + (2,) * twos)}
        reached = {name: f"$({after[1] % 3}, {after[2] % 3})$" for name, after in moves.items()}
        if mark == "lost":
            assert all(to in why and rows[worth(to, game)][0] == "won" for to in reached.values())
        else:
            name, to = why.split(", to ")
            assert reached[name] == to and rows[worth(to, game)][0] == "lost"


@pytest.mark.slow
def test_overlapping_moves_meet_where_the_table_says():
    classical = game_of(0)
    (table,) = blocks(ending_in_words(classical.rewriting, Confluent()), Table)
    assert len(table.rows) >= 4
    for start, *ways, met in table.rows:
        for way in ways:
            held = position(start, classical, i=20)
            for name, taken in re.findall(r"(?:^|then )(.*?) on \$(.*?)\$", way):
                rest = Counter(held) - Counter(position(taken, classical, i=20))
                (after,) = (
                    move.next for move in classical.moves(position(taken, classical, i=20)) if move.name == name
                )
                held = tuple(sorted([*rest.elements(), *after]))
            assert held == position(met, classical, i=20)

"""What things print as, and that positions which print as terms are still tuples to a program."""

import json
import pickle
from dataclasses import asdict
from html.parser import HTMLParser

import pytest
from IPython.lib.pretty import pretty

from zeckproof.cli import run
from zeckproof.prelude import *

ORDERED, CLASSICAL = load_game("ordered"), load_game("classical")
F = ORDERED.sequence
(P,) = variables("P", LIST)
TEXT = "<b>$1 & $2</b>"


@pytest.mark.parametrize(
    ("thing", "printed"),
    [
        (ORDERED.position("1 1 5"), "(F1, F1, F4)"),
        (CLASSICAL.start(2), "{F1, F1}"),
        (ORDERED.position((2, *[1] * 500)), "(F2, F1^500)"),
        (F.greedy(20), "(F2, F4, F6)"),
        (ORDERED.moves(2)[0], "merge ones: (F1, F1) → (F2)"),
        (ORDERED.rewriting.moves((1, 1))[0], "merge ones: indices (1, 1) → (2,)"),
        (ORDERED.solve(4).winning_moves, "((F1, F2, F1),)"),
        (ORDERED.rules[2], "split: indices (i, i) → (i − 2, i + 1) when i > 2"),
        (ORDERED.strategies["short"], "short: the rightmost merge or merge ones"),
        (implies(length(P) > 2, ~empty(P)), "length(P) > 2 ⇒ P ≠ []"),
        (~((length(P) > 0) == ~empty(P)), "¬(length(P) > 0 ⇔ P ≠ [])"),
        (
            Recurrence("A", [1, 4], [4, -2]),
            "A1 = 1, A2 = 4, and then A(i) = 4·A(i − 1) − 2·A(i − 2), which gives 14, 48, 164, 560, 1912, …",
        ),
        (MoveGame(range), "The game whose moves are given by range"),
        (ORDERED.solve(7, players=3), "Nobody can force a win. Lost positions: 42 of 49."),
        (ORDERED.moves(1), "[]"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_one_line(thing, printed):
    assert repr(thing) == printed


def test_jupyter_shows_a_definition_by_its_cases():
    assert pretty(ORDERED.logic.value).splitlines()[-1] == "    value(i :: P′) := F(i) + value(P′)"
    move = pretty(ORDERED.logic.move)
    assert "move(2 :: 2 :: P′, 1 :: 3 :: P′)" in move and "head(" not in move
    assert repr(lemma("l", ~empty(P) == (length(P) > 0))) == "The statement 'l': P ≠ [] ⇔ length(P) > 0"


def test_a_game_played_is_a_table_and_a_long_one_is_cut():
    assert repr(ORDERED.play(3, "long")).splitlines() == [
        "A game of 3 moves from (F1, F1, F1)",
        "  move  rule        leads to",
        "     1  merge ones  (F2, F1)",
        "     2  switch      (F1, F2)",
        "     3  merge       (F3)",
    ]
    lines = repr(ORDERED.play(14, "long")).splitlines()
    assert len(lines) == 23 and "60 more" in lines[12] and lines[-1].endswith("(F1, F6)")
    (moves := ORDERED.play(3, "long")).reverse()
    assert repr(moves) == repr(list(moves))


def test_every_built_in_kind_of_thing_takes_a_few_lines():
    for thing in (ORDERED, ORDERED.solve(9), ORDERED.random_play(20, games=50), ORDERED.logic.conserves, Spec("s")):
        assert len(repr(thing)) < 500 and " at 0x" not in repr(thing)


def test_a_result_says_what_limits_it():
    spec = Spec("s")
    spec.state("small", "Few.", by=exhaustive(lambda n: n < 9, n=range(1, 5)), assumes="a step")
    spec.state("false", "All.", by=exhaustive(lambda n: n < 3, n=range(1, 5)))
    spec.theorem("true", "Lengths.", length(P) >= 0).by(induct=P)
    small, false, true = results = verify(spec)
    assert repr(small) == "s/small: checked\n  Few.\n  1 ≤ n ≤ 4\n  assumes: a step"
    assert "FAILED: expected checked" in repr(false) and "fails at n = 3, 4" in repr(false)
    assert repr(true) == "s/true: proved (trusts kernel)\n  Lengths."
    assert len(repr(results).splitlines()) == 5 and "Not as expected: s/false" in repr(results)


class Page(HTMLParser):
    def __init__(self, thing):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(thing._repr_html_())

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts.append(data)


def test_jupyter_gets_tables_in_which_text_stays_text():
    game = Game(TEXT, Recurrence(TEXT, [1], [2]), rules=[rule(TEXT, (1, 1), to=(2,))])
    (spec := Spec(TEXT)).state("c", TEXT, by=exhaustive(lambda: True))
    for thing in (game, game.moves(3), game.play(4, "long"), game.solve(2), verify(spec), verify(spec)[0]):
        page = Page(thing)
        assert {"table", "td"} <= page.tags and "b" not in page.tags
        assert any(TEXT in text for text in page.texts)
    assert "(F₁, F₂, F₁)" in Page(ORDERED.solve(4)).texts


@pytest.mark.parametrize("game", [ORDERED, CLASSICAL], ids=["ordered", "classical"])
def test_a_printed_position_reads_back_and_is_a_tuple(game):
    for position in (move.next for move in game.play(12, "long")):
        plain = tuple(position)
        assert game.position(repr(position)) == position == plain and {plain: 1}[position]
        assert json.dumps(position) == json.dumps(plain)
        assert type(pickle.loads(pickle.dumps(position))) is tuple
        assert evaluate(length(P), {P: position}) == len(plain) and lift(position) is lift(plain)
    assert observed(True, at={game.start(2): game.start(3)}).data == {"at": {"(1, 1)": [1, 1, 1]}}
    assert asdict(game.solve(2))["winning_moves"] == ((2,),)


@pytest.mark.parametrize(
    ("format", "written"),
    [
        ("text", "(F1, F4)"),
        ("markdown", "(F1, F4)"),
        ("latex", r"(F\textsubscript{1}, F\textsubscript{4})"),
        ("csv", ",1 5\n"),
    ],
)
def test_tables_for_people_hold_terms_and_those_for_programs_values(format, written, capsys):
    for command in ("solve", "play"):
        assert run([command, "--from", "5 1", "--format", format]) == 0
        assert written in capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.parametrize("given", [[2], [1, 1], [3, 2, 1], [2, 2, 1, 1]], ids=str)
@pytest.mark.parametrize("ordered", [True, False])
def test_python_and_the_command_make_the_same_game(given, ordered, tmp_path):
    path = str(tmp_path / "new.py")
    assert run(["new", path, "--recurrence", str(given), *["--unordered"] * (not ordered)]) == 0
    written, made = load_game(path), recurrence_game(given, ordered=ordered)
    assert written.rewriting.fingerprint == made.rewriting.fingerprint
    assert [r.name for r in written.rules] == [r.name for r in made.rules]


@pytest.mark.parametrize(
    ("given", "words"),
    [([], "needs"), ("2,1", "list of integers"), ([1, 3], "no finite list of rules"), (F, "coefficients alone")],
)
def test_a_slip_in_the_coefficients(given, words):
    with pytest.raises(ZeckproofError, match=words):
        recurrence_game(given)

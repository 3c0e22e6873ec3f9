"""One game, written in three ways, answers every question alike."""

import json

import pytest

from zeckproof import ZeckproofError, cli, load_game

# Take one stone or two.
WAYS = {
    "rules": """game = Game("stones", Recurrence("B", [1], [2]), ordered=False,
            rules=[rule("one", (1,), to=()), rule("two", (1, 1), to=())])""",
    "function": "game = MoveGame(lambda n: [n - k for k in (1, 2) if k <= n], start=lambda n: n)",
    "definitions": """
@define
def legal(n: Int, k: Int) -> Bool:
    return (k >= 1) & (k <= 2) & (k <= n)

@define
def after(n: Int, k: Int) -> Int:
    return n - k

game = Turns(legal, after, start=lambda n: n)""",
}


def saved(folder, text):
    (path := folder / "stones.py").write_text(f"from zeckproof.prelude import *\n{text}\n")
    return str(path)


def rows(capsys, path, command):
    assert cli.run([*command.split(), "--game", path, "--format", "json"]) == 0
    return json.loads(capsys.readouterr().out)["rows"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "column", "values"),
    [
        ("solve 1..6", "winner", [1, 1, 2, 1, 1, 2]),
        ("solve 1..6 --misere", "winner", [2, 1, 1, 2, 1, 1]),
        ("solve 1..6 --grundy", "grundy", [1, 2, 0, 1, 2, 0]),
        ("solve 1..4 --players 3", "winner", [1, 1, 2, None]),
        ("solve 1..4 --teams 1,2/3", "team", [[1, 2]] * 4),
        ("lengths 5..7", "shortest", [3, 3, 4]),
        ("lengths 5..7", "longest", [5, 6, 7]),
        ("play 7 --strategy short --count", "moves", [4]),
        ("play 7 --strategy long", "moves", [7]),
        ("play 7 --strategy best", "moves", [5]),
        ("random 3 --exact", "mean", ["9/4"]),
        ("random 1 --games 50", "distribution", [{"1": 50}]),
    ],
)
@pytest.mark.parametrize("way", WAYS)
def test_every_command_serves_every_kind_of_game(tmp_path, capsys, way, command, column, values):
    assert [row[column] for row in rows(capsys, saved(tmp_path, WAYS[way]), command)] == values


@pytest.mark.parametrize("way", ["function", "definitions"])
def test_from_python_and_from_a_position(tmp_path, capsys, way):
    game = load_game(path := saved(tmp_path, WAYS[way].replace("lambda n: n)", "lambda n: 2 * n)")))
    assert (game.solve(2).winning_moves, game.grundy(2), game.lengths(2)) == ((3,), 1, (2, 4))
    assert [move.next for move in game.play(2, "long")] == [3, 2, 1, 0]
    (row,) = rows(capsys, path, "solve --from 2")  # the heap 2, not the start for n = 2
    assert (row["n"], row["winning_moves"]) == (None, [0])


def test_play_finds_every_legal_choice_or_refuses(tmp_path):
    far = WAYS["definitions"].replace("(k >= 1) & (k <= 2)", "((k == 1) | (k == 50))")
    assert load_game(saved(tmp_path, far)).shortest(51) == 2
    (tmp_path / "other").mkdir()
    with pytest.raises(ZeckproofError, match="no bound was found on the legal choices at 3"):
        load_game(saved(tmp_path / "other", WAYS["definitions"].replace("(k >= 1) & ", ""))).winner(3)


def test_constants_of_the_game_are_part_of_the_position(tmp_path, capsys):
    text = WAYS["definitions"].replace("legal(n:", "legal(most: Int, n:").replace("k <= 2", "k <= most")
    path = saved(tmp_path, text.replace("lambda n: n", "lambda n: (3, n)"))
    assert [row["n"] for row in rows(capsys, path, "solve 1..9") if row["winner"] == 2] == [4, 8]
    assert rows(capsys, path, "solve --from 4,7")[0]["winning_moves"] == [[4, 5]]


@pytest.mark.parametrize(
    ("way", "change", "command", "words"),
    [
        ("function", (", start=lambda n: n", ""), "solve 5", "no start for n"),
        ("function", ("lambda n: n)", "lambda n: [n])"), "lengths 5", "write tuples for lists"),
        ("function", ("n - k", "n // (k - 1)"), "solve 5", "ZeroDivisionError"),
        ("function", ("", ""), "solve 5 --engine fast", "for games given by rules"),
        ("definitions", ("", ""), "solve --from 1,2", "is no position of this game"),
    ],
)
def test_slips_get_one_line(tmp_path, capsys, way, change, command, words):
    assert cli.run([*command.split(), "--game", saved(tmp_path, WAYS[way].replace(*change))]) == 2
    error = capsys.readouterr().err
    assert words in error and error.count("\n") == 1

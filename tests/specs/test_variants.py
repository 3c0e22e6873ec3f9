"""The published variants, against separate programs."""

import pytest
from zeckproof.specs.variants import bergman, empty_board

from zeckproof import Game, cli, load_game
from zeckproof.host.loading import load_specs

# The winners, the shortest games and the longest from n = 1, as separate brute-force programs found them.
KNOWN = {
    "accelerated": (
        "2 1 2 2 2 1 1 1 2 1 1 1 1 1 1 1 1 1 1 1",
        "0 1 2 2 3 3 3 4 4 4 4 4 5 5 5 5 5 5 5 5",
        "0 1 2 3 5 6 8 10 11 13 15 17 20 21 23 25 26 29 31 34",
    ),
    "quilt": (
        "2 1 2 1 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2",
        "0 1 2 3 4 4 6 6 8 8 9 11 11 12 13 15 15 16 17 17",
        "0 1 2 3 4 5 7 8 10 12 13 16 18 19 22 24 25 27 29 31",
    ),
    "bergman": (
        "2 1 2 2 1 2 1 1 2",
        "0 1 2 2 5 6 8 8 9",
        "0 1 2 6 9 12 22 24 32",
    ),
    "non-constant": (
        "2 1 1 2 1 1 2 2 1 2 2 1 1 2 1 1 1 1 2 2 1 2 2 1 1 2 1 1 2 2",
        "0 1 1 2 3 3 4 4 5 6 6 7 7 8 9 9 11 11 12 12 13 14 14 15 15 16 17 17 18 18",
        "0 1 1 2 3 4 5 5 6 7 8 9 9 10 11 12 14 14 15 16 18 19 20 21 21 22 23 24 25 25",
    ),
    "black-hole:m=3": (
        "2 1 2 2 1 2 2 1 2 2 1 2 2 1 2 2 1 2 2 1",
        "0 1 2 2 3 4 4 5 6 6 7 8 8 9 10 10 11 12 12 13",
        "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19",
    ),
    "black-hole:m=4": (
        "2 1 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2",
        "0 1 2 2 4 4 5 6 6 8 8 9 10 10 12 12 13 14 14 16",
        "0 1 2 3 5 6 8 9 10 12 13 15 16 17 19 20 22 23 24 26",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", KNOWN)
def test_winners_and_lengths(name):
    game = load_game(name)
    for ask, row in zip((game.winner, game.shortest, game.longest), KNOWN[name], strict=True):
        assert " ".join(str(ask(n)) for n in range(1, len(row.split()) + 1)) == row


def test_the_reversed_game_undoes_the_classical_one():
    forwards, backwards = load_game("classical"), load_game("reversed")
    for n in range(1, 20):
        assert backwards.lengths(n) == forwards.lengths(n)
        assert backwards.solve(n).positions == forwards.solve(n).positions


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("solve 5 --game black-hole:m=2", "m ≥ 3, not 2"),
        ("solve 5 --game empty-board", "as in empty-board:m=4"),
        ("solve 5 --game black-hole:k=3", "the index m of the hole"),
        ("solve 5 --game black-hole:m=999", "past the limit"),
        ("solve 5 --game quilt:m=3", "no parameters"),
        ("solve --from 7 --game bergman", "powers of φ"),
    ],
)
def test_bad_input_gets_one_line(command, words, capsys):
    assert cli.run(command.split()) == 2
    error = capsys.readouterr().err
    assert words in error and error.count("\n") == 1


@pytest.mark.parametrize("typed", ["φ^0 + φ^0", "phi^0, PHI**0", "φ⁰ φ⁰", "{φ^{0}, φ^(0)}"])
def test_bergman_positions_are_powers_of_phi(typed, capsys):
    assert cli.run(["play", "--from", typed, "--game", "bergman"]) == 0
    assert "φ^-2 + φ^1" in capsys.readouterr().out


def test_the_quilt_needs_its_last_resort():
    quilt = load_game("quilt")
    ordinary = [rule for rule in quilt.rules if not rule.last_resort]
    assert (quilt.shortest(15), Game("g", quilt.sequence, ordered=False, rules=ordinary).shortest(15)) == (13, 12)


def test_the_classical_strategies():
    game = load_game("classical")
    names = ["combine-largest", "split-largest", "combine-smallest", "split-smallest"]
    assert [len(game.play(100, name)) for name in names] == [97, 97, 117, 223]


@pytest.mark.parametrize("n", [2, 17, 18, 32, 47])
def test_the_empty_board_by_the_table_is_the_game_that_is_played(n):
    assert empty_board.by_the_table(n) == (load_game("empty-board:m=4").winner(n) == 2)


def test_base_phi():
    assert [bergman.in_base_phi(n) for n in (1, 2, 3, 5)] == [(0,), (-2, 1), (-2, 2), (-4, -1, 3)]


def test_variants_holds_them_all_and_says_what_we_read():
    specs = load_specs(["variants", "black-hole", "quilt"])
    holes = ["black-hole:m=3", "black-hole:m=4", "black-hole:m=5", "empty-board:m=3", "empty-board:m=4"]
    assert {spec.name for spec in specs} >= {"reversed", *holes, "accelerated", "quilt", "non-constant", "bergman"}
    assert len(specs) == len(load_specs(["variants"]))
    assert all(any("We have read only" in note for note in spec.notes) for spec in specs if "ordered" not in spec.name)

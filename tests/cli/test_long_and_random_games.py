import json
import shlex

import pytest

from zeckproof.cli import run


@pytest.fixture
def rows(capsys):
    def rows(command):
        assert run([*shlex.split(command), "--format", "json"]) == 0
        return json.loads(capsys.readouterr().out)["rows"]

    return rows


def test_lengths_names_its_engine(rows):
    assert rows("lengths 100") == [{"n": 100, "shortest": 97, "longest": 4680, "engine": "bound+lgs"}]
    assert rows("lengths 1e8")[0]["longest"] == 4999997645879370
    assert rows("lengths 9 --engine reference") == [{"n": 9, "shortest": 7, "longest": 31, "engine": "reference"}]
    assert [row["longest"] for row in rows("lengths 22..24 --game classical")] == [38, 40, 42]


def test_a_count_needs_no_start_written_out(rows):
    assert rows("play 100,000,000 --strategy long --count") == [{"n": 10**8, "moves": 4999997645879370}]
    assert [row["moves"] for row in rows("play 1..5 --strategy long --count")] == [0, 1, 3, 5, 9]


def test_a_count_is_that_of_the_printed_game(rows):
    for strategy in ("long", "short", "best", "random"):
        command = f"play --from '5 1 1 3 3' --strategy {strategy}"
        assert rows(f"{command} --count")[0]["moves"] == len(rows(command)[0]["positions"]) - 1


def test_exact_chances_are_fractions(rows):
    (row,) = rows("random 4 --exact")
    assert (row["games"], row["mean"], row["first_player_wins"]) == (None, "25/8", "5/8")
    assert row["distribution"] == {"2": "1/6", "3": "7/12", "4": "5/24", "5": "1/24"}
    assert rows("random 3 --exact --distribution") == [{"n": 3, "length": k, "chance": "1/2"} for k in (2, 3)]


def test_a_row_is_the_same_alone_or_in_a_range(rows):
    (row,) = rows("random 30 --games 2,000 --seed 4 --game classical")
    assert row == rows("random 29..30 --games 2000 --seed 4 --game classical")[1]
    assert row["games"] == sum(row["distribution"].values()) == 2000
    assert row["first_player_wins"] == sum(games for k, games in row["distribution"].items() if int(k) % 2) / 2000


@pytest.mark.parametrize("format", ["text", "csv", "markdown", "latex", "bfile"])
def test_random_prints_every_format(capsys, format):
    assert run(["random", "1..4", "--exact", "--format", format]) == 0
    assert ("4 3" if format == "bfile" else "25/8") in capsys.readouterr().out


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("lengths 1..5000 --game classical", "of memory"),
        ("lengths 60 --engine reference", "of memory"),
        ("lengths 100000000 --game classical", "largest start"),
        ("lengths 1e31", "zeckproof: moves are counted for n up to"),
        ("play 100000000 --strategy long", "--count"),
        ("play 400 --strategy long", "--count"),
        ("play 1..2000 --strategy short", "--count"),
        ("play 100000000 --strategy random --count", "move by move"),
        ("play 100000000 --strategy longest", "no strategy"),
        ("random 0", "at least 1"),
        ("random", "give either"),
        ("random 5 --games 0", "--games"),
        ("random 5 --games many", "--games"),
        ("random 5 --games 99999999999999999999", "number of games"),
        ("random 5 --games 9 --exact", "leave out"),
        ("random 5 --distribution --format bfile", "leave out"),
        ("random 2..150 --exact", "leave out --exact"),
        ("random 500000", "at most 100,000"),
    ],
)
def test_bad_input_gets_one_line(capsys, command, cause):
    assert run(command.split()) == 2
    out, err = capsys.readouterr()
    assert not out and cause in err and err.count("\n") == 1

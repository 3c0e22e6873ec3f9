"""The names of the built-in games and specs."""

import pytest

from zeckproof import cli, load_game
from zeckproof.host.loading import load_specs


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("ordered:k=2,c=1", "ordered"),
        ("classical:c=1", "classical"),
        ("ordered:c=1,k=3", "ordered:k=3"),
        ("classical:c=2", "classical:k=2,c=2"),
        ("Classical: C = 3, K = 7", "classical:k=7,c=3"),
    ],
)
def test_every_spelling_is_one_game(typed, name):
    game = load_game(typed)
    assert game.name == name and game.rewriting == load_game(name).rewriting
    (spec,) = load_specs([typed, name])
    assert spec.rewriting == game.rewriting
    assert f"{name}/final-position" in [claim.id for claim in spec.claims]


def test_knacci_holds_the_rest_of_the_family():
    members = ["k=3", "k=4", "k=5", "k=2,c=2", "k=3,c=2", "k=2,c=3", "k=3,c=3"]
    games = [f"{stem}:{member}" for member in members for stem in ("ordered", "classical")]
    assert [spec.name for spec in load_specs(["knacci", "ordered:k=3"])] == ["knacci", *games]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("solve 5 --game ordered:k=1", "at least 2, not 1"),
        ("solve 5 --game classical:c=0", "at least 1, not 0"),
        ("solve 5 --game classical:c=-2", "at least 1, not -2"),
        ("solve 5 --game ordered:m=3", "no parameter m"),
        ("solve 5 --game ordered:k=201", "the limit is 200 for play"),
        ("solve 5 --game ordered:k=999999999,c=999999999", "the limit is"),
        ("verify classical:k=41", "40 for proofs"),
        ("verify knacci:k=3", "write ordered:k=3"),
        ("verify talk:k=3", "no parameters"),
    ],
)
def test_bad_parameters_get_one_line(command, words, capsys):
    assert cli.run(command.split()) == 2
    error = capsys.readouterr().err
    assert words in error and error.count("\n") == 1


@pytest.mark.slow
@pytest.mark.parametrize(("name", "n", "moves"), [("classical:k=200", 4, 3), ("classical:c=100", 101, 1)])
def test_the_widest_games_can_be_played(name, n, moves):
    assert load_game(name).longest(n) == moves


@pytest.mark.parametrize("name", ["ordered", "classical", "ordered:k=3"])
def test_a_loaded_game_does_not_depend_on_what_was_loaded_or_added_before(name):
    load_game(name).claim(n=[1])(lambda n: True)
    load_specs([name])[0].claim(n=[1])(lambda n: True)
    assert [claim.id.partition("/")[2] for claim in load_game(name).claims] == [
        "conserves-value",
        "terminates",
        "final-position",
    ]
    assert not any("lambda" in claim.id for claim in load_specs([name])[0].claims)


def test_a_game_cannot_be_changed():
    game = load_game("ordered")
    for holder, name in ((game, "rules"), (game, "rewriting"), (game.rewriting, "ordered"), (game.sequence, "first")):
        with pytest.raises(AttributeError):
            setattr(holder, name, ())

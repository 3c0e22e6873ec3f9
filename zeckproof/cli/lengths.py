"""zeckproof lengths"""

from zeckproof import progress
from zeckproof.cli.display import showing_progress
from zeckproof.cli.options import EngineChoice, EngineName, From, GameName, OutputFormat, Sizes
from zeckproof.cli.starts import read_starts
from zeckproof.loading import load_game
from zeckproof.report.tables import Format, table
from zeckproof.solve.winners import Engine


def lengths(
    sizes: Sizes = None,
    position: From = None,
    game_name: GameName = "ordered",
    engine_name: EngineChoice = EngineName.AUTO,
    format: OutputFormat = Format.TEXT,
) -> None:
    """Count the moves of the shortest and the longest game."""
    game = load_game(game_name)
    engine: Engine = engine_name.value
    starts, solver = read_starts(game, sizes, position), game._lengths
    solver.check_size(game.position(starts[max(starts)]), engine)
    rows = []
    with showing_progress(), progress.task("values of n", len(starts)) as advance:
        for n, start in starts.items():
            shortest, longest = (find(game.position(start), engine) for find in (solver.shortest, solver.longest))
            engines = "+".join(dict.fromkeys([shortest.engine, longest.engine]))
            rows.append({"n": n, "shortest": shortest.moves, "longest": longest.moves, "engine": engines})
            advance(1)
    print(table(rows, format))

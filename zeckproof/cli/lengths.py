"""zeckproof lengths"""

from zeckproof.cli.display import showing_progress
from zeckproof.cli.options import EngineChoice, EngineName, From, GameName, OutputFormat, Sizes, read_jobs
from zeckproof.loading import load_game
from zeckproof.report.tables import Format, table
from zeckproof.solve import winners


def lengths(
    sizes: Sizes = None,
    position: From = None,
    game_name: GameName = "ordered",
    engine_name: EngineChoice = EngineName.AUTO,
    format: OutputFormat = Format.TEXT,
) -> None:
    """Count the moves of the shortest and the longest game."""
    game, engine = load_game(game_name), engine_name.value
    jobs = read_jobs(game, sizes, position)
    winners.check_size(game.rewriting, jobs[-1].start, engine)
    with showing_progress():
        rows = [
            {
                "n": n,
                "shortest": game.shortest(start, engine=engine),
                "longest": game.longest(start, engine=engine),
            }
            for n, start in jobs
        ]
    print(table(rows, format))

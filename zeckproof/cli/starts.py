"""The starts that a command is asked about, each written out only when its turn comes."""

from zeckproof.cli.options import read_jobs, read_range
from zeckproof.game import Game, Start


def read_starts(game: Game, sizes: str | None, position: str | None) -> dict[int, Start]:
    """As `read_jobs`, by n, but a start given by its n stays a number."""
    if sizes is not None and position is None:
        return {n: n for n in read_range(sizes)}
    return {job.n: job.start for job in read_jobs(game, sizes, position)}

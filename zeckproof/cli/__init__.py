"""The commands, one to a file. app.py puts them together."""

from zeckproof.cli.app import main, run

__all__ = ["main", "run"]

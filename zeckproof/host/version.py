"""Which zeckproof this is, so that a report can be cited."""

import json
import subprocess
from functools import cache
from importlib import metadata
from pathlib import Path

_CHECKOUT = Path(__file__).parents[2]


@cache
def commit() -> str | None:
    """The commit that this code is: known for an install from git, and in a checkout with no change to the code."""
    if (_CHECKOUT / ".git").exists() and (_CHECKOUT / "specs").is_dir():
        try:
            return None if _git("status", "--porcelain", "zeckproof", "specs") else _git("rev-parse", "HEAD")
        except (OSError, subprocess.CalledProcessError):
            return None
    # pip records where it got a package from, as PEP 610 describes.
    source = json.loads(metadata.distribution("zeckproof").read_text("direct_url.json") or "{}")
    found: str | None = source.get("vcs_info", {}).get("commit_id")
    return found


def _git(*arguments: str) -> str:
    done = subprocess.run(["git", *arguments], cwd=_CHECKOUT, capture_output=True, text=True, check=True)
    return done.stdout.strip()


def version_in_words(commit: str | None) -> str:
    """As in "0.2.0 (commit 1a2b3c4d5e6f)"."""
    number = metadata.version("zeckproof")
    return f"{number} (commit {commit[:12]})" if commit else number

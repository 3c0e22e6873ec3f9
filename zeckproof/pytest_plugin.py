"""pytest collects each claim of a `*_zeck.py` file as a test. Runs without such a file are left alone."""

import os
from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TextIO

import pytest

from zeckproof import progress
from zeckproof.errors import ZeckproofError
from zeckproof.host.loading import load_file
from zeckproof.host.verification import Verification
from zeckproof.verdicts.judging import Claim

SUFFIX = "_zeck.py"
STDERR = pytest.StashKey[TextIO]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("zeckproof").addoption("--zeckproof-deep", action="store_true", help="verify claims as --deep does")


def pytest_configure(config: pytest.Config) -> None:
    # pytest shows a test's stderr only once it has ended, and a claim that loops never does. It captures nothing yet.
    with suppress(OSError):
        config.stash[STDERR] = stream = os.fdopen(os.dup(2), "w", errors="backslashreplace")
        config.add_cleanup(stream.close)


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Generator[None, list[Any], list[Any]]:
    collectors = yield
    if not file_path.name.endswith(SUFFIX):
        return collectors
    # A file named on the command line is also imported as a test module, which would run the spec twice.
    if not any(file_path.match(pattern) for pattern in parent.config.getini("python_files")):
        collectors = [c for c in collectors if type(c) is not pytest.Module]
    return [*collectors, SpecFile.from_parent(parent, path=file_path)]


class SpecFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            runner = Verification(load_file(self.path), self.config.getoption("--zeckproof-deep"))
        except ZeckproofError as error:
            raise self.CollectError(str(error)) from None
        for claim in runner.claims.values():
            yield ClaimItem.from_parent(self, name=claim.id, claim=claim, runner=runner)


class ClaimItem(pytest.Item):
    def __init__(self, *, claim: Claim, runner: Verification, **options: Any) -> None:
        super().__init__(**options)
        self.claim, self.runner = claim, runner

    def runtest(self) -> None:
        from zeckproof.report.terminal import verdict_lines

        token = progress.notices.set(self.config.stash.get(STDERR, None))
        try:
            result = self.runner.result(self.claim)
        finally:
            progress.notices.reset(token)
        self.user_properties.append(("verdict", result.verdict.value))
        if not result.ok:
            pytest.fail("\n".join(line.plain for line in verdict_lines(result, 0)), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.claim.id

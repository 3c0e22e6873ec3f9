"""Adds two tests after the built-in claims, for what needs their results: reports/, and the specs' figures.

A test that is marked `needs("dot")` skips where that program is missing, except in CI.
"""

import os
import shutil

import committed_report
import pytest

from zeckproof.report import exhibits


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if collector.path.parent.name == "built_in" and report.passed and report.result:
        # The claims' own runner has kept their evidence, so nothing runs twice. Alone, these tests run every claim.
        runner = report.result[0].runner

        def test_the_reports_verdicts_are_not_stale():
            lines = {id: line for id, line in committed_report.committed().items() if id in runner.claims}
            stale = committed_report.stale_verdicts(lines, runner.results(), ranges=not runner.deep)
            assert not stale, committed_report.REMEDY

        def test_every_figure_and_table_can_be_made():
            made, _ = exhibits.make(runner.specs, [result.to_json() for result in runner.results()])
            assert made and [exhibit for exhibit in made if "error" in exhibit] == []

        for test in (test_the_reports_verdicts_are_not_stale, test_every_figure_and_table_can_be_made):
            report.result.append(pytest.Function.from_parent(collector, name=test.__name__, callobj=test))
    return report


def pytest_runtest_setup(item):
    for mark in item.iter_markers("needs"):
        for program in mark.args:
            if not shutil.which(program):
                (pytest.fail if "CI" in os.environ else pytest.skip)(f"{program} is not on the PATH")

from pathlib import Path

import pytest

from zeckproof import verify
from zeckproof.host.loading import load_file
from zeckproof.report.writing import write_report


@pytest.fixture(scope="session")
def sample_specs():
    return load_file(Path(__file__).with_name("sample_spec.py"))


@pytest.fixture(scope="session")
def sample_results(sample_specs):
    return verify(*sample_specs)


@pytest.fixture(scope="session")
def sample(sample_specs, sample_results, tmp_path_factory):
    """The folder that holds the sample spec's report."""
    folder = tmp_path_factory.mktemp("sample")
    write_report(folder, sample_specs, sample_results, deep=False)
    return folder

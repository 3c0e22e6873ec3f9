PYTHON ?= python3
VENV ?= .venv
PIP ?= $(VENV)/bin/pip

.PHONY: verify test test-all lint docs reports mutants oldest lean

verify: $(VENV)/installed
	$(VENV)/bin/zeckproof verify ordered

test: $(VENV)/installed-dev
	$(VENV)/bin/pytest -n 2 --dist loadfile -m "not slow"

test-all: test
	$(VENV)/bin/pytest -n 2 --dist loadfile -m slow
	$(MAKE) oldest

docs: $(VENV)/installed-dev
	$(VENV)/bin/mkdocs build

reports: $(VENV)/installed
	$(VENV)/bin/python tests/committed_report.py

mutants: $(VENV)/installed
	$(VENV)/bin/python tests/mutants.py

# Have Lean check every built-in proof. Lean 4.33 must be on the PATH: see docs/how-to/lean.md.
lean: $(VENV)/installed
	$(VENV)/bin/zeckproof lean --out build/lean --check

# Verify the paper with the oldest version of each dependency that pyproject.toml allows.
oldest: $(VENV)/installed-dev
	$(VENV)/bin/pip install --quiet uv
	$(VENV)/bin/uv venv --quiet --clear --python $(VENV)/bin/python $(VENV)/oldest
	$(VENV)/bin/uv pip install --quiet --python $(VENV)/oldest --resolution lowest-direct --editable '.[cluster]'
	$(VENV)/oldest/bin/zeckproof verify ordered

lint: $(VENV)/installed-dev
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy
	$(VENV)/bin/lint-imports

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(PIP) install --quiet --editable .
	touch $@

$(VENV)/installed-dev: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(PIP) install --quiet --editable '.[dev]'
	touch $@ $(VENV)/installed

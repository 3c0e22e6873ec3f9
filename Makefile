PYTHON ?= python3
VENV ?= .venv

.PHONY: verify test lint mutants

verify: $(VENV)/installed
	$(VENV)/bin/zeckproof verify ordered

test: $(VENV)/installed-dev
	$(VENV)/bin/pytest -n 2 --dist loadfile

mutants: $(VENV)/installed
	$(VENV)/bin/python tests/mutants.py

lint: $(VENV)/installed-dev
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --editable .
	touch $@

$(VENV)/installed-dev: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --editable '.[dev]'
	touch $@ $(VENV)/installed

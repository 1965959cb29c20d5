PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
# By file, because the cells of a notebook must run in order, in one kernel.
PYTEST := $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile
NBVAL := --nbval --nbval-current-env --nbval-cell-timeout=120

.PHONY: lab test quick lint notebooks

lab: $(INSTALLED)
	$(BIN)/venables lab . $(ARGS)

test: $(INSTALLED)
	$(PYTEST) $(NBVAL) tests start.ipynb tutorials notebooks $(ARGS)

quick: $(INSTALLED)
	$(PYTEST) -q -p no:nbval -p no:anyio --ignore=tests/browser -m "not slow" $(ARGS)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

notebooks: $(INSTALLED)
	$(BIN)/python docs/refresh_notebooks.py $(ARGS)

$(INSTALLED): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@

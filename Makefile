PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
LOCK := requirements.lock
PYODIDE := node_modules/pyodide
PORT ?= 8000
# conftest.py puts the tests into groups. Containers often forbid bytecode files, and then each of the
# tests' many processes would compile the package again.
PYTEST := env -u PYTHONDONTWRITEBYTECODE $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadgroup
# nbval gets the tutorials that are stored with outputs. Tests run the other notebooks without a kernel each.
NBVAL := --nbval --nbval-current-env --nbval-cell-timeout=600

.PHONY: lab site test quick lint docs notebooks lock

lab: $(INSTALLED)
	$(BIN)/venables lab . $(ARGS)

# With Pyodide from `npm install`, the site needs no other host. Without it, it loads Pyodide from the CDN.
site: $(INSTALLED)
	$(BIN)/venables site build/site $(if $(wildcard $(PYODIDE)),--pyodide $(PYODIDE)) $(ARGS)
	$(BIN)/python -m http.server $(PORT) --bind 127.0.0.1 --directory build/site

test: $(INSTALLED)
	$(PYTEST) --no-loadscope-reorder $(NBVAL) tests $(shell grep -l output_type tutorials/*.ipynb) $(ARGS)

quick: $(INSTALLED)
	$(PYTEST) -q -p no:nbval -p no:anyio --ignore=tests/browser -m "not slow" $(ARGS)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

docs: $(INSTALLED)
	$(BIN)/sphinx-build --quiet --fail-on-warning --fresh-env --conf-dir docs --doctree-dir build/doctrees . build/docs
	@echo "Open build/docs/index.html"

notebooks: $(INSTALLED)
	$(BIN)/python -m docs.refresh_notebooks $(ARGS)

# Keeps each locked version that still fits pyproject.toml. ARGS=--upgrade takes the newest instead.
lock:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --quiet --all-extras --universal --python-version 3.11 \
		--no-annotate --custom-compile-command "make lock" --output-file $(LOCK) $(ARGS)

$(INSTALLED): pyproject.toml $(LOCK)
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement $(LOCK) --editable ".[dev]"
	touch $@

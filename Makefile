# Each target sets up what it needs in .venv, at the versions in constraints.txt.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
# Three workers keep two cores busy while one waits for a disk or a process. The slow tests lie
# together, so a worker that runs out must take some from the others.
PYTEST := $(BIN)/python -m pytest -n 3 --dist worksteal
QUICK := tests/rules tests/play tests/cogs tests/hosting tests/ui tests/scenes

.PHONY: help demo run quick test lint bench

help:
	@echo "make demo    play at a practice table in the browser; needs no token"
	@echo "make run     connect to Discord, with the settings in .env"
	@echo "make quick   test the rules and play through the bot"
	@echo "make test    run the tests; THOROUGH=1 adds more seeds, and a browser"
	@echo "make lint    check style, types and layers"
	@echo "make bench   measure the real process beside a bare bot"

demo: .venv/installed-demo
	$(BIN)/checkwright demo $(ARGS)

run: .venv/installed-postgres
	$(BIN)/checkwright run

quick: .venv/installed-dev
	$(PYTEST) $(QUICK) $(ARGS)

test: .venv/installed-dev
	$(PYTEST) $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

# The stem names an extra in pyproject.toml.
.venv/installed-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable ".[$*]"
	@touch $@

# pip is made last, so a half-made environment is made again.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Checkwright needs Python 3.11 or newer. Name one with PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv .venv

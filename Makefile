PYTHON ?= python3
BIN := .venv/bin
WORKERS ?= $(shell $(PYTHON) -c "import os; print(min(8, os.cpu_count() + 1))")

.PHONY: run test test-all lint messages docs hearing bench

run: .venv/.run
	$(BIN)/twistd -n --pidfile= mafia $(ARGS)

# Each worker and server would compile the source again if Python were told to keep no bytecode.
# Many tests only wait for a game's timers, so there is one more worker than there are cores.
test: CHOSEN := -m "not slow"
test test-all: .venv/.test
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n $(WORKERS) --dist worksteal $(CHOSEN) $(ARGS)

lint: .venv/.lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# Brings every catalogue up to date with the source. LANGUAGE_CODE=xx starts a new one.
messages: .venv/.run
	$(BIN)/python -m tools.messages $(LANGUAGE_CODE)

# Rewrites the manual's tables and the events' schema from the source.
docs: .venv/.run
	$(BIN)/python -m tools.tables
	$(BIN)/python -m tools.event_schema

# Learns the computer players' hearing from tools/hearing/examples.
hearing: .venv/.hearing
	$(BIN)/python -m tools.hearing $(ARGS)

bench: .venv/.test
	$(BIN)/python -m bench $(ARGS)

.venv/.run: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.test .venv/.lint .venv/.hearing: .venv/.%: .venv/.run
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@

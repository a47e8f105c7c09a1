# Each target sets up .venv first. Pass flags with ARGS: make run ARGS="--scene battle"
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint docs bench soak gif

run: .venv/.run
	$(BIN)/graftwood run $(ARGS)

# The tests start many processes, each of which would compile the engine where no bytecode is kept.
test: .venv/.dev
	$(BIN)/python -m compileall -q -x templates framework
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/.dev
	$(BIN)/pdoc --output-directory build/api graftwood graftwood.kit graftwood.overworld \
		graftwood.tactics graftwood.testing graftwood.ai graftwood.player

bench: .venv/.dev
	$(BIN)/python -m tests.benchmarks $(ARGS)

soak: .venv/.dev
	$(BIN)/python -m tests.modding.soak $(ARGS)

gif: .venv/.dev
	$(BIN)/python -m tests.timeline.film

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Graftwood needs Python 3.11 or newer. Name one: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/.run

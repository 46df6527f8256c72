PYTHON ?= python3
BIN := .venv/bin
SOURCES := pyproject.toml constraints.txt

.PHONY: run demo test lint translations pins

run: .venv/.demo
	@$(BIN)/dominoes-bot

demo: .venv/.demo
	@$(BIN)/dominoes-bot demo

# Most tests wait on simulated Discord rather than on the processor, hence more workers than cores.
# They start the bot dozens of times, so its bytecode is kept even where that is turned off.
test: export PYTHONDONTWRITEBYTECODE :=
test: export PYTHONPYCACHEPREFIX := $(CURDIR)/.venv/bytecode
test: .venv/.dev
	$(BIN)/pytest -q -n 4 --dist worksteal

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

translations: .venv/.dev
	$(BIN)/python -m tools.translations

# Needs uv.
pins:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file constraints.txt

.venv/.demo .venv/.dev: .venv/.%: $(SOURCES) | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[$*]'
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

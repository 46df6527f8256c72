PYTHON ?= python3
BIN := .venv/bin
SOURCES := pyproject.toml constraints.txt

.PHONY: run demo test test-lowest simulate lint translations pins

run: .venv/.demo
	@$(BIN)/dominoes-bot

demo: .venv/.demo
	@$(BIN)/dominoes-bot demo

# Four workers fill two cores, since many tests wait on real timers.
# The tests start the bot dozens of times, so its bytecode is kept even where that is turned off.
test test-lowest simulate: export PYTHONDONTWRITEBYTECODE :=
test test-lowest simulate: export PYTHONPYCACHEPREFIX := $(CURDIR)/.venv/bytecode
test: .venv/.dev
	$(BIN)/pytest -q -n 4 --dist worksteal

# 200,000 steps of the simulated club. docs/simulation.md lists STEPS, SEED, FIRST and DATABASES.
simulate: .venv/.dev
	$(BIN)/pytest -q -n logical --show-capture=no tests/simulation/long_run.py

# Between them, these use every dependency.
LOWEST_TESTS := \
	tests/test_packaging.py \
	tests/cli/test_settings.py \
	tests/features/test_standings.py \
	tests/features/nights/test_pairing.py::test_swiss_sets_like_against_like_and_the_upper_half_against_the_lower \
	tests/store/test_transactions.py \
	tests/process/test_running.py::test_metrics_and_health_follow_the_bot

test-lowest: .venv/.lowest
	.venv/lowest/bin/pytest -q $(LOWEST_TESTS)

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

# The dependencies at their lower bounds, and the tools that run the tests as they are pinned.
.venv/.lowest: $(SOURCES) tools/lowest.py | $(BIN)/pip
	$(BIN)/python -m venv --clear .venv/lowest
	$(BIN)/python -m tools.lowest > .venv/lowest/constraints.txt
	.venv/lowest/bin/pip install --quiet --no-compile --constraint .venv/lowest/constraints.txt \
		--editable '.[demo,postgres]' hatchling \
		$$(grep -E '^(hypothesis|psutil|pytest|pytest-asyncio|trustme)==' constraints.txt)
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

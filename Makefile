PYTHON ?= python3
BIN := .venv/bin
# pip would compile on one core, the packages' own tests too. As with pip, a file that does not
# compile is no error.
INSTALL := $(BIN)/pip install --quiet --no-compile
COMPILE := $(BIN)/python -W ignore -m compileall -qq -j 0 -x /site-packages/.*/tests/ .venv/lib

LOWEST := .venv/lowest
LOWEST_TESTS := tests --ignore tests/training --ignore tests/test_installation.py \
	-k "not c2f and not spanbert"

.PHONY: demo test test-lowest benchmark

demo: .venv/.installed
	$(BIN)/corefer evaluate

test: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

# Each dependency at its lower bound in pyproject.toml, and no PyTorch. pip can't choose those.
test-lowest: | $(BIN)/python
	$(INSTALL) -c requirements-dev.txt uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip install --quiet --python $(LOWEST) --resolution lowest-direct --only-binary :all: \
		-r pyproject.toml --extra cluster --extra outlook 'pandas>=2.2.2' \
		$$(grep -E '^(hypothesis|networkx|playwright|psutil|pytest)==' requirements-dev.txt)
	$(BIN)/uv pip install --quiet --python $(LOWEST) --no-deps -e .
	OMP_NUM_THREADS=1 $(LOWEST)/bin/pytest $(LOWEST_TESTS)

benchmark: .venv/.installed
	$(BIN)/pip install --quiet -r benchmarks/requirements.txt
	$(BIN)/python benchmarks/scorer_speed.py
	$(BIN)/python benchmarks/scorer_overhead.py
	$(BIN)/python benchmarks/splitter_speed.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "corefer needs Python 3.11 or later: run make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml requirements-dev.txt | $(BIN)/python
	$(INSTALL) -c requirements-dev.txt -e '.[outlook]'
	@$(COMPILE) || true
	@touch $@

.venv/.installed-dev: .venv/.installed
	$(INSTALL) -r requirements-dev.txt
	@$(COMPILE) || true
	@touch $@

PYTHON ?= python3
BIN := .venv/bin
# pip would compile on one core, the packages' own tests too. As with pip, a file that does not
# compile is no error.
INSTALL := $(BIN)/pip install --quiet --no-compile
COMPILE := $(BIN)/python -W ignore -m compileall -qq -j 0 -x /site-packages/.*/tests/ .venv/lib

.PHONY: demo test benchmark

demo: .venv/.installed
	$(BIN)/corefer evaluate

test: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

benchmark: .venv/.installed
	$(BIN)/pip install --quiet -r benchmarks/requirements.txt
	$(BIN)/python benchmarks/scorer_speed.py
	$(BIN)/python benchmarks/scorer_overhead.py
	$(BIN)/python benchmarks/splitter_speed.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "corefer needs Python 3.11 or later: run make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml requirements-dev.txt | $(BIN)/python
	$(INSTALL) -c requirements-dev.txt -e .
	@$(COMPILE) || true
	@touch $@

.venv/.installed-dev: .venv/.installed
	$(INSTALL) -r requirements-dev.txt
	@$(COMPILE) || true
	@touch $@

PYTHON ?= python3
EDITION ?= en
BIN := .venv/bin
.DEFAULT_GOAL := help
.PHONY: help lab test test-browser notebooks bench lint

help: ## List these commands
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  make %-13s %s\n", $$1, $$2}' Makefile

lab: .venv/.base ## Open your own copy of the lessons (EDITION=ja for Japanese)
	$(BIN)/nnlib start my-lessons --lang $(EDITION) $(ARGS)

test: .venv/.with-test ## Run pytest, and strict nbval on every notebook
	$(BIN)/pytest --nbval --nbval-current-env -n auto --maxprocesses 4 --dist loadscope

test-browser: .venv/.with-test .venv/.with-browser ## Drive JupyterLab in Chromium
	$(BIN)/pytest -m browser tests

notebooks: .venv/.base ## Re-execute and normalise the lessons
	$(BIN)/python -m tools.refresh

bench: .venv/.with-test .venv/.with-browser ## Measure speed and accuracy (about 8 minutes)
	$(BIN)/python -m tools.bench $(ARGS)

lint: .venv/.with-lint .venv/.with-test .venv/.with-browser ## Run ruff and mypy
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

.venv/.base: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "nnlib needs Python 3.11 or newer. Name one with PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.with-%: .venv/.base
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@

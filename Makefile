PYTHON ?= python3
EDITION ?= en
LESSON ?= 00
BIN := .venv/bin
START := $(BIN)/nnlib start my-lessons --lang $(EDITION) --lesson $(LESSON) $(ARGS)
.DEFAULT_GOAL := help
.NOTPARALLEL:
.PHONY: help lab slides solutions assignments site notebooks bench lint
.PHONY: test test-browser test-site test-grading test-libraries test-hosts

help: ## List these commands
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  make %-15s %s\n", $$1, $$2}' Makefile

lab: .venv/.base ## Open your own copy of the lessons (EDITION=ja for Japanese)
	$(START)

slides: .venv/.base ## Present a lesson (LESSON=03, EDITION=ja)
	$(START) --slides

solutions: .venv/.base ## Write the solved lessons to build/solutions
	$(BIN)/python -m nnlib solutions build/solutions

assignments: .venv/.base ## Write an nbgrader course to build/course
	$(BIN)/python -m nnlib assign --all --course build/course

site: .venv/.with-site .venv/.npm ## Build the web site into build/site
	$(BIN)/python -m tools.site

notebooks: .venv/.base ## Re-execute the lessons and regenerate the Japanese edition
	$(BIN)/python -m tools.refresh
	$(BIN)/python -m tools.translate

test: .venv/.with-test ## Run pytest, and strict nbval on every notebook
	$(BIN)/pytest --nbval --nbval-current-env -n auto --maxprocesses 4 --dist loadscope

test-browser: .venv/.with-test .venv/.with-browser ## Drive the lessons and slides in Chromium
	$(BIN)/pytest -m browser tests

test-site: .venv/.with-test .venv/.with-browser site ## Build the site and check it
	$(BIN)/pytest -m site tests

test-grading: .venv/.with-test .venv/.with-grading ## Run the solved lessons, and real nbgrader
	$(BIN)/pytest -m grading -n 2 tests

test-libraries: .venv/.with-test .venv/.with-libraries ## Run lesson 16's PyTorch and scikit-learn code
	$(BIN)/pytest -m libraries tests

test-hosts: .venv/.with-test .venv/.with-browser ## Try a wheel on JupyterHub and on Colab's versions
	$(BIN)/pytest -m hosts tests

lint: .venv/.with-test .venv/.with-browser .venv/.with-lint ## Run ruff and mypy
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/.with-test .venv/.with-browser .venv/.with-grading .venv/.with-site .venv/.npm ## Measure speed and accuracy (needs Chromium)
	$(BIN)/python -m tools.bench $(ARGS)

.venv/.base: pyproject.toml $(shell find jupyter -type f)
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "nnlib needs Python 3.11 or newer. Name one, as in: make lab PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.with-%: .venv/.base
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@

.venv/.npm: .venv/.base tools/site/package-lock.json
	npm ci --prefix tools/site --ignore-scripts --no-audit --no-fund
	touch $@

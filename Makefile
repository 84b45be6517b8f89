PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
WINE_DIR ?= .venv/windows
MUTATE_ARGS ?=
PYTEST_ARGS ?= -q -n auto

.PHONY: run test test-lowest test-webkit test-windows lint mutate bench docs screenshots

run: .venv/.run
	@$(BIN)/nova-tui

test: .venv/.test
	$(BIN)/pytest -q -rfEs -n auto

test-lowest:
	$(PYTHON) -m venv --clear .venv/lowest
	sed -n '/^dependencies/,/^]/s/^ *"\(.*\)>=\([^,"]*\).*/\1==\2/p' pyproject.toml > .venv/lowest/versions.txt
	.venv/lowest/bin/python -m pip install --quiet --disable-pip-version-check -c .venv/lowest/versions.txt -e '.[test]'
	.venv/lowest/bin/pytest $(PYTEST_ARGS)

test-webkit: .venv/.test
	xvfb-run -a $(BIN)/pytest -q tests/web/in_webkit.py

test-windows:
	PYTHON='$(PYTHON)' scripts/test-windows '$(WINE_DIR)' $(PYTEST_ARGS)

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

mutate:
	$(PYTHON) -m venv .venv/mutation
	.venv/mutation/bin/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[test,mutation]'
	.venv/mutation/bin/python scripts/mutate.py $(MUTATE_ARGS)

bench: .venv/.test
	$(BIN)/python -m benchmarks

docs: .venv/.test
	$(BIN)/python -m docs.tables

screenshots: .venv/.test
	$(BIN)/python -m docs.screenshots
	$(BIN)/python -m docs.phone_screenshot

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	@touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[$*]'
	@touch $@ .venv/.run

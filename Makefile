# Every target sets up what it needs in .venv, Node included. Only Python 3.11+ must be there already.
PYTHON ?= python3
export PATH := $(CURDIR)/.venv/bin:$(PATH)

BUNDLE := jupyter_tracker/labextension/package.json
PANEL_SOURCES := $(shell find src style schema -type f)

.PHONY: demo test quick lint test-libraries test-install benchmark generate

demo: $(BUNDLE)
	.venv/bin/jupyter-tracker demo $(ARGS)

test: lint $(BUNDLE)
	.venv/bin/pytest -n 2
	.venv/bin/npm test
	bash ui-tests/run.sh

quick: .venv/.ready
	.venv/bin/pytest -n 2 -m "not slow"
	.venv/bin/npm test

lint: .venv/.ready
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports
	cp src/api/generated.ts .venv/generated.ts
	.venv/bin/npm run generate
	@cmp -s src/api/generated.ts .venv/generated.ts || { echo "src/api/generated.ts was out of date. Commit the new one."; exit 1; }
	.venv/bin/npm run typecheck
	.venv/bin/npm run lint

# Models of XGBoost, CatBoost, PyTorch, Keras and Fairlearn, and Polars tables.
test-libraries: .venv/.libraries
	.venv/bin/pytest -n 2 tests/libraries

# Installs the last commit and its wheel into empty environments.
test-install: .venv/.ready
	.venv/bin/pytest tests/install

benchmark: .venv/.ready
	.venv/bin/python -m pip install --quiet mlflow matplotlib polars
	.venv/bin/python benchmarks/comparison.py
	.venv/bin/python benchmarks/registration.py $(ARGS)
	.venv/bin/python benchmarks/simulation.py

generate: .venv/.ready
	.venv/bin/npm run generate

.venv/.ready: pyproject.toml package-lock.json
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed. Name one: make PYTHON=python3.12")'
	test -x .venv/bin/python || $(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --upgrade pip
	.venv/bin/python -m pip install --quiet --editable ".[dev]"
	.venv/bin/npm ci --no-audit --no-fund
	.venv/bin/jupyter-builder develop . --overwrite
	touch $@

.venv/.libraries: .venv/.ready
	.venv/bin/python -m pip install --quiet --editable ".[dev,test-libraries]"
	.venv/bin/jupyter-builder develop . --overwrite
	touch $@

$(BUNDLE): .venv/.ready $(PANEL_SOURCES)
	.venv/bin/npm run build

# The first interpreter on PATH that is new enough. Choose another with `make run PYTHON=/path/to/python`.
PYTHON ?= $(shell for p in python3 python python3.15 python3.14 python3.13 python3.12 python3.11; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$p && break; done)
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: bytecode run test coverage lint bench faults fuzz redis browser clean

run: $(VENV)/.product
	@$(BIN)/slugfest demo --open $(ARGS)

test: bytecode redis browser node_modules/.tools
	$(BIN)/python -m pytest -n auto $(ARGS)

# Use Python 3.12 or later: on 3.11, measuring makes the tests three times as slow. The tests that are left out
# spend their time in a browser, or in servers that they kill, where nothing can be measured.
coverage: bytecode redis
	$(BIN)/python -m pytest -n auto --cov $(addprefix --ignore=tests/,browser scale faults) $(ARGS)

lint: $(VENV)/.tools node_modules/.tools
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/prettier --log-level warn --check clients/slugfest_clients/web tests/browser/units
	$(BIN)/python scripts/page_types.py
	node_modules/.bin/tsc

bench: bytecode redis benchmarks/peers/node_modules/.peers
	$(BIN)/python -m benchmarks $(ARGS)

faults: bytecode redis
	$(BIN)/python -m tests.faults $(ARGS)

fuzz: $(VENV)/.tools
	$(BIN)/python -m tests.fuzz $(ARGS)

# These start hundreds of processes. Where PYTHONDONTWRITEBYTECODE is set, each would compile the whole source again.
bytecode: $(VENV)/.tools
	@$(BIN)/python -m compileall -q domain protocol events importer server clients

redis:
	@sh scripts/install-package redis-server redis-server redis

browser:
	@test -n "$$SLUGFEST_CHROMIUM" || sh scripts/install-package chromium chromium chromium
	@test -n "$$SLUGFEST_FIREFOX" || sh scripts/install-package firefox firefox-esr firefox

clean:
	rm -rf $(VENV) node_modules benchmarks/peers/node_modules build dist .coverage .coverage.* .hypothesis .import_linter_cache .mypy_cache .pytest_cache .ruff_cache

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Slugfest needs Python 3.11 or later, and none is on PATH." >&2; exit 1; }
	$(PYTHON) -m venv $(VENV)

$(VENV)/.product: pyproject.toml | $(BIN)/pip
	@echo "Installing Slugfest into $(VENV)"
	@$(INSTALL) --editable .
	@touch $@

$(VENV)/.tools: pyproject.toml | $(BIN)/pip
	@echo "Installing Slugfest and its development tools into $(VENV)"
	@$(INSTALL) --editable '.[dev]'
	@touch $@ $(VENV)/.product

# Only the checks need Node. Without it, the tests that need axe-core are skipped, or with CI set they fail.
node_modules/.tools: package.json
	@sh scripts/install-package npm npm npm
	@if command -v npm >/dev/null; then npm install --no-package-lock --no-audit --no-fund --silent && touch $@; fi

benchmarks/peers/node_modules/.peers: benchmarks/peers/package.json
	@sh scripts/install-package npm npm npm
	cd benchmarks/peers && npm install --no-package-lock --no-audit --no-fund --silent
	@touch $@

# Every path here is relative, so the checkout may lie in a folder with spaces in its name.
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --quiet --disable-pip-version-check
PYTHON ?= python3 python3.13 python3.12 python3.11 python3.14
PYTEST_FLAGS ?=
SEED ?= 1

.PHONY: run install test quick lint golden seal bench chaos lock dev speech
.NOTPARALLEL:

run: install
	@if [ -n "$$PASSTO_CONFIG" ] || [ -e config/passto.yaml ]; \
	then exec $(BIN)/passto up; else exec $(BIN)/passto demo; fi

install: .venv/.ready
	@$(call pinned,requirements.txt)

# The local speech model's libraries. See docs/tools.md.
speech: install
	$(PIP) --constraint requirements.txt --editable '.[speech]'

dev: .venv/.ready
	@$(call pinned,requirements.txt requirements-dev.txt)

# Four processes even on two cores, since a test with real processes spends half of its time waiting.
test: dev
	@$(fetch_redis)
	$(BIN)/python -m pytest -n 4 --dist loadgroup -rfEs $(PYTEST_FLAGS)

quick: dev
	@$(fetch_redis)
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal --quick -q $(PYTEST_FLAGS)

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# See docs/procedures.md.
golden: dev
	$(BIN)/python -m pytest --quiet -p tests.golden.recording --ignore tests/golden -m 'not processes' $(GOLDEN)
	$(BIN)/python -m tests.golden.seal

seal: dev
	$(BIN)/python -m tests.golden.seal

bench: dev
	$(BIN)/python -m bench

chaos: dev
	$(BIN)/python -m bench.chaos --seed $(SEED) --relays 1000 --faults 100

lock: dev
	$(call compile,requirements.txt,pyproject.toml)
	$(call compile,requirements-dev.txt,--constraint requirements.txt --group dev)

fetch_redis = $(BIN)/python -c 'import store.server; store.server.find_server()'

# uv repeats our upper bound on Python in every line, where it says nothing.
define compile
$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate --output-file $(1) $(2)
sed -E "s/ (;|and) python_full_version < '3.15'//; s/^([^; ]*) and /\1 ; /" $(1) > $(1).new && mv $(1).new $(1)
endef

# Installs the given pins unless they are in place. The stamp goes by content, since git rewrites file
# times, and by folder, since an environment that was moved has the old path in its scripts.
define pinned
stamp() { { pwd -P; cat pyproject.toml "$$1"; } | cksum; }; \
for pins in $(1); do \
  [ "$$(cat ".venv/.$$pins" 2>/dev/null)" = "$$(stamp $$pins)" ] && continue; \
  echo "Installing $$pins into .venv (about a minute)" >&2; \
  $(PIP) --no-deps --requirement $$pins --editable . || exit; \
  stamp $$pins > ".venv/.$$pins"; \
done
endef

.venv/.ready:
	@for python in $(PYTHON); do \
	  "$$python" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' 2>/dev/null || continue; \
	  "$$python" -m venv .venv && touch $@ && exit; \
	  echo "$$python could not make .venv. On Debian and Ubuntu: apt install python3-venv" >&2; exit 1; \
	done; \
	echo "PassTo needs Python 3.11 to 3.14. Install it, or name it: make PYTHON=/path/to/python" >&2; exit 1

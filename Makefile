PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test lint benchmark lock

run: $(VENV)/installed
	$(BIN)/sabr

test: $(VENV)/installed
	$(BIN)/python -m pytest -n 2 $(ARGS)

lint: $(VENV)/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: $(VENV)/installed
	$(BIN)/uv pip install --quiet --python $(BIN)/python -c requirements.txt -e ".[benchmark]"
	$(BIN)/python -m benchmarks $(ARGS)

lock: $(VENV)/installed
	$(BIN)/uv pip compile --universal --python-version 3.11 --extra dev --extra nuts --no-header --no-annotate \
		--quiet pyproject.toml -o requirements.txt

$(VENV)/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python -r requirements.txt -e .
	touch $@

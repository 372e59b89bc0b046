PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test install lint format bench translations pins

run: install
	$(BIN)/python manage.py serve $(ARGS)

test: install
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile $(ARGS)

install: .venv/installed

.venv/installed: requirements.txt requirements-tools.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements.txt -r requirements-tools.txt
	touch $@

BIOME := npx --yes @biomejs/biome@2.2.4

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings=tests.settings
	$(BIN)/python scripts/translations.py --check
	$(BIOME) ci --error-on-warnings

format: install
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .
	$(BIOME) check --write

bench: install
	$(BIN)/python -m benchmarks $(ARGS)

translations: install
	$(BIN)/python scripts/translations.py $(ARGS)

PIN := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --custom-compile-command "make pins"

pins: install
	$(PIN) pyproject.toml --group test -o requirements.txt
	$(PIN) --group tools -c requirements.txt -o requirements-tools.txt

PYTHON ?= $(firstword $(foreach name,python3.11 python3.12,$(shell $(name) -c '' 2>/dev/null && echo $(name))) python3)
BIN := .venv/bin
AXE := .venv/node_modules/axe-core/axe.min.js

.PHONY: run test lint gpu

run: .venv/.ready
	$(BIN)/plainread

test: .venv/.ready $(AXE)
	$(BIN)/pytest -q

lint: .venv/.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# The two builds of FAISS install the same files, so one must replace the other.
gpu: .venv/.ready
	$(BIN)/pip download --no-deps --dest .venv/faiss faiss-gpu
	$(BIN)/pip uninstall -y faiss-cpu
	$(BIN)/pip install --find-links .venv/faiss -c constraints.txt "numpy<2" faiss-gpu

.venv/.ready: pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/pip install -q -c constraints.txt -e ".[dev]"
	touch $@

$(AXE): | .venv/.ready
	@command -v npm >/dev/null || { echo "The accessibility tests need npm, to fetch axe-core. Please install Node.js."; exit 1; }
	npm install --silent --no-save --prefix .venv axe-core@4

indexes/sample/fictional-trial.pdf: indexes/sample/fictional-trial.html
	$(BIN)/python -c 'import sys; from assistant.documents.writing import typeset; sys.stdout.buffer.write(typeset(sys.stdin.read()))' < $< > $@

PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

# One more word adds packages for exercises, as in `make run data` or `make test torch`.
EXTRAS := $(patsubst %,$(VENV)/has-%,$(filter data torch,$(MAKECMDGOALS)))

.PHONY: run test lint benchmark frontend data torch

run: $(VENV)/has-app $(EXTRAS)
	@$(BIN)/subgrader serve $(if $(PORT),--port $(PORT))

test: $(VENV)/has-tools $(EXTRAS)
	@command -v chromium-headless-shell >/dev/null || command -v chromium >/dev/null \
		|| command -v chromium-browser >/dev/null || command -v google-chrome >/dev/null \
		|| $(BIN)/playwright install chromium
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n 3 --dist loadfile --no-loadscope-reorder

lint: $(VENV)/has-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy

benchmark: $(VENV)/has-tools $(EXTRAS) $(VENV)/peers/has-peers
	$(BIN)/python -m benchmarks $(SUITES)

data torch: %: $(VENV)/has-%
	@:

# Only for changing the editor, plot or font bundles, which are committed. It needs Node.
frontend: $(VENV)/has-tools
	$(INSTALL) fonttools brotli
	cd frontend && npm ci && npm run build && PATH="$(CURDIR)/$(BIN):$$PATH" ./fonts.sh

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo 'Subgrader needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.12'; exit 1; }
	@$(PYTHON) -m venv $(VENV) \
		|| { echo 'Python cannot make a virtual environment. On Debian and Ubuntu: sudo apt install python3-venv'; exit 1; }

$(VENV)/has-app: pyproject.toml constraints.txt | $(BIN)/pip
	@echo 'Installing Subgrader in $(VENV) ...'
	@$(INSTALL) --editable .
	@touch $@

$(VENV)/has-tools: pyproject.toml constraints.txt | $(BIN)/pip
	@echo 'Installing Subgrader and its test tools in $(VENV) ...'
	@$(INSTALL) --editable '.[dev]'
	@touch $@ $(VENV)/has-app $(VENV)/has-data

$(VENV)/has-data: $(VENV)/has-app
	@echo 'Installing pandas, SciPy, scikit-learn, Pillow and matplotlib ...'
	@$(INSTALL) --editable '.[data]'
	@touch $@

# With --no-deps, nothing but PyTorch itself comes from TORCH_INDEX.
$(VENV)/has-torch: $(VENV)/has-data
	@echo 'Installing PyTorch ...'
ifdef TORCH_INDEX
	@$(INSTALL) --no-deps --index-url '$(TORCH_INDEX)' torch
else
	@echo 'Its default build for Linux brings several GB of CUDA. For the small one, see TORCH_INDEX in docs/packages.md.'
endif
	@$(INSTALL) --editable '.[torch]'
	@touch $@

# Apart from the project's own packages, whose versions they would otherwise hold back.
$(VENV)/peers/has-peers: | $(BIN)/pip
	@$(PYTHON) -m venv $(VENV)/peers
	@$(VENV)/peers/bin/pip install --quiet $$(grep ^numpy== constraints.txt) nbgrader==0.9.6 otter-grader==7.0.0 ipykernel
	@touch $@

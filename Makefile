# The version in .python-version where it is installed: on the PATH, or else under pyenv, whose
# shim may exist and still fail.
find_python = $(shell python$(1) -c 'import sys; print(sys.executable)' 2>/dev/null || \
	PYENV_VERSION=$(1) pyenv which python$(1) 2>/dev/null)
PYTHON ?= $(or $(call find_python,$(shell cat .python-version)),python3)
DIST_VERSIONS ?= 3.14 3.15
VENV ?= .venv
BIN := $(VENV)/bin
# cython-lint runs pycodestyle by name.
export PATH := $(abspath $(BIN)):$(PATH)
NATIVE := $(shell find src csrc -name '*.pyx' -o -name '*.pxd' -o -name '*.[ch]')

.PHONY: demo test sanitize fuzz instrumented bench bench-compare speed-page lint dev dist sdist check-dist clean

demo: $(VENV)/.installed
	$(BIN)/bassui summarize examples/articles --format text

test: dev
	$(BIN)/pytest

# The package built by clang with ASan, UBSan and coverage counters, apart from the normal build.
INSTRUMENTED := $(abspath build/instrumented)
instrumented: dev
	CC=clang LDSHARED="clang -shared" CFLAGS="-O1 -gline-tables-only -fno-omit-frame-pointer \
		-fsanitize=address,undefined,float-cast-overflow,fuzzer-no-link -fno-sanitize-recover=all" \
		$(BIN)/python setup.py --quiet build --build-base $(INSTRUMENTED) --build-lib $(INSTRUMENTED)/lib

# Python's own allocator would hide overruns from ASan. Python does not free everything on exit.
SANITIZED := PYTHONPATH=$(INSTRUMENTED)/lib:$(abspath tests) PYTHONMALLOC=malloc
CHECKS := detect_leaks=0:allocator_may_return_null=1
ASAN = $(firstword $(wildcard $(foreach name,asan asan-$(shell uname -m), \
	$(shell clang -print-file-name=libclang_rt.$(name).so))))

# make sanitize [ARGS=tests/text]. Reports go to files, so a worker's cannot pass unseen.
sanitize: instrumented
	rm -f $(INSTRUMENTED)/report.*
	LD_PRELOAD=$(ASAN) $(SANITIZED) ASAN_OPTIONS=$(CHECKS):log_path=$(INSTRUMENTED)/report \
		UBSAN_OPTIONS=print_stacktrace=1:log_path=$(INSTRUMENTED)/report $(BIN)/pytest $(ARGS); \
		status=$$?; grep -s "" $(INSTRUMENTED)/report.* && exit 1; exit $$status

# make fuzz [TARGETS=splitter] [FUZZ_SECONDS=600]
TARGETS ?= splitter words summarizers together model table readers workbooks documents
FUZZ_SECONDS ?= 45
fuzz: instrumented $(VENV)/.fuzz
	runtime=$$($(BIN)/python -c "import atheris; print(atheris.path())")/asan_with_fuzzer.so && \
	for target in $(TARGETS); do \
		LD_PRELOAD=$$runtime $(SANITIZED) ASAN_OPTIONS=$(CHECKS) \
			$(BIN)/python fuzz/run.py $$target -max_total_time=$(FUZZ_SECONDS) $(ARGS) || exit; \
	done

# make bench [CORPUS=articles.jsonl] [ARGS="-k stages"]
bench: dev
	$(BIN)/pytest bench -q --benchmark-autosave --benchmark-quiet $(CORPUS:%=--corpus=%) $(ARGS)

# make speed-page CORPUS=articles.jsonl.gz ARGS=--judged=votes.jsonl
speed-page: bench
	$(BIN)/python bench/page.py

REV ?= HEAD
bench-compare: dev
	$(BIN)/python bench/compare.py $(REV) $(addprefix --corpus=,$(abspath $(CORPUS))) $(ARGS)

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/cython-lint $(filter %.pyx %.pxd,$(NATIVE))
	$(BIN)/mypy
	$(BIN)/lint-imports

# The development environment, with the extensions rebuilt where their sources changed. The
# bytecode is compiled as in an installed package, even where Python is told to write none.
dev: $(VENV)/.dev
	@$(MAKE) --silent $(VENV)/.built
	@$(BIN)/python -m compileall -q src

# An sdist, and a wheel built from that sdist.
dist: $(VENV)/.dev
	rm -rf dist
	$(BIN)/python -m build --quiet

# For each version, builds a wheel from the sdist, installs it in a new environment outside the
# checkout, and runs the main job there.
check-dist: $(DIST_VERSIONS:%=check-dist-%)

check-dist-%: sdist
	$(if $(call find_python,$*),,$(error python$* is not installed; set DIST_VERSIONS to omit it))
	env=$$(mktemp -d) && trap 'rm -rf "$$env"' EXIT && "$(call find_python,$*)" -m venv "$$env" && \
		"$$env/bin/pip" wheel --quiet --no-deps --wheel-dir "$$env" build/sdist/*.tar.gz && \
		"$$env/bin/pip" install --quiet "$$env"/*.whl && "$$env/bin/python" tools/check_install.py

sdist: $(VENV)/.dev
	rm -rf build/sdist
	$(BIN)/python -m build --quiet --sdist --outdir build/sdist

clean:
	rm -rf build dist $(VENV)
	find src -name '*.so' -delete

$(BIN)/pip:
	"$(PYTHON)" -m venv $(VENV)

$(VENV)/.installed: pyproject.toml setup.py $(NATIVE) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ $(VENV)/.installed $(VENV)/.built

$(VENV)/.built: setup.py $(NATIVE)
	$(BIN)/python setup.py --quiet build_ext --inplace
	touch $@ $(VENV)/.installed

$(VENV)/.fuzz: | $(VENV)/.dev
	$(BIN)/pip install --quiet atheris
	touch $@

# The Python wheel and the npm tarball.

# Debian's packages are for its own Python, whichever is first on the PATH.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
WASM_CFLAGS ?= -O3
NODE_PACKAGES := web/node_modules/.package-lock.json
NODE_BIN := web/node_modules/.bin

.PHONY: dist-python dist-npm test-bindings bench-library lint-python deps-python wasm wasm-modules

dist-python: library ## sente_gomoku-VERSION-py3-none-PLATFORM.whl
	rm -rf $(BUILD)/python $(BUILD)/sente_gomoku-*.whl
	SENTE_BUILD=$(BUILD) MAKEFLAGS= $(PYTHON) -m pip wheel --quiet --no-index --no-deps --no-build-isolation \
	  --wheel-dir $(BUILD) .

dist-npm: wasm $(NODE_PACKAGES) ## sente-gomoku-VERSION.tgz
	bindings/javascript/pack $(BUILD)/wasm $(BUILD) $(VERSION)

test-bindings: all dist-python dist-npm ## outside the checkout: the library's examples, and the packages' tests
	+PYTHON=$(PYTHON) tests/packaging/bindings $(BUILD) $(VERSION)

bench-library: $(BRAIN) dist-python $(BUILD)/library-bench ## the library's speed, beside the brain's
	@rm -rf $(BUILD)/python/site
	@$(PYTHON) -m zipfile --extract $(BUILD)/sente_gomoku-*.whl $(BUILD)/python/site
	@PYTHONPATH=$(BUILD)/python/site $(PYTHON) bindings/python/tests/bench.py $(BRAIN) $(BUILD)/library-bench

$(BUILD)/library-bench: tests/library/bench.c library
	$(COMPILE) -o $@ $< $(BUILD)/lib/$(SONAME) -Wl,-rpath,$(abspath $(BUILD))/lib

lint-python: ## flake8 on all Python, and mypy on the package
	$(PYTHON) -m flake8 --max-line-length 120 --extend-exclude build,node_modules
	$(PYTHON) -m mypy --cache-dir $(BUILD)/mypy bindings/python/sente

deps-python: ## install what the Python package and its checks need
	@scripts/install-packages python3-pip python3-venv python3-setuptools python3-wheel python3-setuptools-whl \
	  python3-wheel-whl python3-numpy python3-pytest mypy flake8 git

# Debian's Emscripten keeps its own Node.js packages where a Node.js from elsewhere does not look.
WASM_MAKE = NODE_PATH=/usr/share/nodejs $(MAKE) BUILD=$(BUILD)/wasm CC=emcc CPPFLAGS=-DSENTE_STATIC EXPAT_LIBS= \
            CFLAGS="$(WASM_CFLAGS) -msimd128"
wasm:
	+$(WASM_MAKE) wasm-modules

# Each module keeps only what its entry points reach, so those for games hold no search.
# Memory grows in small, slow steps, so it starts large.
WASM_CORE := bindings/javascript/core
WASM_IMPORTS := $(BUILD)/imports.js
WASM_SHARED := $(WASM_IMPORTS) $(filter-out %/converter.o,$(STUDY)) $(call layers,library) \
               $(call objects,$(addprefix $(WASM_CORE)/,bridge.c call.c converter.c embedded.c opening.c platform.c)) \
               $(filter-out %/platform.o %/embedded.o %.bin.o,$(CORE))
WASM_LINK = $(CC) -O2 -msimd128 --no-entry -sSTANDALONE_WASM -sTOTAL_STACK=8MB \
            -sINITIAL_MEMORY=48MB -sALLOW_MEMORY_GROWTH --js-library $(WASM_IMPORTS) -o $@ $(filter %.o,$^)

# Names what JavaScript supplies, so that any other undefined symbol fails the link.
$(WASM_IMPORTS): $(WASM_CORE)/host.h
	@mkdir -p $(@D)
	sed -n 's/^IMPORT(\("[a-z_]*"\)).*/LibraryManager.library[\1] = function () {};/p' $^ > $@

wasm-modules: $(addprefix $(BUILD)/,engine.wasm rules.wasm game.wasm)

$(BUILD)/engine.wasm $(BUILD)/rules.wasm: $(BUILD)/%.wasm: $(BUILD)/obj/$(WASM_CORE)/%.o $(WASM_SHARED)
	$(WASM_LINK)

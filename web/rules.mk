# The browser board: two WebAssembly modules and the page around them, as a static site in build/web.

SITE := $(BUILD)/web
WASM_CFLAGS ?= -O3
PORT ?= 8000
NODE_PACKAGES := web/node_modules/.package-lock.json

.PHONY: web serve test-web bench-web lint-js deps-web wasm-modules

# Debian's Emscripten keeps its own Node.js packages where a Node.js from elsewhere does not look.
web: $(NODE_PACKAGES) ## the browser board, build/web
	NODE_PATH=/usr/share/nodejs $(MAKE) BUILD=$(BUILD)/wasm CC=emcc CPPFLAGS=-DSENTE_STATIC EXPAT_LIBS= \
	  CFLAGS="$(WASM_CFLAGS) -msimd128" wasm-modules
	node web/build.js $(BUILD)/wasm $(SITE)

serve: web ## serve the browser board on localhost, at PORT
	@node web/serve.js $(SITE) $(PORT)

test-web: web all ## the browser board's tests, in Chromium and Firefox
	cd web && SENTE_BUILD=$(abspath $(BUILD)) npx playwright test --config tests --project desktop --project phone --project firefox

bench-web: web brain ## the browser board's speed, in Chromium
	cd web && SENTE_BUILD=$(abspath $(BUILD)) npx playwright test --config tests --project bench

lint-js: $(NODE_PACKAGES) ## eslint, prettier and type checks on the JavaScript
	cd web && npx eslint . && npx tsc && npx prettier --check src pages/board.* static/*.css build.js serve.js tests

$(NODE_PACKAGES): web/package-lock.json
	cd web && npm ci

deps-web: ## install what the browser board and its tests need, beside Node.js
	@scripts/install-packages emscripten chromium-headless-shell firefox-esr
	@$(MAKE) --no-print-directory $(NODE_PACKAGES)

# Memory grows in small, slow steps, so it starts large.
# Each module keeps only what its entry points reach, so the game's holds no search.
WASM_IMPORTS := $(BUILD)/imports.js
WASM_SHARED := $(WASM_IMPORTS) $(filter-out %/converter.o,$(STUDY)) \
               $(call objects,$(addprefix web/core/,call.c converter.c embedded.c platform.c)) \
               $(filter-out %/platform.o %/embedded.o %.bin.o,$(CORE))
WASM_LINK = $(CC) -O2 -msimd128 --no-entry -sSTANDALONE_WASM -sTOTAL_STACK=8MB \
            -sINITIAL_MEMORY=48MB -sALLOW_MEMORY_GROWTH --js-library $(WASM_IMPORTS) -o $@ $(filter %.o,$^)

# Names what web/src/engine/module.ts supplies, so that any other undefined symbol fails the link.
$(WASM_IMPORTS): web/core/host.h
	@mkdir -p $(@D)
	sed -n 's/^IMPORT(\("[a-z_]*"\)).*/LibraryManager.library[\1] = function () {};/p' $< > $@

wasm-modules: $(BUILD)/game.wasm $(BUILD)/engine.wasm

$(BUILD)/game.wasm: $(call objects,$(wildcard web/core/game*.c)) $(WASM_SHARED)
	$(WASM_LINK)

$(BUILD)/engine.wasm: $(call objects,web/core/engine.c player/bench.c) $(WASM_SHARED)
	$(WASM_LINK)

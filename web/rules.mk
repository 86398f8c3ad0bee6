# The browser board: the JavaScript package, two modules of the page's own, and the page around them, as a static site in build/web.

SITE := $(BUILD)/web
PORT ?= 8000
WEB_BOOK := $(call objects,$(wildcard web/book/*.c))

.PHONY: web serve test-web bench-web lint-js deps-web

web: wasm $(SOURCES)/LICENSE-LZ4 $(NODE_PACKAGES) ## the browser board, build/web
	+$(WASM_MAKE) $(BUILD)/wasm/book.wasm
	cp $(SOURCES)/LICENSE-LZ4 $(BUILD)/wasm
	node web/build.js $(BUILD)/wasm $(SITE)

serve: web ## serve the browser board on localhost, at PORT
	@node web/serve.js $(SITE) $(PORT)

test-web: web all ## the browser board's tests, in Chromium and Firefox
	cd web && SENTE_BUILD=$(abspath $(BUILD)) npx playwright test --config tests --project desktop --project phone --project firefox

bench-web: web brain ## the browser board's speed, in Chromium
	cd web && SENTE_BUILD=$(abspath $(BUILD)) npx playwright test --config tests --project bench

lint-js: $(NODE_PACKAGES) ## eslint, prettier and type checks on the JavaScript
	cd web && npx eslint . && npx tsc && npx prettier --check src pages/board.* static/*.css build.js serve.js tests
	$(NODE_BIN)/eslint --config web/eslint.config.js bindings/javascript
	$(NODE_BIN)/prettier --config web/package.json --check bindings/javascript/src bindings/javascript/tests

$(NODE_PACKAGES): web/package-lock.json
	cd web && npm ci

deps-web: ## install what the browser board and its tests need, beside Node.js
	@scripts/install-packages emscripten chromium-headless-shell firefox-esr $(SOURCE_PACKAGES)
	@$(MAKE) --no-print-directory $(NODE_PACKAGES)

$(BUILD)/game.wasm: $(call objects,$(wildcard web/core/*.c)) $(WASM_SHARED)
	$(WASM_LINK)

$(WASM_IMPORTS): web/book/host.h

$(BUILD)/book.wasm: $(WEB_BOOK) $(BOOK) $(BOOK_LIBRARIES) $(WASM_SHARED)
	$(WASM_LINK)

$(WEB_BOOK): $(SOURCES)/LICENSE-LZ4
$(WEB_BOOK): COMPILE += -isystem $(SOURCES)

# `make help` lists the targets. Set CC, CFLAGS or BUILD to make a variant in a folder of its own.

BUILD ?= build
CFLAGS ?= -O3
EXE :=

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
LANGUAGE := -std=c11 -fno-math-errno -fno-trapping-math -D_DEFAULT_SOURCE -I.
LIBS := -lm -pthread
ifneq ($(findstring mingw,$(CC)),)
EXE := .exe
LIBS := -static
endif
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
# Every embedded file becomes a C array: a-b.css is asset_a_b_css, with asset_a_b_css_size.
embedded = $(patsubst %,$(BUILD)/obj/%.o,$(wildcard $(1)))

layers = $(call objects,$(sort $(shell find $(1) -name '*.c' -not -name main.c)))

CORE := $(call layers,base engine eval threat search player) $(call embedded,weights/*.bin)
BOOK := $(call layers,book)
# The brain with the book links protocol/book/, and the plain one no_book.c in its place.
PROTOCOL := $(filter-out %/no_book.o,$(call layers,protocol))
PLAIN_PROTOCOL := $(filter-out $(BUILD)/obj/protocol/book/%,$(call layers,protocol))
STUDY := $(call layers,record study)
WORKBENCH := $(STUDY) $(BOOK) $(call layers,tools) $(call embedded,assets/* web/pages/*)

BRAIN := $(BUILD)/pbrain-sente$(EXE)
BOOK_BRAIN := $(BUILD)/pbrain-sente-book$(EXE)
SENTE := $(BUILD)/sente$(EXE)

.PHONY: weights brain all fast demo bench test-bench test test-programs openings lint lint-layers lint-shell format help clean
.PHONY: deps deps-lint deps-windows deps-arm
.SECONDARY:
.DELETE_ON_ERROR:

brain: $(BRAIN) ## the brain, build/pbrain-sente (the default)
all: $(BRAIN) $(BOOK_BRAIN) $(SENTE) ## the brain, the brain with a book, and the workbench, build/sente

demo: $(BRAIN) ## play and draw one game over the protocol
	@scripts/demo $(BRAIN)

bench: $(BRAIN) ## the search's node count and speed, and the cost of its parts
	@$(BRAIN) --bench

test-bench: $(BRAIN) ## check that the bench's node count is the one in player/bench.txt
	@nodes=$$($(BRAIN) --bench | sed -n 's/^nodes \([0-9]*\)$$/\1/p'); expected=$$(cat player/bench.txt); \
	[ "$$nodes" -eq "$$expected" ] || { echo "the bench has $$nodes nodes, but player/bench.txt has $$expected" >&2; exit 1; }

FAST_BUILD = $(MAKE) BUILD=$(BUILD)/fast CC=gcc
FAST_FLAGS := -O3 -march=native -flto=auto

fast: ## the programs in build/fast, for this processor only, with GCC's link-time and profile-guided optimisation
	rm -rf $(BUILD)/fast
	+$(FAST_BUILD) CFLAGS="$(FAST_FLAGS) -fprofile-generate" brain
	$(BUILD)/fast/pbrain-sente --bench >/dev/null
	+$(FAST_BUILD) --always-make CFLAGS="$(FAST_FLAGS) -fprofile-use -fprofile-partial-training -Wno-missing-profile" all

$(BRAIN): $(call objects,protocol/main.c) $(PLAIN_PROTOCOL) $(CORE)
	$(LINK)

$(BOOK_BRAIN): $(call objects,protocol/main.c study/wording.c) $(PROTOCOL) $(BOOK) $(call layers,record) $(CORE)
	$(LINK)

$(SENTE): $(call objects,tools/main.c) $(WORKBENCH) $(CORE)
	$(LINK)

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c $< -o $@

$(call embedded,weights/*.bin assets/* web/pages/*): $(BUILD)/obj/%.o: %
	@mkdir -p $(@D)
	name=asset_$(subst -,_,$(subst .,_,$(<F))); \
	{ echo "#include <stddef.h>"; echo "_Alignas(64) const char $$name[] ="; \
	  od -An -v -to1 $< | sed 's/  *$$//; s/  */\\/g; s/.*/"&"/'; \
	  echo "; const size_t $${name}_size = sizeof $$name - 1;"; } > $(@:.o=.c)
	$(CC) -c $(@:.o=.c) -o $@

# Each tests/AREA/test_NAME.c is one Check program; tests/programs/ holds programs that the tests run.
TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*/test_*.c))
TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/programs/*.c))
TEST_FLAGS = -DBUILD_DIR='"$(BUILD)"' $(shell pkg-config --cflags check)

$(BUILD)/obj/tests/%.o: CPPFLAGS += $(TEST_FLAGS)

$(TESTS): $(BUILD)/%: $(BUILD)/obj/%.o $(call objects,$(wildcard tests/support/*.c)) $(WORKBENCH) $(PROTOCOL) $(CORE)
	@mkdir -p $(@D)
	$(LINK) $(shell pkg-config --libs check)

$(TEST_PROGRAMS): $(BUILD)/%: $(BUILD)/obj/%.o $(CORE)
	@mkdir -p $(@D)
	$(LINK)

test-programs: $(TESTS) $(TEST_PROGRAMS)

test: all test-programs ## every test
	@failed=0; for test in $(TESTS); do $$test || failed=1; done; exit $$failed

RUN ?= ../sente-learning
ROUNDS ?= 100

weights: fast ## learn in the folder RUN up to round ROUNDS, and embed the result
	$(BUILD)/fast/sente learn --out $(RUN) --settings weights/learn.json --rounds $(ROUNDS)
	cp $(RUN)/network-*.bin weights/

OPENINGS ?= 2000
JOBS ?= 1

openings: $(SENTE) ## generate the shipped openings anew, OPENINGS to a set, on JOBS threads
	for set in freestyle:15 freestyle:20 standard:15 renju:15 caro:15; do \
	  $(SENTE) openings --rule $${set%:*} --size $${set#*:} --seed $$(printf %s $$set | cksum | cut -d' ' -f1) \
	    --count $(OPENINGS) --max-stones 14 --nodes 5000 --jobs $(JOBS) \
	    --force --out assets/openings-$${set%:*}$${set#*:}.txt || exit; done

C_FILES = $(shell find . -name '*.[ch]' -not -path './build/*' -not -path '*/node_modules/*')

lint: ## clang-format and clang-tidy, on all C or on C_FILES="..."
	clang-format --dry-run -Werror $(C_FILES)
	printf '%s\n' $(filter %.c,$(C_FILES)) | xargs -P 2 -I{} clang-tidy --quiet {} -- $(LANGUAGE) $(TEST_FLAGS)

lint-layers: ## check that includes point downwards
	@scripts/check-layers $(C_FILES)

lint-shell: ## shellcheck on every script
	shellcheck $(shell grep -rlE '^#!.*sh$$' --exclude-dir=build --exclude-dir=node_modules --exclude-dir=.git .)

format: ## rewrite the C files in the project's layout
	clang-format -i $(C_FILES)

PACKAGES := gcc make pkg-config check
LINT_PACKAGES := clang clang-format clang-tidy libclang-rt-dev shellcheck
ARM_PACKAGES := gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
WINDOWS_PACKAGES := gcc-mingw-w64-x86-64 gcc-mingw-w64-i686

deps: ## install what the C code and its tests need
	@scripts/install-packages $(PACKAGES)
deps-lint: ## install the linters and sanitizers
	@scripts/install-packages $(LINT_PACKAGES)
deps-windows: ## install the Windows cross-compilers
	@scripts/install-packages $(WINDOWS_PACKAGES)
deps-arm: ## install the Arm cross-compiler and emulator
	@scripts/install-packages $(ARM_PACKAGES)

# With `make -j deps test`, nothing may compile before the packages are there.
ifneq ($(filter deps%,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

help: ## this list
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(MAKEFILE_LIST) | expand -t 16

clean: ## remove everything built
	rm -rf $(BUILD)

-include $(wildcard */rules.mk */*/rules.mk)
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

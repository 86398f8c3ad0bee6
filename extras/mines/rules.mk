# The Minesweeper solver. It borrows the project's general helpers, and nothing else depends on it.

MINES := $(BUILD)/mines$(EXE)
MINES_HELPERS := $(wildcard base/*.c) engine/rule.c $(addprefix tools/cli/,command.c flags.c jobs.c progress.c system.c)
MINES_OBJECTS := $(call objects,$(filter-out %/main.c,$(wildcard extras/mines/*.c)) $(MINES_HELPERS))
MINES_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard extras/mines/tests/test_*.c))
MINES_TEST_SUPPORT := $(call objects,extras/mines/tests/support.c tests/support/main.c)

.PHONY: mines test-mines

mines: $(MINES) ## the Minesweeper solver, build/mines

$(MINES): $(call objects,extras/mines/main.c) $(MINES_OBJECTS)
	$(LINK)

$(BUILD)/obj/extras/mines/tests/%.o: CPPFLAGS += $(TEST_FLAGS)

$(MINES_TESTS): $(BUILD)/%: $(BUILD)/obj/%.o $(MINES_TEST_SUPPORT) $(MINES_OBJECTS)
	@mkdir -p $(@D)
	$(LINK) $(shell pkg-config --libs check)

test-mines: $(MINES) $(MINES_TESTS) ## the Minesweeper solver's tests
	@failed=0; for test in $(MINES_TESTS); do $$test || failed=1; done; exit $$failed

test: test-mines

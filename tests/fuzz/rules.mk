# Each fuzz_NAME.c is a libFuzzer target, with inputs in seeds/NAME/.

FUZZ_NAMES := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ ?= $(FUZZ_NAMES)
FUZZ_SECONDS ?= 600
FUZZ_CFLAGS := -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all

# The short strings in these sources make each fuzzer's dictionary.
FUZZ_WORDS_protocol := protocol/*.c protocol/book/commands.c player/options.c
FUZZ_WORDS_settings := base/json.c engine/rule.c */options*.c tools/match/settings*.c
FUZZ_WORDS_notation := engine/notation.c tools/openings/list.c
FUZZ_WORDS_records := record/formats/*.c record/rule_words.c record/tree.c
FUZZ_WORDS_books := book/yixin_db.c record/formats/renlib.c
FUZZ_WORDS_proofs := record/formats/sgf_reader.c record/formats/reading.c record/proof/verify.c \
  record/proof/lemma_check.c tools/verify/steps.c engine/rule.c
FUZZ_WORDS_match := tools/match/game.c tools/match/reply.c tools/match/settings.c
FUZZ_WORDS_training := eval/classic*.c
FUZZ_WORDS_commands := tools/play/dialogue.c tools/tune/state.c
FUZZ_WORDS_mines := extras/mines/reader.c

# An ordinary build gives the targets a main() that only replays files.
FUZZ_MAIN ?= $(call objects,tests/fuzz/replay.c)
FUZZERS := $(FUZZ_NAMES:%=$(BUILD)/tests/fuzz/fuzz_%)

.PHONY: fuzz fuzzers test-seeds soak $(FUZZ_NAMES:%=fuzz-%)

$(FUZZERS): $(BUILD)/%: $(BUILD)/obj/%.o $(call objects,tests/fuzz/support.c) $(FUZZ_MAIN)
	@mkdir -p $(@D)
	$(LINK)

$(filter-out %_mines,$(FUZZERS)): $(WORKBENCH) $(PROTOCOL) $(CORE)
$(filter %_mines,$(FUZZERS)): $(MINES_OBJECTS)

# These loops read no input. Tracing them would take most of a fuzzer's time; the sanitizers stay on.
ifeq ($(FUZZ_MAIN),)
UNTRACED := engine/patterns.c engine/board.c eval/linear.c eval/network/*.c eval/network/simd/*.c search/transposition_table.c
$(call objects,$(wildcard $(UNTRACED))): COMPILE += -fno-sanitize=fuzzer-no-link
endif

fuzzers:
	+$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS="$(FUZZ_CFLAGS)" LDFLAGS=-fsanitize=fuzzer FUZZ_MAIN= \
	  $(FUZZ:%=$(BUILD)/fuzz/tests/fuzz/fuzz_%)

fuzz: $(FUZZ:%=fuzz-%) ## every fuzzer, or those in FUZZ="...", for FUZZ_SECONDS (600) each

$(FUZZ_NAMES:%=fuzz-%): fuzz-%: fuzzers
	@tests/fuzz/run $(BUILD)/fuzz $* $(FUZZ_SECONDS) $(FUZZ_WORDS_$*)

test-seeds: $(FUZZERS) ## replay the fuzzers' seeds, which include all past findings
	@for name in $(FUZZ_NAMES); do $(BUILD)/tests/fuzz/fuzz_$$name tests/fuzz/seeds/$$name/* || exit; done

test: test-seeds

soak: $(BRAIN) $(SENTE) ## 11,200 games that must end without a fault
	scripts/soak --build $(BUILD)

#include "tools/learn/window.h"

#include "base/heap.h"

#include <stdlib.h>

// A game of a rule that is not being learned is dropped.
static void keep_rules(Corpus *corpus, int64_t first, const LearnSettings *settings) {
    Rule rules[RULE_COUNT];
    bool learned[RULE_CARO + 1] = {false};
    for (int i = learn_rules(settings, rules) - 1; i >= 0; i--) {
        learned[rules[i]] = true;
    }
    int64_t kept = first;
    for (int64_t i = first; i < corpus->count; i++) {
        if (learned[weights_rule(corpus->games[i]->rule)]) {
            corpus->games[kept++] = corpus->games[i];
        } else {
            free((void *)corpus->games[i]);
        }
    }
    corpus->count = kept;
}

static bool read_round(Window *window, const LearnSettings *settings, int64_t round, bool is_new,
                       Error *error) {
    const int64_t first = window->corpus.count;
    bool read = true;
    for (int part = 1; part <= settings->parts && read; part++) {
        const Path path = learn_games_path(settings, round, part);
        int64_t *offset = &window->offsets[part - 1][round % OPEN_ROUNDS];
        *offset = is_new ? 0 : *offset;
        const int64_t known = window->corpus.count;
        read = !file_exists(path.text) || corpus_read(&window->corpus, path.text, offset, error);
        corpus_sort_newest(&window->corpus, known);
    }
    keep_rules(&window->corpus, first, settings);
    return read;
}

bool window_open(Window *window, const LearnSettings *settings, Error *error) {
    bool read = corpus_read_all(&window->corpus, &settings->older_games, error);
    keep_rules(&window->corpus, 0, settings);
    return read;
}

bool window_read_rounds(Window *window, const LearnSettings *settings, int64_t first, Error *error) {
    window->offsets = heap_allocate((size_t)settings->parts, sizeof *window->offsets);
    bool read = true;
    for (int64_t round = first; round < settings->round && read; round++) {
        read = read_round(window, settings, round, true, error);
        window_trim(window, settings);
    }
    return read;
}

void window_free(Window *window) {
    corpus_free(&window->corpus);
    free(window->offsets);
}

bool window_update(Window *window, const LearnSettings *settings, GameSpan *fresh, Error *error) {
    // In the first round, the older games are new too.
    const int64_t known = settings->round == 1 ? 0 : window->corpus.count;
    bool read = true;
    for (int64_t round = settings->round - OPEN_ROUNDS + 1; round <= settings->round && read; round++) {
        read = round < 1 || read_round(window, settings, round, round == settings->round, error);
    }
    *fresh = span_part(corpus_span(&window->corpus), known, INT64_MAX);
    return read;
}

void window_trim(Window *window, const LearnSettings *settings) {
    corpus_keep_newest(&window->corpus, settings->window);
}

// Counts with the bits reversed. That spreads a batch over the whole window, and keeps the games' order when
// `size`, a power of two, doubles.
static Sweep sweep_next(Sweep sweep, uint64_t size) {
    uint64_t bit = size / 2;
    for (; sweep & bit; bit /= 2) {
        sweep ^= bit;
    }
    return sweep | bit;
}

void window_draw(const Window *window, int64_t played, Sweep *sweep, const TrainingGame **games,
                 int64_t count) {
    const uint64_t held = (uint64_t)window->corpus.count;
    const uint64_t oldest = (uint64_t)played - held;
    uint64_t size = 1;
    while (size < held) {
        size *= 2;
    }
    for (int64_t drawn = 0; drawn < count; *sweep = sweep_next(*sweep, size)) {
        const uint64_t index = (*sweep - oldest) % size;
        if (index < held) {
            games[drawn++] = window->corpus.games[index];
        }
    }
}

#include "tools/bench/trial.h"

#include "engine/notation.h"

#include <inttypes.h>

static Iteration iteration_of(const SearchResult *result) {
    return (Iteration){result->nodes, result->elapsed_us, result->move, result->score};
}

// The main line of mcts may grow by several plies at once, or shrink.
static void note_depth(void *context, const SearchResult *result) {
    Trial *trial = context;
    int64_t wanted = trial->options.limits.max_depth > 0 ? trial->options.limits.max_depth : MAX_DEPTH;
    while (trial->deepest < min_int(result->depth, MAX_DEPTH) && trial->deepest < wanted) {
        trial->depths[++trial->deepest] = iteration_of(result);
    }
}

bool trial_run(Trial *trial, const Board *board, Error *error) {
    trial->options.rule = board->rule;
    Player *player = player_create(&trial->options, error);
    if (!player || !player_check_weights(player, &trial->options, board->rule, error)) {
        player_destroy(player);
        return false;
    }
    trial->result = player_search(player, board, &trial->options.limits,
                                  &(SearchHooks){.on_iteration = note_depth, .context = trial});
    note_depth(trial, &trial->result);
    player_destroy(player);
    return true;
}

static double milliseconds(int64_t microseconds) {
    return (double)microseconds / 1000;
}

static void write_choice(Point move, int score, Buffer *out) {
    buffer_print(out, "  %-4s ", point_name(move).text);
    if (score_is_decisive(score)) {
        buffer_print(out, "%s in %d\n", score > 0 ? "wins" : "loses", score_plies(score));
    } else {
        buffer_print(out, "%+d\n", score);
    }
}

void trials_write_totals(const Trial *trials, int count, Buffer *out) {
    buffer_print(out, "%-14s %5s %11s %9s %11s  move score\n", "strategy", "depth", "nodes", "ms", "nodes/s");
    for (const Trial *trial = trials; trial < trials + count; trial++) {
        const SearchResult *result = &trial->result;
        buffer_print(out, "%-14s %5d %11" PRIu64 " %9.1f %11.0f", trial->name, result->depth, result->nodes,
                     milliseconds(result->elapsed_us),
                     result->elapsed_us ? (double)result->nodes * 1e6 / (double)result->elapsed_us : 0);
        write_choice(result->move, result->score, out);
    }
}

void trials_write_depths(const Trial *trials, int count, Buffer *out) {
    int deepest = 0;
    buffer_add(out, "     ");
    for (int i = 0; i < count; i++) {
        buffer_print(out, " %19s", trials[i].name);
        deepest = max_int(deepest, trials[i].deepest);
    }
    buffer_add(out, "\ndepth");
    for (int i = 0; i < count; i++) {
        buffer_print(out, " %11s %7s", "nodes", "ms");
    }
    buffer_add(out, "  move score\n");
    for (int depth = 1; depth <= deepest; depth++) {
        Iteration shown = {0};
        buffer_print(out, "%5d", depth);
        for (int i = 0; i < count; i++) {
            if (depth > trials[i].deepest) {
                buffer_print(out, " %11s %7s", "-", "-");
                continue;
            }
            shown = trials[i].depths[depth];
            buffer_print(out, " %11" PRIu64 " %7.1f", shown.nodes, milliseconds(shown.elapsed_us));
        }
        write_choice(shown.move, shown.score, out);
    }
}

static void write_iteration(JsonWriter *writer, int depth, Iteration iteration) {
    json_write_integer(writer, "depth", depth);
    json_write_integer(writer, "nodes", (int64_t)iteration.nodes);
    json_write_real(writer, "ms", milliseconds(iteration.elapsed_us));
    json_write_string(writer, "move", point_name(iteration.move).text);
    json_write_integer(writer, "score", iteration.score);
}

void trials_write_json(const Trial *trials, int count, JsonWriter *writer, const char *key) {
    json_begin_array(writer, key);
    for (const Trial *trial = trials; trial < trials + count; trial++) {
        json_begin_object(writer, NULL);
        json_write_string(writer, "name", trial->name);
        json_write_string(writer, "strategy", STRATEGY_NAMES[trial->options.search.strategy]);
        write_iteration(writer, trial->result.depth, iteration_of(&trial->result));
        json_begin_array(writer, "depths");
        for (int depth = 1; depth <= trial->deepest; depth++) {
            json_begin_object(writer, NULL);
            write_iteration(writer, depth, trial->depths[depth]);
            json_end_object(writer);
        }
        json_end_array(writer);
        json_end_object(writer);
    }
    json_end_array(writer);
}

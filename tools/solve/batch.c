#include "tools/solve/batch.h"

#include "base/file.h"
#include "base/heap.h"
#include "base/platform.h"
#include "record/escape.h"
#include "record/stones.h"
#include "tools/cli/jobs.h"
#include "tools/cli/progress.h"
#include "tools/cli/system.h"
#include "tools/position/record_file.h"
#include "tools/position/screen.h"
#include "tools/solve/answer.h"

#include <stdlib.h>

typedef struct {
    bool done;
    Buffer row;
    Buffer complaint;
} Slot;

typedef struct {
    const SolveSettings *settings;
    const Collection *puzzles;
    int64_t move; // as --move gives it
    size_t share;
    Prover *provers[MAX_JOBS];

    Monitor *lock; // over all that follows
    Slot *slots;
    int taken;
    int done;
    int printed;
    int outcomes[PROOF_UNKNOWN + 1];
    int lost_proofs;
    Progress progress;
} Batch;

static Path proof_path(const Batch *batch, int index) {
    char name[32];
    snprintf(name, sizeof name, "%04d.sgf", index + 1);
    return path_join(batch->settings->proof, name);
}

// NULL if the game is too short.
static const Node *position_in(const Batch *batch, const GameTree *tree) {
    int length = node_move_number(tree_end(tree));
    int64_t move = !batch->settings->source.move ? length
                   : batch->move < 0             ? length + batch->move
                                                 : batch->move;
    return move >= 0 && move <= length ? tree_after(tree, (int)move) : NULL;
}

static void print_ready(Batch *batch) {
    for (; batch->printed < batch->puzzles->count && batch->slots[batch->printed].done; batch->printed++) {
        Slot *slot = &batch->slots[batch->printed];
        progress_clear(&batch->progress);
        fputs(buffer_text(&slot->row), stdout);
        fflush(stdout);
        fputs(buffer_text(&slot->complaint), stderr);
        buffer_free(&slot->row);
        buffer_free(&slot->complaint);
    }
    if (progress_due(&batch->progress)) {
        char detail[32];
        snprintf(detail, sizeof detail, "%d won", batch->outcomes[PROOF_WON]);
        progress_show(&batch->progress, batch->done, detail);
    }
}

static void solve_one(Batch *batch, int index, Prover *prover, Board *board) {
    const SolveSettings *settings = batch->settings;
    const GameTree *tree = &batch->puzzles->games[index];
    const Node *node = position_in(batch, tree);
    Slot *slot = &batch->slots[index];
    char number[16];
    snprintf(number, sizeof number, "%d", index + 1);
    const char *id = *node_text(tree->root, "GN") ? node_text(tree->root, "GN") : number;

    Answer answer;
    Error error;
    bool playable = node && tree_position(tree, node, board) == RESULT_UNKNOWN;
    bool proof_lost = false;
    if (playable) {
        question_answer(&settings->question, prover, board, &answer);
        answer.rule_assumed = !tree->rule_known;
        (settings->json ? answer_write_json : answer_write_row)(&answer, &settings->question, board, id,
                                                                &slot->row);
        proof_lost = settings->proof && answer.proof.outcome == PROOF_WON &&
                     !question_save_proof(&settings->question, prover, board, &answer, batch->share,
                                          proof_path(batch, index).text, settings->force, &error);
    } else {
        error_set(&error, "left out, as the game %s", node ? "is over" : "is too short");
    }
    // What --force lets stand under this number would pass for this position's proof.
    bool proven = playable && answer.proof.outcome == PROOF_WON && !proof_lost;
    if (settings->proof && settings->force && !proven && !system_interrupted()) {
        file_remove(proof_path(batch, index).text);
    }
    if (!playable || proof_lost) {
        escape_line(id, &slot->complaint);
        buffer_print(&slot->complaint, ": %s\n", error.text);
    }

    monitor_enter(batch->lock);
    slot->done = true;
    batch->done++;
    batch->lost_proofs += proof_lost;
    if (playable) {
        batch->outcomes[answer.proof.outcome]++;
    }
    print_ready(batch);
    monitor_leave(batch->lock);
}

static int take_next(Batch *batch) {
    monitor_enter(batch->lock);
    bool ends = batch->taken == batch->puzzles->count || system_interrupted() || ferror(stdout);
    int index = ends ? -1 : batch->taken++;
    monitor_leave(batch->lock);
    return index;
}

static void work(void *context, int worker) {
    Batch *batch = context;
    Board *board = heap_require(board_create(RULE_FREESTYLE, MIN_SIDE, MIN_SIDE));
    for (int index = take_next(batch); index >= 0; index = take_next(batch)) {
        solve_one(batch, index, batch->provers[worker], board);
    }
    board_destroy(board);
}

static bool prepare_folder(const Batch *batch, const char *input, Error *error) {
    bool ok = folder_create(batch->settings->proof, error);
    for (int i = 0; ok && i < batch->puzzles->count; i++) {
        Path path = proof_path(batch, i);
        ok = file_check_outputs(PATHS(path.text), PATHS(input), batch->settings->force, error);
    }
    return ok;
}

static int count_threads(const Batch *batch) {
    int64_t affordable = (batch->settings->megabytes - PROGRAM_MEGABYTES) / (2 * THREAD_MEGABYTES);
    int threads = jobs_count(batch->settings->jobs);
    threads = affordable < threads ? (int)affordable : threads;
    return batch->puzzles->count < threads ? batch->puzzles->count : threads;
}

static bool run_jobs(Batch *batch, Error *error) {
    int threads = count_threads(batch);
    int count = batch->puzzles->count;
    batch->share = solve_share(batch->settings, threads);
    batch->lock = heap_require(monitor_create());
    batch->slots = heap_allocate((size_t)count, sizeof *batch->slots);
    batch->progress = progress_start("positions", 0, count);
    for (int i = 0; i < threads; i++) {
        batch->provers[i] = heap_require(prover_create_sized(batch->share));
    }
    jobs_run(threads, work, batch);
    progress_clear(&batch->progress);
    fprintf(stderr, "%d of %d positions in %.1f s: %d win, %d none, %d unknown\n",
            batch->outcomes[PROOF_WON] + batch->outcomes[PROOF_NONE] + batch->outcomes[PROOF_UNKNOWN], count,
            (double)(platform_now_us() - batch->progress.started_us) / 1e6, batch->outcomes[PROOF_WON],
            batch->outcomes[PROOF_NONE], batch->outcomes[PROOF_UNKNOWN]);
    for (int i = 0; i < threads; i++) {
        prover_destroy(batch->provers[i]);
    }
    free(batch->slots);
    monitor_destroy(batch->lock);
    return !batch->lost_proofs ||
           error_set(error, "%d of the proofs could not be written", batch->lost_proofs);
}

bool batch_solve(const SolveSettings *settings, const char *path, Error *error) {
    const SourceSettings *source = &settings->source;
    if (source->game || source->black || source->white || source->side) {
        return error_set(error, "--game, --black, --white and --side are for one position, not a batch");
    }
    Reading reading;
    Batch batch = {.settings = settings, .puzzles = &reading.collection};
    if (source->move && !text_to_integer(source->move, &batch.move)) {
        return error_set(error, "move must be a whole number, not '%.20s'", source->move);
    }
    bool ok = source_start_reading(source, &reading, error) && record_file_read(path, &reading, error);
    if (ok) {
        screen_print_notes(path, &reading.notes);
        ok = source_require_rules(path, reading.collection.games, reading.collection.count, error) &&
             (!settings->proof || prepare_folder(&batch, path, error)) && run_jobs(&batch, error);
    }
    reading_free(&reading);
    return ok;
}

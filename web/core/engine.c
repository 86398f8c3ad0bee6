// The module that runs in the worker: every question that takes a search.
#include "base/heap.h"
#include "base/platform.h"
#include "engine/foul.h"
#include "player/bench.h"
#include "player/options_json.h"
#include "player/swap2.h"
#include "record/formats/reading.h"
#include "record/formats/sgf.h"
#include "record/proof/proof.h"
#include "record/proof/verify.h"
#include "study/analysis.h"
#include "study/explanation.h"
#include "study/review_report.h"
#include "study/wording.h"
#include "web/core/call.h"
#include "web/core/embedded.h"
#include "web/core/host.h"

#include <string.h>

enum {
    // Phones end a page that takes much more.
    SEARCH_BYTES = 64 << 20,
    SOLVER_BYTES = 32 << 20,
    MAX_PROOF_MOVES = 100000,
    MAX_UNFOLDED_MOVES = 20000,
    PAUSE_INTERVAL_US = 10000,
};

typedef struct {
    Analyst *analyst;
    Prover *solver; // made when it is first needed
    Board *board;
    Policy policy;
    Buffer reply;
    Buffer update;
    int64_t next_pause_us;
    int64_t deadline_us;
    bool withdrawn;
} Engine;

static bool should_stop(void *context) {
    Engine *engine = context;
    int64_t now_us = platform_now_us();
    if (!engine->withdrawn && now_us >= engine->next_pause_us) {
        engine->withdrawn = host_pause();
        engine->next_pause_us = platform_now_us() + PAUSE_INTERVAL_US;
    }
    return engine->withdrawn || now_us >= engine->deadline_us;
}

// Takes the request's "position" and "options".
static bool prepare(Engine *engine, Call *call) {
    Options *options = &engine->analyst->options;
    const Json *given = json_member(call->request, "options");
    options_init(options);
    options->search.max_memory = SEARCH_BYTES;
    engine->withdrawn = false;
    engine->deadline_us = INT64_MAX;
    bool read = !given || options_read_json(options, given, &call->error);
    player_configure(engine->analyst->player, options);
    return read && position_read(json_member(call->request, "position"), engine->board, &call->error) &&
           embedded_require(engine->board->rule, &call->error);
}

static bool add_weights(void *module, Call *call) {
    (void)module;
    return embedded_add(call->file, call->file_size, &call->error);
}

static JsonWriter begin_update(Engine *engine) {
    buffer_clear(&engine->update);
    return (JsonWriter){.out = &engine->update};
}

static bool choose_move(void *module, Call *call) {
    Engine *engine = module;
    if (!prepare(engine, call)) {
        return false;
    }
    SearchHooks hooks = {.should_stop = should_stop, .context = engine};
    SearchResult result =
        player_search(engine->analyst->player, engine->board, &engine->analyst->options.limits, &hooks);
    bool is_legal = result.move != NO_POINT && board_is_legal(engine->board, result.move);
    json_begin_object(&call->reply, NULL);
    json_write_point(&call->reply, "move", is_legal ? result.move : PASS);
    json_write_score(&call->reply, result.score);
    json_end_object(&call->reply);
    return true;
}

static bool answer_swap2(void *module, Call *call) {
    Engine *engine = module;
    if (!prepare(engine, call)) {
        return false;
    }
    const Board *board = engine->board;
    SearchHooks hooks = {.should_stop = should_stop, .context = engine};
    Swap2Answer answer;
    if (!swap2_is_stage(board->width * board->height - board->empty_count) ||
        !swap2_answer(engine->analyst->player, board, &engine->analyst->options.limits,
                      (uint64_t)engine->analyst->options.search.seed, &hooks, &answer)) {
        return error_set(&call->error, "Swap2 cannot go on from this position");
    }
    json_begin_object(&call->reply, NULL);
    json_write_points(&call->reply, "stones", answer.search.line, answer.stones);
    json_end_object(&call->reply);
    return true;
}

static void show_lines(void *context, LineList list) {
    Engine *engine = context;
    JsonWriter writer = begin_update(engine);
    analysis_write(&writer, engine->board, list, &engine->policy, false);
    host_update(engine->update.bytes);
}

static bool analyse(void *module, Call *call) {
    Engine *engine = module;
    if (!prepare(engine, call)) {
        return false;
    }
    MultiPv lines;
    player_policy(engine->analyst->player, engine->board, &engine->policy);
    analyst_find_lines(engine->analyst, engine->board,
                       max_int(1, min_int(call_number(call, "lines"), MAX_LINES)), show_lines, &lines);
    analysis_write(&call->reply, engine->board, multi_pv_list(&lines), &engine->policy, true);
    return true;
}

static bool explain(void *module, Call *call) {
    Engine *engine = module;
    if (!prepare(engine, call)) {
        return false;
    }
    Explanation *explanation = explanation_create(engine->analyst, engine->board, call_flag(call, "over"));
    explanation_write(&call->reply, explanation, engine->board);
    explanation_destroy(explanation);
    return true;
}

static void show_progress(void *context, int done) {
    Engine *engine = context;
    JsonWriter writer = begin_update(engine);
    json_write_integer(&writer, NULL, done);
    host_update(engine->update.bytes);
}

static bool review(void *module, Call *call) {
    Engine *engine = module;
    if (!prepare(engine, call)) {
        return false;
    }
    const GameTree setting = {.width = engine->board->width, .height = engine->board->height};
    Point moves[MAX_HISTORY];
    int length = 0;
    for (const Json *name = json_first(json_member(call->request, "moves")); name && length < MAX_HISTORY;
         name = name->next) {
        if (!move_read(name, &setting, &moves[length++], &call->error)) {
            return false;
        }
    }
    Review verdicts;
    if (review_run(&verdicts, engine->analyst, engine->board, moves, length, call_number(call, "opening"),
                   show_progress)) {
        review_write(&call->reply, &(ReviewReport){.review = &verdicts, .start = engine->board});
    }
    review_free(&verdicts);
    return true;
}

// Takes "kind" and "ms" as well.
static bool prepare_solver(Engine *engine, Call *call, ProofOrder *order) {
    if (!prepare(engine, call)) {
        return false;
    }
    engine->solver = engine->solver ? engine->solver : heap_require(prover_create_sized(SOLVER_BYTES));
    engine->deadline_us = platform_now_us() + 1000 * (int64_t)call_number(call, "ms");
    *order = (ProofOrder){.kind = strcmp(call_text(call, "kind"), "VCF") == 0 ? PROOF_VCF : PROOF_VCT,
                          .plies = call_number(call, "plies"),
                          .max_nodes = MAX_PROOF_MOVES,
                          .max_unfolded = MAX_UNFOLDED_MOVES,
                          .budget = {UINT64_MAX, should_stop, engine}};
    return true;
}

static bool solve(void *module, Call *call) {
    static const char *const outcomes[] = {
        [PROOF_NONE] = "none", [PROOF_WON] = "won", [PROOF_UNKNOWN] = "unknown"};
    Engine *engine = module;
    ProofOrder order;
    if (!prepare_solver(engine, call, &order)) {
        return false;
    }
    Proof proof;
    prover_pursue(engine->solver, engine->board, (ProofGoal){.kind = order.kind, .max_plies = order.plies},
                  &order.budget, &proof);
    bool won = proof.outcome == PROOF_WON;
    json_begin_object(&call->reply, NULL);
    json_write_string(&call->reply, "outcome", outcomes[proof.outcome]);
    json_write_integer(&call->reply, "plies", won ? proof.plies : 0);
    json_write_integer(&call->reply, "nodes", (int64_t)proof.nodes);
    json_write_points(&call->reply, "line", proof.line.points, won ? proof.line.count : 0);
    json_end_object(&call->reply);
    return true;
}

// Spells out a win in "plies" as SGF, and checks it by the rules alone.
static bool prove(void *module, Call *call) {
    Engine *engine = module;
    ProofOrder order;
    if (!prepare_solver(engine, call, &order)) {
        return false;
    }
    GameTree tree;
    json_begin_object(&call->reply, NULL);
    if (proof_build(&tree, engine->solver, engine->board, &order, &call->error)) {
        Verdict verdict = verify_proof(&tree);
        Buffer text = {0};
        sgf_write_tree(&tree, &text);
        json_write_string(&call->reply, "sgf", verdict.kind == VERDICT_WHOLE ? text.bytes : NULL);
        json_write_integer(&call->reply, "moves", verdict.moves);
        buffer_free(&text);
        buffer_free(&verdict.line);
    }
    json_end_object(&call->reply);
    tree_free(&tree);
    return true;
}

// Prints to standard output, as the brain does.
static bool bench(void *module, Call *call) {
    (void)module;
    Options options;
    options_init(&options);
    Buffer report = {0};
    bool ok = options_read_json(&options, json_member(call->request, "options"), &call->error) &&
              bench_run(&options, &report, &call->error);
    fputs(buffer_text(&report), stdout);
    buffer_free(&report);
    fflush(stdout);
    return ok;
}

static const Command COMMANDS[] = {
    {"move", choose_move},    {"swap2", answer_swap2},
    {"analyse", analyse},     {"explain", explain},
    {"review", review},       {"solve", solve},
    {"prove", prove},         {"bench", bench},
    {"weights", add_weights}, {0},
};

void *module_create(void) {
    Engine *engine = heap_allocate(1, sizeof *engine);
    Options options;
    options_init(&options);
    options.search.max_memory = SEARCH_BYTES;
    // No weights are loaded yet.
    options.search.evaluation = EVALUATION_CLASSIC;
    engine->analyst = heap_require(analyst_create(&options, &(Error){""}));
    engine->analyst->should_stop = should_stop;
    engine->analyst->context = engine;
    engine->board = heap_require(board_create(RULE_FREESTYLE, DEFAULT_SIDE, DEFAULT_SIDE));
    return engine;
}

const char *module_call(void *module, const char *request, const char *file, size_t file_size) {
    Engine *engine = module;
    return call_answer(COMMANDS, engine, request,
                       (Call){.file = file, .file_size = file_size, .reply = {.out = &engine->reply}});
}

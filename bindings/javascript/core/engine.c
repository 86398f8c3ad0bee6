// The module that runs in the worker: every question that takes a search.
#include "library/engine.h"

#include "base/heap.h"
#include "base/platform.h"
#include "bindings/javascript/core/bridge.h"
#include "bindings/javascript/core/embedded.h"
#include "bindings/javascript/core/host.h"
#include "bindings/javascript/core/opening.h"
#include "player/bench.h"
#include "player/options_json.h"
#include "study/analysis.h"
#include "study/explanation.h"
#include "study/review_report.h"
#include "study/wording.h"

enum {
    // Phones end a page that takes much more.
    SEARCH_BYTES = 64 << 20,
    PAUSE_INTERVAL_US = 10000,
};

typedef struct {
    SenteEngine *engine;
    SenteGame *game; // of the request in hand
    SenteSearch search;
    SenteError error;
    Prover *prover; // for studies, which need a smaller one than the solver's; made when it is first needed
    Policy policy;
    Buffer reply;
    Buffer update;
    int64_t next_pause_us;
    bool withdrawn;
} Host;

static bool should_stop(void *context) {
    Host *host = context;
    if (!host->withdrawn && platform_now_us() >= host->next_pause_us) {
        host->withdrawn = host_pause();
        host->next_pause_us = platform_now_us() + PAUSE_INTERVAL_US;
    }
    return host->withdrawn;
}

// Takes the request's "position" and "options".
static bool prepare(Host *host, Call *call) {
    host->withdrawn = false;
    host->search = (SenteSearch){.should_stop = should_stop, .context = host};
    engine_reset_options(host->engine);
    host->engine->analyst.options.search.max_memory = SEARCH_BYTES;
    const Json *options = json_member(call->request, "options");
    for (const Json *option = options ? options->first : NULL; option; option = option->next) {
        if (!sente_engine_set(host->engine, option->key, option->text, &host->error)) {
            return call_refuse(call, &host->error);
        }
    }
    sente_game_destroy(host->game);
    host->game = call_position(call);
    return host->game && embedded_require(host->game->board->rule, &call->error);
}

// For what sente.h does not offer as such. module_call ends it.
static bool begin(Host *host, Call *call) {
    return prepare(host, call) && (engine_begin(host->engine, host->game, &host->search, &host->error) ||
                                   call_refuse(call, &host->error));
}

static bool begin_unfinished(Host *host, Call *call) {
    return begin(host, call) &&
           (require_unfinished(host->game, &host->error) || call_refuse(call, &host->error));
}

// The engine's analyst, whose callbacks get the host.
static Analyst analyst_of(Host *host) {
    host->prover = host->prover ? host->prover : heap_require(prover_create());
    const Analyst *own = &host->engine->analyst;
    return (Analyst){own->options, should_stop, host, own->player, host->prover, NULL};
}

static bool add_weights(void *module, Call *call) {
    (void)module;
    return embedded_add(call->file, call->file_size, &call->error);
}

static bool clear(void *module, Call *call) {
    (void)call;
    sente_engine_clear(((Host *)module)->engine);
    return true;
}

static JsonWriter begin_update(Host *host) {
    buffer_clear(&host->update);
    return (JsonWriter){.out = &host->update};
}

static bool choose_move(void *module, Call *call) {
    Host *host = module;
    if (!begin_unfinished(host, call)) {
        return false;
    }
    SearchResult result = engine_find_move(host->engine);
    json_begin_object(&call->reply, NULL);
    json_write_point(&call->reply, "move", result.move);
    json_write_score(&call->reply, result.score);
    json_write_integer(&call->reply, "depth", result.depth);
    json_write_points(&call->reply, "line", result.line, result.line_length);
    json_write_integer(&call->reply, "nodes", (int64_t)result.nodes);
    json_end_object(&call->reply);
    return true;
}

// Takes the "opening" as well. Of the position, only the rule and the size count.
static bool begin_opening(Host *host, Call *call, OpeningState *state) {
    return begin(host, call) &&
           opening_state_read(json_member(call->request, "opening"), host->game->board->width,
                              host->game->board->height, state, &call->error) &&
           (!opening_is_over(state) || error_set(&call->error, "the opening is over"));
}

static bool decide(void *module, Call *call) {
    Host *host = module;
    OpeningState state;
    if (!begin_opening(host, call, &state)) {
        return false;
    }
    if (!engine_decide(host->engine, &state)) {
        return error_set(&call->error, "out of memory");
    }
    json_begin_object(&call->reply, NULL);
    opening_state_write(&call->reply, &state);
    json_end_object(&call->reply);
    return true;
}

static bool advise(void *module, Call *call) {
    Host *host = module;
    OpeningState state;
    if (!begin_opening(host, call, &state)) {
        return false;
    }
    Analyst analyst = analyst_of(host);
    OpeningAdvice advice;
    int64_t start_us = platform_now_us();
    analyst_advise(&analyst, host->engine->board->rule, &state, NULL, &advice);
    JsonWriter *writer = &call->reply;
    json_begin_object(writer, NULL);
    json_write_integer(writer, "nodes", (int64_t)advice.nodes);
    json_write_integer(writer, "ms", (platform_now_us() - start_us) / 1000);
    json_begin_array(writer, "options");
    for (int i = 0; i < advice.count; i++) {
        opening_option_write(writer, NULL, advice.options[i]);
    }
    json_end_array(writer);
    json_begin_array(writer, "mirrors");
    for (const OpeningOption *option = advice.options; option < advice.options + advice.count; option++) {
        PointList mirrors = {0};
        if (option->action.kind == ACTION_POINT && state.step->kind != STEP_CHOOSE) {
            opening_list_images(&state, option->action.value, READING_NARROW, &mirrors);
        }
        json_write_points(writer, NULL, mirrors.points, mirrors.count);
    }
    json_end_array(writer);
    json_end_object(writer);
    return true;
}

static void show_lines(void *context, LineList list) {
    Host *host = context;
    JsonWriter writer = begin_update(host);
    analysis_write(&writer, host->engine->board, list, &host->policy, false);
    host_update(host->update.bytes);
}

static bool analyse(void *module, Call *call) {
    Host *host = module;
    int wanted = call_number(call, "lines");
    if (wanted < 1 || wanted > MAX_LINES) {
        return error_set(&call->error, "the number of lines must be from 1 to %d", MAX_LINES);
    }
    if (!begin_unfinished(host, call)) {
        return false;
    }
    Analyst analyst = analyst_of(host);
    Board *board = host->engine->board;
    MultiPv lines;
    player_policy(analyst.player, board, &host->policy);
    analyst_find_lines(&analyst, board, wanted, show_lines, &lines);
    analysis_write(&call->reply, board, multi_pv_list(&lines), &host->policy, true);
    return true;
}

static bool evaluate(void *module, Call *call) {
    Host *host = module;
    if (!prepare(host, call)) {
        return false;
    }
    const SenteGame *game = host->game;
    float win_rate = 0;
    float policy[SENTE_MAX_POINTS];
    if (!sente_engine_evaluate(host->engine, &game, 1, &win_rate, policy, &host->error)) {
        return call_refuse(call, &host->error);
    }
    json_begin_object(&call->reply, NULL);
    json_write_real(&call->reply, "win_rate", win_rate);
    json_begin_array(&call->reply, "policy");
    for (int y = 0; y < game->board->height; y++) {
        json_begin_array(&call->reply, NULL);
        for (int x = 0; x < game->board->width; x++) {
            json_write_real(&call->reply, NULL, policy[y * game->board->width + x]);
        }
        json_end_array(&call->reply);
    }
    json_end_array(&call->reply);
    json_end_object(&call->reply);
    return true;
}

static bool name_weights(void *module, Call *call) {
    Host *host = module;
    if (!begin(host, call)) {
        return false;
    }
    json_write_string(&call->reply, NULL,
                      player_weights_name(host->engine->analyst.player, host->engine->board->rule).text);
    return true;
}

static bool explain(void *module, Call *call) {
    Host *host = module;
    if (!begin(host, call)) {
        return false;
    }
    Analyst analyst = analyst_of(host);
    bool is_over = call_flag(call, "over") || host->game->result != RESULT_UNKNOWN;
    Explanation *explanation = explanation_create(&analyst, host->engine->board, is_over);
    explanation_write(&call->reply, explanation, host->engine->board);
    explanation_destroy(explanation);
    return true;
}

static void show_progress(void *context, int done) {
    Host *host = context;
    JsonWriter writer = begin_update(host);
    json_write_integer(&writer, NULL, done);
    host_update(host->update.bytes);
}

// Takes "moves", of which the first "opening" are not judged as free play. Those are judged by their rule if
// there are "decisions".
static bool review(void *module, Call *call) {
    Host *host = module;
    Board *board = host->engine->board;
    Point moves[MAX_HISTORY];
    int length = 0;
    const Json *decided = json_member(call->request, "decisions");
    OpeningState state;
    if (!begin(host, call) ||
        !moves_read(json_member(call->request, "moves"), board, moves, &length, &call->error) ||
        (decided && !opening_state_read(decided, board->width, board->height, &state, &call->error))) {
        return false;
    }
    Analyst analyst = analyst_of(host);
    Review verdicts;
    if (review_run(&verdicts, &analyst, board, moves, length,
                   clamp_int(call_number(call, "opening"), 0, length), show_progress)) {
        OpeningReview decisions = {0};
        if (decided) {
            opening_review_run(&decisions, &analyst, board->rule, &state, call_flag(call, "stones_only"));
        }
        review_write(&call->reply, &(ReviewReport){.review = &verdicts,
                                                   .start = board,
                                                   .decisions = decisions.count ? &decisions : NULL});
    }
    review_free(&verdicts);
    return true;
}

static void write_solution(JsonWriter *writer, const SenteSolution *solution, const char *proof) {
    static const char *const outcomes[] = {
        [SENTE_NO_WIN] = "none", [SENTE_WON] = "won", [SENTE_UNDECIDED] = "unknown"};
    char name[8];
    json_begin_object(writer, NULL);
    json_write_string(writer, "outcome", outcomes[solution->outcome]);
    json_write_integer(writer, "plies", solution->line.win_in);
    json_write_integer(writer, "nodes", solution->line.nodes);
    json_begin_array(writer, "line");
    for (int i = 0; i < solution->line.length; i++) {
        json_write_string(writer, NULL, sente_point_name(solution->line.moves[i], name));
    }
    json_end_array(writer);
    if (proof) {
        json_begin_object(writer, "proof");
        json_write_string(writer, "sgf", proof);
        json_write_integer(writer, "moves", solution->proof_moves);
        json_end_object(writer);
    }
    json_end_object(writer);
}

// Takes "kind", "plies" and "proof" as well.
static bool solve(void *module, Call *call) {
    Host *host = module;
    bool by_fours = text_equals(call_text(call, "kind"), "VCF");
    if (!by_fours && !text_equals(call_text(call, "kind"), "VCT")) {
        return error_set(&call->error, "the kind must be VCF or VCT");
    }
    if (!prepare(host, call)) {
        return false;
    }
    SenteSolution solution;
    char *proof = NULL;
    host->search.depth = call_number(call, "plies");
    if (!sente_engine_solve(host->engine, host->game, by_fours ? SENTE_VCF : SENTE_VCT, &host->search,
                            &solution, call_flag(call, "proof") ? &proof : NULL, &host->error)) {
        return call_refuse(call, &host->error);
    }
    write_solution(&call->reply, &solution, proof);
    sente_free(proof);
    return true;
}

// Replies with what the brain would print.
static bool bench(void *module, Call *call) {
    (void)module;
    Options options;
    options_init(&options);
    Buffer report = {0};
    bool ok = options_read_json(&options, json_member(call->request, "options"), &call->error) &&
              bench_run(&options, &report, &call->error);
    json_write_string(&call->reply, NULL, buffer_text(&report));
    buffer_free(&report);
    return ok;
}

static const Command COMMANDS[] = {
    {"move", choose_move},
    {"decide", decide},
    {"advise", advise},
    {"analyse", analyse},
    {"evaluate", evaluate},
    {"weights name", name_weights},
    {"explain", explain},
    {"review", review},
    {"solve", solve},
    {"bench", bench},
    {"clear", clear},
    {"weights", add_weights},
    {0},
};

void *module_create(void) {
    Host *host = heap_allocate(1, sizeof *host);
    host->engine = heap_require(sente_engine_create(NULL));
    return host;
}

const char *module_call(void *module, const char *request, const char *file, size_t file_size) {
    Host *host = module;
    const char *reply =
        call_answer(COMMANDS, host, request,
                    (Call){.file = file, .file_size = file_size, .reply = {.out = &host->reply}});
    engine_end(host->engine);
    return reply;
}

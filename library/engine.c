#include "library/engine.h"

#include "engine/foul.h"
#include "eval/evaluator.h"

#include <stdlib.h>
#include <string.h>

_Static_assert((int)SENTE_MAX_LINE == (int)MAX_PLY && (int)SENTE_MAX_LINES == (int)MAX_LINES &&
                   (int)SENTE_FOREVER == (int)UNLIMITED_TIME,
               "the search's limits are in sente.h");

static bool should_stop(void *context) {
    SenteEngine *engine = context;
    const SenteSearch *search = &engine->search;
    return atomic_load_explicit(&engine->stop, memory_order_relaxed) ||
           (search->should_stop && search->should_stop(search->context));
}

typedef struct {
    Options options;
    Player *player;
} Opening;

static bool open_player(void *context, SenteError *error) {
    Opening *opening = context;
    Error cause;
    opening->player = player_create(&opening->options, &cause);
    return opening->player ||
           report(error, strstr(cause.text, "out of memory") ? SENTE_NO_MEMORY : SENTE_BAD_ARGUMENT, "%s",
                  cause.text);
}

// A player opens its files once, so other files take another player.
static bool replace_player(SenteEngine *engine, const Options *options, SenteError *error) {
    Opening opening = {*options, NULL};
    if (!*options->paths.weights) {
        // A network waits for the first question, which tells the rule.
        opening.options.search.evaluation = EVALUATION_CLASSIC;
    }
    if (!guard(open_player, &opening, error)) {
        return false;
    }
    player_destroy(engine->analyst.player);
    engine->analyst.player = opening.player;
    return true;
}

void engine_reset_options(SenteEngine *engine) {
    Paths paths = engine->analyst.options.paths;
    options_init(&engine->analyst.options);
    engine->analyst.options.paths = paths;
    engine->limits = engine->analyst.options.limits;
}

SenteEngine *sente_engine_create(SenteError *error) {
    SenteEngine *engine = calloc(1, sizeof *engine);
    if (!engine) {
        report_no_memory(error);
        return NULL;
    }
    engine_reset_options(engine);
    engine->analyst.should_stop = should_stop;
    engine->analyst.context = engine;
    engine->board = board_create(RULE_FREESTYLE, MIN_SIDE, MIN_SIDE);
    if (!(engine->board || report_no_memory(error)) ||
        !replace_player(engine, &engine->analyst.options, error)) {
        sente_engine_destroy(engine);
        return NULL;
    }
    report_success(error);
    return engine;
}

void sente_engine_destroy(SenteEngine *engine) {
    if (engine) {
        player_destroy(engine->analyst.player);
        prover_destroy(engine->analyst.prover);
        board_destroy(engine->board);
        free(engine);
    }
}

static bool take(SenteEngine *engine, SenteError *error) {
    return require(engine, "the engine", error) &&
           (!atomic_exchange(&engine->busy, true) || report(error, SENTE_BAD_ARGUMENT, "the engine is busy"));
}

void engine_end(SenteEngine *engine) {
    atomic_store(&engine->busy, false);
}

// These are about a brain's dialogue with its manager.
static bool is_the_brains(const Option *option) {
    return option->offset >= offsetof(Options, paths.log) && !option_is_parameter(option);
}

static bool set_option(SenteEngine *engine, const char *name, const char *value, SenteError *error) {
    const Option *option = option_find(name);
    if (!option || is_the_brains(option)) {
        return report(error, SENTE_BAD_ARGUMENT, "an engine has no option \"%.40s\"", name);
    }
    Options options = engine->analyst.options;
    options.limits = engine->limits;
    Error cause;
    if (!option_set(option, &options, value, &cause)) {
        return report(error, SENTE_BAD_ARGUMENT, "%s", cause.text);
    }
    if (option->type == OPTION_FILE && !replace_player(engine, &options, error)) {
        return false;
    }
    engine->analyst.options = options;
    engine->limits = options.limits;
    return report_success(error);
}

bool sente_engine_set(SenteEngine *engine, const char *name, const char *value, SenteError *error) {
    if (!require(name, "the name", error) || !require(value, "the value", error) || !take(engine, error)) {
        return false;
    }
    bool ok = set_option(engine, name, value, error);
    engine_end(engine);
    return ok;
}

void sente_engine_clear(SenteEngine *engine) {
    if (take(engine, NULL)) {
        player_new_game(engine->analyst.player);
        if (engine->analyst.prover) {
            prover_forget(engine->analyst.prover);
        }
        engine_end(engine);
    }
}

void sente_engine_stop(SenteEngine *engine) {
    if (engine) {
        atomic_store(&engine->stop, true);
    }
}

static bool take_limits(SenteEngine *engine, SenteSearch search, SenteError *error) {
    if (search.milliseconds < 0 || search.nodes < 0 || search.depth < 0) {
        return report(error, SENTE_BAD_ARGUMENT, "a limit is negative");
    }
    SearchLimits *limits = &engine->analyst.options.limits;
    *limits = engine->limits;
    limits->timeout_turn = search.milliseconds ? search.milliseconds : limits->timeout_turn;
    limits->max_node = search.nodes ? search.nodes : limits->max_node;
    limits->max_depth = search.depth ? search.depth : limits->max_depth;
    engine->search = search;
    return true;
}

static bool take_position(SenteEngine *engine, const SenteGame *game, SenteError *error) {
    Analyst *analyst = &engine->analyst;
    Error cause;
    if (!player_check_weights(analyst->player, &analyst->options, game->board->rule, &cause)) {
        return report(error, SENTE_BAD_ARGUMENT, "%s", cause.text);
    }
    game_to_board(game, engine->board);
    player_configure(analyst->player, &analyst->options);
    return player_prepare(analyst->player, game->board->rule) || report_no_memory(error);
}

bool engine_begin(SenteEngine *engine, const SenteGame *game, const SenteSearch *search, SenteError *error) {
    if (!require(game, "the game", error) || !take(engine, error)) {
        return false;
    }
    atomic_store(&engine->stop, false);
    if (!take_limits(engine, search ? *search : (SenteSearch){0}, error) ||
        !take_position(engine, game, error)) {
        engine_end(engine);
        return false;
    }
    return report_success(error);
}

bool require_unfinished(const SenteGame *game, SenteError *error) {
    return require(game, "the game", error) &&
           (game->result == RESULT_UNKNOWN || report(error, SENTE_BAD_ARGUMENT, "the game is over"));
}

void export_line(const SearchResult *result, SenteLine *line) {
    int score = result->score;
    *line = (SenteLine){.move = export_point(result->move),
                        .win_rate = score_win_rate(score),
                        .score = score,
                        .win_in = (score_is_win(score) - score_is_loss(score)) * score_plies(score),
                        .depth = result->depth,
                        .nodes = (int64_t)result->nodes,
                        .microseconds = result->elapsed_us,
                        .length = result->line_length};
    for (int i = 0; i < result->line_length; i++) {
        line->moves[i] = export_point(result->line[i]);
    }
}

static void export_lines(LineList list, SenteLine *lines) {
    for (int i = 0; i < list.count; i++) {
        export_line(&list.lines[i], &lines[i]);
        lines[i].nodes = (int64_t)list.nodes;
        lines[i].microseconds = list.elapsed_us;
    }
}

static void show_lines(void *context, LineList list) {
    SenteEngine *engine = context;
    if (engine->search.on_progress) {
        export_lines(list, engine->shown);
        engine->search.on_progress(engine->search.context, engine->shown, list.count);
    }
}

static void show_iteration(void *context, const SearchResult *result) {
    show_lines(context, (LineList){result, 1, result->nodes, result->elapsed_us});
}

// For Black in Renju, when every empty point is forbidden.
static const SearchResult FORCED_PASS = {.move = PASS, .line_length = 1, .line = {PASS}};

SearchResult engine_find_move(SenteEngine *engine) {
    SearchHooks hooks = {.context = engine, .should_stop = should_stop, .on_iteration = show_iteration};
    SearchResult result =
        player_search(engine->analyst.player, engine->board, &engine->analyst.options.limits, &hooks);
    if (result.move == NO_POINT || !board_is_legal(engine->board, result.move)) {
        return FORCED_PASS;
    }
    return result;
}

bool sente_engine_search(SenteEngine *engine, const SenteGame *game, const SenteSearch *search,
                         SenteLine *best, SenteError *error) {
    if (!require(best, "the line", error) || !require_unfinished(game, error) ||
        !engine_begin(engine, game, search, error)) {
        return false;
    }
    SearchResult result = engine_find_move(engine);
    export_line(&result, best);
    engine_end(engine);
    return true;
}

int sente_engine_analyse(SenteEngine *engine, const SenteGame *game, const SenteSearch *search,
                         SenteLine *lines, int wanted, SenteError *error) {
    if (wanted < 1 || wanted > MAX_LINES) {
        return report(error, SENTE_BAD_ARGUMENT, "the number of lines must be from 1 to %d", MAX_LINES);
    }
    if (!require(lines, "the list of lines", error) || !require_unfinished(game, error) ||
        !engine_begin(engine, game, search, error)) {
        return 0;
    }
    int count = 1;
    if (sente_game_legal(game, NULL, 0) == 0) {
        export_line(&FORCED_PASS, lines);
    } else {
        MultiPv found;
        analyst_find_lines(&engine->analyst, engine->board, wanted, show_lines, &found);
        export_lines(multi_pv_list(&found), lines);
        count = found.count;
    }
    engine_end(engine);
    return count ? count : report_no_memory(error);
}

static float static_win_rate(SenteEngine *engine, Result result) {
    const Board *board = engine->board;
    if (result != RESULT_UNKNOWN) {
        return result == RESULT_DRAW ? 0.5F : result == result_win_for(board->side);
    }
    // The evaluators never see such a position in a search.
    if (board_count(board, board->side, THREAT_FIVE)) {
        return 1;
    }
    Evaluator *evaluator = player_evaluator(engine->analyst.player, board->rule);
    return (float)score_win_rate(evaluator->score(evaluator, board));
}

static void fill_policy(SenteEngine *engine, Result result, float *chances) {
    Board *board = engine->board;
    memset(chances, 0, (size_t)(board->width * board->height) * sizeof *chances);
    if (result == RESULT_UNKNOWN) {
        Policy policy;
        player_policy(engine->analyst.player, board, &policy);
        for (int i = 0; i < policy.moves.count; i++) {
            Point move = policy.moves.points[i];
            chances[point_y(move) * board->width + point_x(move)] = (float)policy.chances[i];
        }
    }
}

bool sente_engine_evaluate(SenteEngine *engine, const SenteGame *const *games, int count, float *win_rates,
                           float *policies, SenteError *error) {
    if (count < 0) {
        return report(error, SENTE_BAD_ARGUMENT, "the count is negative");
    }
    if (count && (!require(games, "the list of games", error) || !require(win_rates, "win_rates", error))) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        if (!engine_begin(engine, games[i], NULL, error)) {
            return false;
        }
        win_rates[i] = static_win_rate(engine, games[i]->result);
        if (policies) {
            fill_policy(engine, games[i]->result, policies);
            policies += engine->board->width * engine->board->height;
        }
        engine_end(engine);
    }
    return require(engine, "the engine", error) && report_success(error);
}

#include "tools/position/study_state.h"

#include "base/file.h"
#include "player/options_json.h"
#include "record/formats/move_list.h"
#include "record/opening_record.h"
#include "tools/cli/system.h"

static void override(int64_t *option, int64_t flag) {
    *option = flag == NOT_SET ? *option : flag;
}

static bool read_options(Options *options, const StudySettings *settings, const char *usual_limit,
                         Error *error) {
    options_init(options);
    bool ok = !settings->options_file || options_load(options, settings->options_file, error);
    for (int i = 0; ok && i < settings->options.count; i++) {
        ok = options_assign(options, settings->options.items[i], error);
    }
    if (settings->book) {
        ok = ok && (*settings->book || error_set(error, "--book needs a name, such as my.book")) &&
             option_set(option_find("book"), options, settings->book, error);
    }
    override(&options->limits.timeout_turn, settings->time);
    override(&options->limits.max_node, settings->nodes);
    override(&options->limits.max_depth, settings->depth);
    override(&options->search.thread_num, settings->threads);
    bool limited = options->limits.timeout_turn != NOT_SET || options->limits.max_node > 0 ||
                   options->limits.max_depth > 0;
    return ok && (limited || options_assign(options, usual_limit, error));
}

// The rules with offers are Renju's own.
static bool read_opening(StudySettings *settings, Error *error) {
    OpeningRule rule = {OPENING_FREE, 0};
    if (settings->opening && !opening_rule_parse(settings->opening, &rule, error)) {
        return false;
    }
    if (rule.offers && !settings->source.rule) {
        settings->source.rule = rule_name(RULE_RENJU);
    }
    return true;
}

bool study_opening_rule(const StudySettings *settings, const GameTree *tree, OpeningRule *rule) {
    bool known = settings->opening ? opening_rule_parse(settings->opening, rule, &(Error){""})
                                   : tree_opening_rule(tree, rule);
    *rule = known ? *rule : (OpeningRule){OPENING_FREE, 0};
    return known;
}

bool study_parse(const Flag *flags, StudySettings *settings, const char *usual_limit, int argc, char **argv,
                 TextList *operands, Options *options, Error *error) {
    settings->time = settings->nodes = settings->depth = settings->threads = NOT_SET;
    return flags_parse(flags, settings, argc, argv, operands, error) && read_opening(settings, error) &&
           read_options(options, settings, usual_limit, error);
}

bool study_start(StudyState *study, const StudySettings *settings, const TextList *operands, Options options,
                 Error *error) {
    *study = (StudyState){0};
    SourceSettings source = settings->source;
    if (study_book_open(&study->book, &options, error) &&
        study_book_choose_defaults(study->book, &source, error) &&
        source_open(&study->source, &source, operands, error)) {
        options.rule = study->source.tree->rule;
        study->analyst = analyst_create(&options, error);
    }
    if (study->analyst) {
        study_book_attach(study->book, study->analyst);
    }
    if (study->analyst && !study->source.path && !source.rule && source.usual_rule != RULE_FREESTYLE) {
        fprintf(stderr, "The rule is the book's, %s; --rule chooses another.\n",
                rule_name(source.usual_rule));
    }
    return study->analyst;
}

bool study_open(StudyState *study, const Flag *flags, StudySettings *settings, const char *usual_limit,
                int argc, char **argv, Error *error) {
    TextList operands = {0};
    Options options;
    *study = (StudyState){0};
    return study_parse(flags, settings, usual_limit, argc, argv, &operands, &options, error) &&
           study_start(study, settings, &operands, options, error);
}

void study_close(StudyState *study) {
    analyst_destroy(study->analyst);
    study_book_close(study->book);
    source_close(&study->source);
}

static bool is_interrupted(void *context) {
    (void)context;
    return system_interrupted();
}

void study_catch_interrupts(StudyState *study) {
    system_catch_interrupts();
    study->analyst->should_stop = is_interrupted;
}

void study_draw(const StudyState *study, Diagram *diagram) {
    diagram_from_board(diagram, study->source.board);
    diagram->last = study->source.node->move;
    diagram_mark_forbidden(diagram, study->source.board);
}

const char *result_words(Result result) {
    static const char *const words[] = {[RESULT_BLACK_WINS] = "Black has won",
                                        [RESULT_WHITE_WINS] = "White has won",
                                        [RESULT_DRAW] = "The game is drawn"};
    return words[result];
}

bool read_move(const char *text, const GameTree *tree, Point *move, Error *error) {
    Point second = NO_POINT;
    return move_list_take(&text, tree, move, error) && move_list_take(&text, tree, &second, error) &&
           ((*move != NO_POINT && second == NO_POINT) || error_set(error, "expected one point such as h8"));
}

bool study_check_outputs(const StudyState *study, const StudySettings *settings, PathList outputs,
                         Error *error) {
    const Options *options = &study->analyst->options;
    return study_book_check_outputs(options, outputs, error) &&
           file_check_outputs(outputs,
                              PATHS(study->source.path, settings->options_file, options->paths.weights,
                                    options->paths.library),
                              settings->force, error);
}

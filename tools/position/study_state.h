// What the study commands share: a position, an engine set up from the flags, and their output.
#pragma once

#include "base/file.h"
#include "engine/opening.h"
#include "record/diagram/diagram.h"
#include "study/analyst.h"
#include "tools/position/study_book.h"

// Comes first in a command's settings.
typedef struct {
    SourceSettings source;
    int64_t time, nodes, depth, threads; // NOT_SET where not given
    TextList options;
    const char *options_file;
    const char *book;
    const char *opening; // the name of an opening rule, or NULL
    bool json;
    bool force;
} StudySettings;

// clang-format off
#define STUDY_FLAGS(time_help, nodes_help) \
    SOURCE_FLAGS(StudySettings, source), \
    {"time", "MS", &FLAG_INTEGER, offsetof(StudySettings, time), .help = (time_help), 0, UNLIMITED_TIME - 1}, \
    {"nodes", "N", &FLAG_INTEGER, offsetof(StudySettings, nodes), .help = (nodes_help), 1, 1e15}, \
    {"depth", "N", &FLAG_INTEGER, offsetof(StudySettings, depth), .help = "a limit in plies", 1, MAX_DEPTH}, \
    {"threads", "N", &FLAG_INTEGER, offsetof(StudySettings, threads), \
     .help = "search threads; 0 is one for each core (default 1)", 0, MAX_THREADS}, \
    {"option", "NAME=VALUE", &FLAG_LIST, offsetof(StudySettings, options), .help = "an option of pbrain-sente"}, \
    {"settings", "FILE", &FLAG_TEXT, offsetof(StudySettings, options_file), .help = "such options as JSON"}, \
    {"json", NULL, &FLAG_SWITCH, offsetof(StudySettings, json), "false", .help = "print JSON"}

#define OPENING_FLAG(purpose) \
    {"opening", "RULE", &FLAG_TEXT, offsetof(StudySettings, opening), \
     .help = purpose ": " OPENING_RULE_NAMES}

#define BOOK_FLAG(text) \
    {"book", "FILE", &FLAG_TEXT, offsetof(StudySettings, book), .help = (text)}

#define FORCE_FLAG \
    {"force", NULL, &FLAG_SWITCH, offsetof(StudySettings, force), "false", .help = "replace files that exist"}
// clang-format on

typedef struct {
    Source source;
    Analyst *analyst;
    StudyBook *book; // or NULL
} StudyState;

// Reads the command line into the settings that start with `settings`. `usual_limit`, such as
// "max_node=1000", holds if the user sets none. Call study_close whatever this returns.
bool study_open(StudyState *study, const Flag *flags, StudySettings *settings, const char *usual_limit,
                int argc, char **argv, Error *error);
void study_close(StudyState *study);

// The two steps of study_open.
bool study_parse(const Flag *flags, StudySettings *settings, const char *usual_limit, int argc, char **argv,
                 TextList *operands, Options *options, Error *error);
bool study_start(StudyState *study, const StudySettings *settings, const TextList *operands, Options options,
                 Error *error);

// The rule of --opening, or else the record's. False, with the free rule, if neither names one.
bool study_opening_rule(const StudySettings *settings, const GameTree *tree, OpeningRule *rule);

// From now on Ctrl-C stops the analyst, not the program.
void study_catch_interrupts(StudyState *study);

// The position, with its forbidden points.
void study_draw(const StudyState *study, Diagram *diagram);

// Such as "Black has won"; NULL for RESULT_UNKNOWN.
const char *result_words(Result result);

// Reads a text that is exactly one point of the board, or "pass".
bool read_move(const char *text, const GameTree *tree, Point *move, Error *error);

// file_check_outputs, with the record and the engine's files as the inputs.
bool study_check_outputs(const StudyState *study, const StudySettings *settings, PathList outputs,
                         Error *error);

// The position or game that a command is given: a move list, a record file, or the stones of each side.
//
//     typedef struct { SourceSettings source; ... } Settings;
//     static const Flag FLAGS[] = {SOURCE_FLAGS(Settings, source), ..., {0}};
//     flags_parse(FLAGS, &settings, argc, argv, &operands, error) &&
//         source_open(&source, &settings.source, &operands, error)
#pragma once

#include "record/formats/reading.h"
#include "tools/cli/flags.h"

// As typed; NULL where not given.
typedef struct {
    const char *rule;
    const char *size;
    const char *game;
    const char *move;
    const char *black;
    const char *white;
    const char *side;
    const char *encoding;

    // Set by the command:
    bool judges_nothing;  // so it needs no rule
    bool one_game;        // it has no use for the other games of a collection
    bool encoding_shared; // see Reading
    Rule usual_rule;      // where neither a flag nor the file names one
    int usual_width;      // likewise; 0 means DEFAULT_SIDE
    int usual_height;
} SourceSettings;

// clang-format off
#define SOURCE_FLAG(Settings, member, name, placeholder, text) \
    {#name, placeholder, &FLAG_TEXT, offsetof(Settings, member) + offsetof(SourceSettings, name), .help = (text)}

#define ENCODING_FLAG(Settings, member) \
    SOURCE_FLAG(Settings, member, encoding, "NAME", \
                "of the file's text, such as gb18030 (default: the file's, or $SENTE_ENCODING, or UTF-8)")

// For a command that takes a whole game.
#define GAME_FLAGS(Settings, member) \
    SOURCE_FLAG(Settings, member, rule, "RULE", \
                "freestyle, standard, renju, caro or caro-overline (default: the file's, or freestyle)"), \
    SOURCE_FLAG(Settings, member, size, "N", "the board's side, or WxH, unless the file states it (default 15)"), \
    SOURCE_FLAG(Settings, member, game, "N", "which game of a collection"), \
    ENCODING_FLAG(Settings, member)

// For a command that takes a position.
#define SOURCE_FLAGS(Settings, member) \
    GAME_FLAGS(Settings, member), \
    SOURCE_FLAG(Settings, member, move, "N", "the position after N moves; -1 is one before the end"), \
    SOURCE_FLAG(Settings, member, black, "POINTS", "Black's stones, in place of a file"), \
    SOURCE_FLAG(Settings, member, white, "POINTS", "White's stones"), \
    SOURCE_FLAG(Settings, member, side, "COLOUR", "black or white, to move (default: by the moves or the stones)")
// clang-format on

// For Command.usage.
#define SOURCE_USAGE "[FLAG]... [FILE] [MOVE]..."

typedef struct {
    Reading reading;
    const char *path; // of the file, or NULL
    GameTree *tree;   // the whole game, which belongs to `reading`
    Node *node;       // the position in it
    int typed_moves;  // among the operands
    Board *board;     // the same position; its rule and size are the game's
    Result result;    // RESULT_UNKNOWN unless the rule has ended the game there
} Source;

// The operands, which may be NULL, are a file, moves, or a file and moves to play on from it. With none the
// board is empty. Notes on the file go to standard error. Call source_close whatever this returns.
bool source_open(Source *source, const SourceSettings *settings, const TextList *operands, Error *error);
void source_close(Source *source);

// Fails, saying how the game ended, if there is no move to look for.
bool source_require_unfinished(const Source *source, Error *error);

// For Command.add_help.
void source_add_help(Buffer *out);

// Whether an operand is a file rather than moves.
bool source_names_a_file(const char *word);

// That of the flag or of $SENTE_ENCODING, or NULL.
const char *source_encoding(const SourceSettings *settings);

// An empty Reading with the rule, size and encoding that the user chose.
bool source_start_reading(const SourceSettings *settings, Reading *reading, Error *error);

// Reads a file into that Reading, and prints its notes.
bool source_read_file(const SourceSettings *settings, const char *path, Reading *reading, Error *error);

// Fails if the rule of one of these games of the file is not recognised, and says so where one is assumed.
bool source_require_rules(const char *path, const GameTree *games, int count, Error *error);

// Whether the position is from a file that states no rule.
static inline bool source_assumes_rule(const Source *source) {
    return source->path && !source->tree->rule_known;
}

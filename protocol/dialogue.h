// The loop that gathers each command's lines and runs it, and what the tables of commands share.
#pragma once

#include "base/buffer.h"
#include "protocol/brain.h"

// Answers commands until END or the end of the input.
void dialogue_serve(Brain *brain);

// What a command has to work with.
typedef struct {
    Brain *brain;
    int64_t arrival_us; // of its last line
    char *text;         // its arguments, its file name, or the line of its block that is being read
    char arguments[MAX_LINE_LENGTH + 1]; // kept while its block is read
    Buffer comment;                      // what stood in quotes before its block
    Position stones;                     // what its block has listed, as stones
    PointList points;                    // or as points, which may be occupied
    Error error;                         // sent as ERROR if it fails
} Call;

enum {
    NEEDS_GAME = 1,
    HAS_BLOCK = 2,     // lines follow, up to DONE
    HAS_FILE_NAME = 4, // on the next line
    FITS_IN_BLOCK = 8, // may come before another's DONE
    KEEPS_GAME = 16,   // pondering may go on after it
    IS_PREFIX = 32,    // stands for every name that starts so
    UNSUPPORTED = 64,  // gets UNKNOWN, and is listed so that the lines after it are swallowed
};

// Either function may be NULL.
typedef struct {
    const char *name;
    unsigned traits;
    bool (*run)(Call *call);  // once the command is whole
    bool (*read)(Call *call); // for each line of its block; after a failure, the command does not run
} ProtocolCommand;

// Each ends with a command that has no name.
extern const ProtocolCommand GOMOCUP_COMMANDS[];
extern const ProtocolCommand YIXIN_COMMANDS[];
extern const ProtocolCommand OPENING_COMMANDS[];
extern const ProtocolCommand DATABASE_COMMANDS[]; // in book/commands.c, or in no_book.c

// Reads a line of BOARD, or of YXBOARD.
bool gomocup_read_stone(Call *call);

// Reads a line of a block that lists points.
bool yixin_read_point(Call *call);

// Fails in a script.
bool yixin_may_open_files(Call *call);

#include "protocol/book.h"
#include "protocol/dialogue.h"

void brain_open_book(Brain *brain) {
    if (*brain->options.paths.book) {
        brain_complain(brain, "the book", &(Error){"only pbrain-sente-book can open one"});
    }
}

void brain_close_book(Brain *brain) {
    (void)brain;
}

bool brain_find_book_move(Brain *brain, const Board *board, const PointSet *excluded, SearchResult *result) {
    (void)brain;
    (void)board;
    (void)excluded;
    (void)result;
    return false;
}

void brain_keep_lines(Brain *brain, const Board *board, LineList lines, bool is_whole) {
    (void)brain;
    (void)board;
    (void)lines;
    (void)is_whole;
}

static bool refuse(Call *call) {
    return error_set(&call->error, "this brain has no database: use pbrain-sente-book as the engine");
}

const ProtocolCommand DATABASE_COMMANDS[] = {
    {"YXQUERYDATABASEONE", HAS_BLOCK | KEEPS_GAME, .run = refuse},
    // These come after every move, and silence means that nothing is known.
    {"YXQUERYDATABASE", .traits = IS_PREFIX | HAS_BLOCK | KEEPS_GAME},
    {"YXDELETEDATABASE", IS_PREFIX | HAS_BLOCK, .run = refuse},
    {"YXEDIT", IS_PREFIX | HAS_BLOCK, .run = refuse},
    {"YXSETBESTMOVEDATABASE", HAS_BLOCK, .run = refuse},
    {"YXCLEARBESTMOVEDATABASE", HAS_BLOCK, .run = refuse},
    {"YXSAVEDATABASE", 0, .run = refuse},
    {"YXSETDATABASE", HAS_FILE_NAME, .run = refuse},
    {"YXDBTOTXT", IS_PREFIX | HAS_FILE_NAME, .run = refuse},
    {"YXLIBTODB", HAS_FILE_NAME, .run = refuse},
    {"YXDBMERGE", HAS_FILE_NAME, .run = refuse},
    {"YXDBSPLIT", HAS_FILE_NAME, .run = refuse},
    {0},
};

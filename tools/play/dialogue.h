// The conversation of `sente play`: one line of input, one answer.
#pragma once

#include "base/file.h"
#include "study/human_game.h"
#include "tools/position/study_book.h"

typedef struct {
    HumanGame game;
    Player *opponent;
    Options options;  // the opponent's
    Analyst *adviser; // at full strength, for hints
    StudyBook *book;  // or NULL
    bool json;
    bool force;
    const char *source; // the record that the game was opened from, or NULL
    Path path;          // where the game is saved after every change; empty until one is named
} Dialogue;

// Plays until the person quits or the input ends. False if the game could not be saved at the end.
bool dialogue_run(Dialogue *dialogue, Error *error);

// Chooses that file. One that exists is refused, unless `force` is set.
bool dialogue_save_to(Dialogue *dialogue, const char *path, Error *error);

// What can be typed, as indented lines.
void dialogue_add_help(Buffer *out);

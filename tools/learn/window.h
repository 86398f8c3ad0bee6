// The replay window: the newest games of a learning run, from all of its machines.
#pragma once

#include "tools/learn/settings.h"
#include "tools/train/corpus.h"

// A machine may go on adding to a round's file until it notices the next round.
enum { OPEN_ROUNDS = 3 };

// Starts zeroed.
typedef struct {
    Corpus corpus;
    int64_t (*offsets)[OPEN_ROUNDS]; // how far each part's files have been read, by round modulo OPEN_ROUNDS
} Window;

// Reads the older games.
bool window_open(Window *window, const LearnSettings *settings, Error *error);

// After that: reads the games of the rounds from `first` up to the present one. Missing files are no fault.
bool window_read_rounds(Window *window, const LearnSettings *settings, int64_t first, Error *error);

void window_free(Window *window);

// Once in each round: reads what has been played since, and sets `fresh` to that. The window may then be
// too long, until window_trim.
bool window_update(Window *window, const LearnSettings *settings, GameSpan *fresh, Error *error);
void window_trim(Window *window, const LearnSettings *settings);

// Where a run is in its sweep through the window. Starts zeroed.
typedef uint64_t Sweep;

// Fills `games` in an order that takes each of the window's once before any comes again, even as the window
// moves on. `played` counts all games so far, and so tells how far it has moved.
void window_draw(const Window *window, int64_t played, Sweep *sweep, const TrainingGame **games,
                 int64_t count);

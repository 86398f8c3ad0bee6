// What the threads of one `sente book expand` share: the book, the limits, and the report of what is saved.
#pragma once

#include "base/platform.h"
#include "book/lemmas.h"
#include "player/player.h"
#include "tools/cli/progress.h"

typedef struct Pending Pending;

typedef struct {
    int64_t deadline_us;   // 0 for none
    int64_t max_positions; // likewise
    bool json;
    LemmaKind kind;
    WeightsName weights;

    Book *book;
    Monitor *book_monitor; // guards the book, and the fields down to the next monitor
    Progress progress;
    int64_t saved_positions, saved_lemmas; // by this run
    int64_t save_interval_us;

    Monitor *queue_monitor;
    Pending *queue;
    size_t queue_length;
    Error error; // the first

    _Atomic int64_t save_due_us;
    _Atomic bool failed;
} Journal;

// The caller then sets the first fields, and closes the book after journal_close.
void journal_open(Journal *journal, Book *book);
void journal_close(Journal *journal);

// Whether the time is up, the user has interrupted the run, or it has failed.
bool journal_should_stop(void *journal);

// Ends the run.
void journal_fail(Journal *journal, const Error *error);

// Reports that so many more positions are on disk. The caller is in the book's monitor.
void journal_report(Journal *journal, int64_t positions, const char *detail);

// A proof has thousands of results a second, so these only queue them for journal_save.

// Returns the name by which other lemmas refer to it.
uint64_t journal_add_lemma(Journal *journal, const char *text);

// For the side to move. A decisive score is a proof.
void journal_add_result(Journal *journal, const Board *board, int score, int depth, Point move);

// Whether it is time to save. It says so to one thread only.
bool journal_is_due(Journal *journal);

// Writes the queue in one transaction.
void journal_save(Journal *journal, const char *detail);

#include "tools/book/expand/journal.h"

#include "base/heap.h"
#include "base/json.h"
#include "study/wording.h"
#include "tools/cli/command.h"
#include "tools/cli/system.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

// The interval doubles from one to the other, so that a short run saves early and a long one seldom.
enum { FIRST_SAVE_US = 15625, MAX_SAVE_INTERVAL_US = 1000000 };

// A lemma if it has a text, and else a position's result.
struct Pending {
    char *text;
    BookPosition *position;
    int score, depth;
    Point move;
};

void journal_open(Journal *journal, Book *book) {
    *journal = (Journal){.book = book,
                         .book_monitor = heap_require(monitor_create()),
                         .progress = progress_start("positions", 0, 0),
                         .save_interval_us = FIRST_SAVE_US,
                         .queue_monitor = heap_require(monitor_create())};
}

static void free_queue(Pending *queue, size_t length) {
    for (size_t i = 0; i < length; i++) {
        free(queue[i].text);
        free(queue[i].position);
    }
    free(queue);
}

void journal_close(Journal *journal) {
    progress_clear(&journal->progress);
    free_queue(journal->queue, journal->queue_length);
    monitor_destroy(journal->book_monitor);
    monitor_destroy(journal->queue_monitor);
}

bool journal_should_stop(void *context) {
    const Journal *journal = context;
    return journal->failed || system_interrupted() ||
           (journal->deadline_us && platform_now_us() >= journal->deadline_us);
}

void journal_fail(Journal *journal, const Error *error) {
    monitor_enter(journal->queue_monitor);
    if (!journal->failed) {
        journal->error = *error;
        journal->failed = true;
    }
    monitor_leave(journal->queue_monitor);
}

void journal_report(Journal *journal, int64_t positions, const char *detail) {
    journal->saved_positions += positions;
    if (journal->json) {
        Buffer text = {0};
        JsonWriter writer = {.out = &text};
        json_begin_format(&writer, NULL, "sente-book-progress", STUDY_FORMAT_VERSION);
        json_write_integer(&writer, "positions", journal->saved_positions);
        json_write_integer(&writer, "lemmas", journal->saved_lemmas);
        json_end_object(&writer);
        buffer_add_char(&text, '\n');
        print_buffer(&text);
    } else if (progress_due(&journal->progress)) {
        journal->progress.total =
            journal->max_positions >= journal->saved_positions ? journal->max_positions : 0;
        progress_show(&journal->progress, journal->saved_positions, detail);
    }
}

static void enqueue(Journal *journal, Pending pending) {
    monitor_enter(journal->queue_monitor);
    journal->queue = heap_make_room(journal->queue, journal->queue_length, sizeof *journal->queue);
    journal->queue[journal->queue_length++] = pending;
    monitor_leave(journal->queue_monitor);
}

uint64_t journal_add_lemma(Journal *journal, const char *text) {
    enqueue(journal, (Pending){.text = heap_copy_text(text)});
    return book_lemma_name(journal->kind, text);
}

void journal_add_result(Journal *journal, const Board *board, int score, int depth, Point move) {
    BookPosition *position = heap_allocate(1, sizeof *position);
    book_position_from_board(position, board);
    enqueue(journal, (Pending){NULL, position, score, depth, move});
}

bool journal_is_due(Journal *journal) {
    int64_t due = journal->save_due_us;
    return platform_now_us() >= due && atomic_compare_exchange_strong(&journal->save_due_us, &due, INT64_MAX);
}

typedef struct {
    int64_t positions, lemmas;
} Counts;

static bool write_queue(const Journal *journal, const Pending *queue, size_t length, Counts *saved,
                        Error *error) {
    bool ok = true;
    for (const Pending *pending = queue; ok && pending < queue + length; pending++) {
        if (pending->text) {
            ok = book_add_lemma(journal->book, journal->kind, pending->text, &saved->lemmas, error);
        } else {
            BookEntry entry = {0};
            book_entry_set_search(&entry, pending->score, pending->depth, pending->move,
                                  journal->weights.text);
            saved->positions++;
            ok = book_add(journal->book, pending->position, &entry, error);
        }
    }
    return ok;
}

void journal_save(Journal *journal, const char *detail) {
    monitor_enter(journal->book_monitor);
    monitor_enter(journal->queue_monitor);
    Pending *queue = journal->queue;
    size_t length = journal->queue_length;
    journal->queue = NULL;
    journal->queue_length = 0;
    monitor_leave(journal->queue_monitor);

    Error error;
    Book *book = journal->book;
    // After a save that failed, later lemmas would lack those that they refer to.
    if (length && !journal->failed) {
        Counts saved = {0};
        if (book_begin(book, &error) &&
            book_end(book, write_queue(journal, queue, length, &saved, &error), &error)) {
            journal->saved_lemmas += saved.lemmas;
            journal_report(journal, saved.positions, detail);
        } else {
            journal_fail(journal, &error);
        }
    }
    free_queue(queue, length);
    journal->save_due_us = platform_now_us() + journal->save_interval_us;
    journal->save_interval_us *= journal->save_interval_us < MAX_SAVE_INTERVAL_US ? 2 : 1;
    monitor_leave(journal->book_monitor);
}

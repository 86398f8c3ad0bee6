// How a long job on the book tells of itself.
#pragma once

#include "base/text.h"

typedef enum { BOOK_READING, BOOK_SAVING } BookStage;

typedef struct {
    // `total` may be 0, if it is not known. Returns false to stop the job, which then changes nothing.
    bool (*report)(void *context, BookStage stage, int64_t done, int64_t total);
    void *context;
} BookProgress;

// Reports every few thousand positions. `progress` may be NULL.
static inline bool book_report(const BookProgress *progress, BookStage stage, int64_t done, int64_t total,
                               Error *error) {
    enum { INTERVAL = 4096 };
    return !progress || done % INTERVAL != 0 || progress->report(progress->context, stage, done, total) ||
           error_set(error, "stopped, with nothing saved");
}

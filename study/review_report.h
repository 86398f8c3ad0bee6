// A review as text, as JSON and as a web page.
#pragma once

#include "base/json.h"
#include "study/opening_review.h"
#include "study/review.h"

typedef struct {
    const Review *review;
    const Board *start;
    const char *players[2];         // by colour; NULL if unknown
    const OpeningReview *decisions; // NULL unless the opening was judged by its rule
} ReviewReport;

// What there is to say about one move: its win rate and, if it is faulted, why and what was better. In
// an opening that has `decisions`, a line for each that made the move or followed it.
void review_add_comment(Buffer *out, const Review *review, const OpeningReview *decisions, int index);

// Who won and by which move, in a sentence or two.
void review_add_summary(Buffer *out, const Review *review);

// The graph of Black's win rate, the faulted moves and the summary.
void review_add_text(Buffer *out, const ReviewReport *report);

void review_write(JsonWriter *writer, const ReviewReport *report);

// Only its members from "opening" to "summary", into an open object.
void review_write_verdict(JsonWriter *writer, const Review *review);

// HTML that needs no other file.
void review_add_page(Buffer *out, const ReviewReport *report);

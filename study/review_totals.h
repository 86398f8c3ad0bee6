// What the reviews of many games add up to, for each player.
#pragma once

#include "study/review_report.h"

typedef struct {
    char *name;
    int games;
    int losses;
    int moves; // that were judged, and had an alternative
    int grades[GRADE_BLUNDER + 1];
    int missed_wins;
    double win_rate_lost; // by those moves, in all
} PlayerTotals;

// A zeroed one is empty. Players stand in the order in which they first appear.
typedef struct {
    int count;
    PlayerTotals *players;
} ReviewTotals;

void review_totals_free(ReviewTotals *totals);

// A player without a name counts under its colour.
void review_totals_add(ReviewTotals *totals, const ReviewReport *report);

void review_totals_add_text(Buffer *out, const ReviewTotals *totals);
void review_totals_write(JsonWriter *writer, const char *key, const ReviewTotals *totals);

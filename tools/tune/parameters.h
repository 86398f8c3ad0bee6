// What a tuning run may move: Sente's own parameters, or those that a file lists for another brain.
#pragma once

#include "tools/match/settings.h"

enum { MAX_TUNED = 64, TUNED_NAME_CAPACITY = 64 };

typedef struct {
    char name[TUNED_NAME_CAPACITY]; // its INFO key
    double value;
    double minimum;
    double maximum;
    double step; // a change that is just felt in play
    bool whole;  // the brain takes only whole numbers
} Tuned;

typedef struct {
    int count;
    Tuned items[MAX_TUNED];
} TunedList;

// All of Sente's that games under these limits can judge, and `names` among them if there are any.
bool tuned_list_of_sente(TunedList *list, const Limits *limits, bool timed, const TextList *names,
                         Error *error);

// From lines of "NAME START MIN MAX STEP"; only `names`, if there are any.
bool tuned_list_read(TunedList *list, const char *path, const TextList *names, Error *error);

// Ignores letter case and takes - for _. `name` ends at `=`, if it has one. NULL if there is none.
Tuned *tuned_find(TunedList *list, const char *name);

// The error names the range.
bool tuned_set(Tuned *tuned, const char *value, Error *error);

// Adds "NAME=VALUE", with `value` rounded as the brain takes it.
void tuned_format(const Tuned *tuned, double value, Buffer *out);

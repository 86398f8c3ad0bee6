// A review and the game's record: what the record tells it, and the notes that it leaves there.
#pragma once

#include "record/move_path.h"
#include "study/opening_review.h"
#include "study/review.h"

// How many of the moves the record shows as given: by their comments, or by having no time in a timed game.
int review_opening_length(const MovePath *move_path);

// Comments on each move, marks the faulted ones as bad, and adds the better line beside each as a variation.
// These replace the notes of an earlier review. `decisions` may be NULL.
void review_annotate(const Review *review, const OpeningReview *decisions, const MovePath *move_path);

// Removes a review's notes from these moves. All that people have added stays.
void review_erase(const MovePath *move_path);

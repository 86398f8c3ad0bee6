// All that the book knows of one position, and how two such accounts become one.
#pragma once

#include "book/position.h"
#include "record/move_tree.h"
#include "search/score.h"

#include <stddef.h>

// Outcomes and scores are always for the side to move.
typedef enum { BOOK_UNDECIDED, BOOK_WIN, BOOK_LOSS, BOOK_DRAW } BookOutcome;

// The values are those of Yixin's database.
typedef enum { BOOK_NO_BOUND, BOOK_UPPER, BOOK_LOWER, BOOK_EXACT } BookBound;

enum { BOOK_WEIGHTS_CAPACITY = 32 };

// The weights of a score that another program found.
#define BOOK_IMPORTED "imported"

// An estimate. Its score is never decisive: that would be a proof or a claim.
typedef struct {
    bool known;
    int score;
    int depth;
    BookBound bound;
    Point move;                          // the best, or NO_POINT
    char weights[BOOK_WEIGHTS_CAPACITY]; // see player_weights_name
} BookSearch;

// Whether Sente found it, and not another program.
bool book_search_is_own(const BookSearch *search);

// More than any game has: the length of a proof that states none.
enum { BOOK_MANY_PLIES = MAX_STONES + 1 };

// What Sente has proven.
typedef struct {
    BookOutcome outcome;
    int plies;  // the game ends within so many
    Point move; // the winning move or the longest defence, or NO_POINT
} BookProof;

// What an imported file or the user says.
typedef struct {
    BookOutcome outcome;
    int score; // decisive, or 0 if the source gave no length
    int depth;
} BookClaim;

// Of the move that led to the position: RenLib's mark and start position, and Yixin's ! and x.
typedef enum { BOOK_MARKED = 1, BOOK_START = 2, BOOK_FORCED = 4, BOOK_EXCLUDED = 8 } BookFlag;

typedef struct {
    Point point;
    MarkShape shape;
    char *text; // empty but for a label
} BookMark;

// A zeroed BookEntry is empty. Its points are those of the position that it was read for, however that is
// turned, and its text is UTF-8.
typedef struct {
    bool found; // whether the book held the position when this was read
    BookSearch search;
    bool has_backed_up;
    int backed_up; // the minimax score of the positions below
    BookProof proof;
    BookClaim claim;
    unsigned flags; // of BookFlag
    char *comment;  // or NULL
    int mark_count;
    BookMark *marks;
    PointList moves; // that lead on, in their owner's order; transpositions may add others: see book_children
} BookEntry;

// Leaves it empty.
void book_entry_free(BookEntry *entry);

// Adds what `other` knows of the same position. A shallower search never replaces a deeper one, only a
// shorter win replaces a proof, and texts that differ are both kept. Doing it twice changes nothing.
void book_entry_merge(BookEntry *entry, const BookEntry *other, const BookPosition *position);

// Moves every point as the symmetry does.
void book_entry_turn(BookEntry *entry, Symmetry symmetry, int width, int height);

// NULL or an empty text removes the comment.
void book_entry_set_comment(BookEntry *entry, const char *text);

// Keeps the comment that is there, and adds the text on a new line unless it is already part of it.
void book_entry_add_comment(BookEntry *entry, const char *text);

// The label on the point or else on a mirror image of it. Empty if there is none.
const char *book_entry_label(const BookEntry *entry, const BookPosition *position, Point point);

// Replaces those labels. An empty text removes them.
void book_entry_set_label(BookEntry *entry, const BookPosition *position, Point point, const char *text);

// Keeps a label that is there, as in "A/B".
void book_entry_add_mark(BookEntry *entry, Point point, MarkShape shape, const char *text);

// Lists the move last, unless it or a mirror image of it is listed.
void book_entry_add_move(BookEntry *entry, const BookPosition *position, Point move);

// Makes it the result of Sente's own search: a proof if the score is decisive, else an exact estimate.
void book_entry_set_search(BookEntry *entry, int score, int depth, Point move, const char *weights);

// The proof's score, else the backed-up one, else that of a search that is no mere bound. Else NO_SCORE: a
// claim does not count.
int book_entry_score(const BookEntry *entry);

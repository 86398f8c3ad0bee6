// The book is the whole state, so a run resumes, and transpositions meet, by themselves. A position is
// expanded once it has a backed-up score. One of its moves that is not stands for all that are unlisted, and
// when none such is left, the position is searched again without its listed moves.
#include "tools/book/expand/deepen.h"

#include "base/checksum.h"
#include "base/heap.h"
#include "book/analysis.h"
#include "book/children.h"
#include "player/multi_pv.h"
#include "study/wording.h"
#include "tools/cli/jobs.h"
#include "tools/statistics/key_table.h"

#include <stdlib.h>

enum {
    // The priority of a position with nothing to search below it. Lower ones go first.
    CLOSED = INT32_MAX / 2,
    POSITIONS_PER_SHARD = 8,
    SHOWN_PLIES = 8,
};

typedef struct {
    const ExpandSettings *settings;
    const Options *options;
    Player *const *players;
    const Board *root;
    Journal *journal; // its book's monitor guards the rest
    BookPosition start;
    int shard_ply;       // at which positions are dealt to the shards
    KeyTable priorities; // in `sum`
    KeyTable claims;     // `sum` is 1 while a thread searches the position
    KeyTable exhausted;  // positions whose unlisted moves all lose; `sum` is their best score
    int busy;
    Error error;
} Deepening;

static uint64_t key_of(const BookPosition *position) {
    BookKey key;
    book_key(position, &key);
    return checksum_add(CHECKSUM_START, key.bytes, (size_t)key.length);
}

static int find_sum(const KeyTable *table, uint64_t key, int otherwise) {
    const KeyEntry *entry = key_table_find(table, key);
    return entry ? entry->sum : otherwise;
}

// The listed moves that are legal and have a score.
static bool read_children(Book *book, BookPosition *position, BookChildren *children, Error *error) {
    book_children_free(children);
    bool ok = book_get(book, position, &children->entry, error);
    for (int i = 0; ok && i < children->entry.moves.count; i++) {
        BookChild child = {.move = children->entry.moves.points[i]};
        book_position_play(position, child.move);
        ok = book_get(book, position, &child.entry, error);
        book_position_undo(position, child.move);
        if (child.move != PASS && book_child_score(&child) != NO_SCORE &&
            !book_move_is_foul(position, child.move)) {
            children->list = heap_make_room(children->list, (size_t)children->count, sizeof *children->list);
            children->list[children->count++] = child;
        } else {
            book_entry_free(&child.entry);
        }
    }
    return ok;
}

static const BookChild *best_child(const BookChildren *children) {
    const BookChild *best = NULL;
    for (int i = 0; i < children->count; i++) {
        best = !best || book_child_score(&children->list[i]) > book_child_score(best) ? &children->list[i]
                                                                                      : best;
    }
    return best;
}

// What the book makes of one position.
typedef struct {
    int priority;
    Point move; // that leads to the next search; NO_POINT if that is here
} Choice;

static bool choose(Deepening *deepening, BookPosition *position, int ply, Choice *choice);

static bool owns(const Deepening *deepening, uint64_t key, int ply) {
    return ply != deepening->shard_ply ||
           shard_owns(deepening->settings->shard, (int64_t)(random_mix(key) >> 1));
}

// At the start of a run this reads the whole tree below.
static bool priority_of(Deepening *deepening, BookPosition *position, int ply, int *priority) {
    uint64_t key = key_of(position);
    Choice choice = {owns(deepening, key, ply) ? find_sum(&deepening->priorities, key, -1) : CLOSED,
                     NO_POINT};
    bool ok = choice.priority >= 0 || choose(deepening, position, ply, &choice);
    *priority = choice.priority;
    return ok;
}

// A loss is proven only when no unlisted move is left.
static bool back_up(Deepening *deepening, const BookPosition *position, BookChildren *children) {
    BookEntry *entry = &children->entry;
    const BookChild *best = best_child(children);
    const KeyEntry *rest = key_table_find(&deepening->exhausted, key_of(position));
    int score = max_int(best ? book_child_score(best) : NO_SCORE, rest ? rest->sum : NO_SCORE);
    if (entry->proof.outcome || !entry->has_backed_up || score == entry->backed_up || (!best && !rest) ||
        (score_is_loss(score) && !rest)) {
        return true;
    }
    if (score_is_decisive(score)) {
        book_entry_set_search(entry, score, 0, best ? best->move : NO_POINT, "");
    } else {
        entry->backed_up = score;
    }
    return book_put(deepening->journal->book, position, entry, &deepening->error);
}

// Brings the position's score and priority up to date with those of its moves.
static bool choose(Deepening *deepening, BookPosition *position, int ply, Choice *choice) {
    BookChildren *children = heap_allocate(1, sizeof *children);
    Book *book = deepening->journal->book;
    uint64_t key = key_of(position);
    bool ok = read_children(book, position, children, &deepening->error);
    bool is_open = children->entry.has_backed_up && !children->entry.proof.outcome;
    bool has_leaf = false;
    *choice = (Choice){CLOSED, NO_POINT};
    int *priorities = heap_allocate((size_t)children->count + 1, sizeof *priorities);
    for (int i = 0; ok && is_open && i < children->count; i++) {
        BookChild *child = &children->list[i];
        size_t known = deepening->priorities.size;
        book_position_play(position, child->move);
        ok = priority_of(deepening, position, ply + 1, &priorities[i]) &&
             (known == deepening->priorities.size ||
              book_get(book, position, &child->entry, &deepening->error));
        book_position_undo(position, child->move);
        has_leaf |= !child->entry.has_backed_up && !child->entry.proof.outcome;
    }
    ok = ok && back_up(deepening, position, children);
    if (ok && !children->entry.proof.outcome) {
        int best = children->count ? book_child_score(best_child(children)) : 0;
        for (int i = 0; is_open && i < children->count; i++) {
            int priority = priorities[i] + best - book_child_score(&children->list[i]) +
                           (int)deepening->settings->breadth;
            *choice = priority < choice->priority ? (Choice){priority, children->list[i].move} : *choice;
        }
        if (!has_leaf && !key_table_find(&deepening->exhausted, key) &&
            !find_sum(&deepening->claims, key, 0)) {
            *choice = (Choice){0, NO_POINT};
        }
    }
    key_table_count(&deepening->priorities, key)->sum = choice->priority;
    free(priorities);
    book_children_free(children);
    free(children);
    return ok;
}

// Takes the line back from its end, and updates each position on it.
static bool climb(Deepening *deepening, BookPosition position, const PointList *line) {
    Choice choice;
    bool ok = choose(deepening, &position, line->count, &choice);
    for (int ply = line->count - 1; ok && ply >= 0; ply--) {
        book_position_undo(&position, line->points[ply]);
        ok = choose(deepening, &position, ply, &choice);
    }
    return ok;
}

// One search.
typedef struct {
    bool claimed;
    PointList line;
    BookPosition position;
    PointSet listed;
    MultiPv lines;
} Task;

// A priority is out of date if its position has changed on another line, so a descent may have to start
// again.
static bool claim(Deepening *deepening, Task *task) {
    Choice choice;
    do {
        task->position = deepening->start;
        for (task->line.count = 0;; list_add(&task->line, choice.move)) {
            if (!choose(deepening, &task->position, task->line.count, &choice)) {
                return false;
            }
            if (choice.move == NO_POINT) {
                break;
            }
            book_position_play(&task->position, choice.move);
        }
        task->claimed = choice.priority < CLOSED;
        key_table_count(&deepening->claims, key_of(&task->position))->sum |= task->claimed;
        if (!climb(deepening, task->position, &task->line)) {
            return false;
        }
    } while (!task->claimed && task->line.count);

    BookChildren children = {0};
    bool ok = read_children(deepening->journal->book, &task->position, &children, &deepening->error);
    task->listed = (PointSet){0};
    for (int i = 0; children.entry.has_backed_up && i < children.count; i++) {
        set_add(&task->listed, children.list[i].move);
    }
    book_children_free(&children);
    return ok;
}

// For a position in which the side to move has no move to search.
static void end_game(Task *task, int score) {
    task->lines.count = 1;
    task->lines.lines[0] = (SearchResult){.move = NO_POINT, .score = score};
}

static void search(const Deepening *deepening, Player *player, Board *board, Task *task) {
    board_copy(board, deepening->root);
    for (int i = 0; i < task->line.count; i++) {
        Point move = task->line.points[i];
        // An imported book may go on past a five.
        if (board_wins(board, move, board->side)) {
            end_game(task, -SCORE_WIN);
            return;
        }
        board_play(board, move);
    }
    PointSet excluded = task->listed;
    symmetry_add_mirrors(board, &excluded);
    SearchHooks hooks = {
        .excluded = &excluded, .should_stop = journal_should_stop, .context = deepening->journal};
    multi_pv_search(player, board, &deepening->options->limits, (int)deepening->settings->lines, &hooks,
                    &task->lines);
    // Black has only fouls left. As in the search, that is a draw unless White has a four.
    if (!task->lines.count && set_next(&task->listed, NO_POINT) == NO_POINT &&
        board_count(board, opponent(board->side), THREAT_FIVE)) {
        end_game(task, 2 - SCORE_WIN);
    }
}

static bool add_child(Deepening *deepening, BookPosition position, BookEntry *parent,
                      const SearchResult *line, const char *weights) {
    book_entry_add_move(parent, &position, line->move);
    book_position_play(&position, line->move);
    BookEntry found = {0};
    int score = score_after_move(line->score);
    book_entry_set_search(&found, score, max_int(line->depth - 1, 0),
                          line->line_length > 1 ? line->line[1] : NO_POINT, weights);
    Book *book = deepening->journal->book;
    BookEntry child = {0};
    bool ok = book_get(book, &position, &child, &deepening->error);
    book_entry_merge(&child, &found, &position);
    // An imported bound may be deeper, and stay. Without a score, the move would be found over and over.
    if (book_entry_score(&child) == NO_SCORE) {
        child.has_backed_up = true;
        child.backed_up = score;
    }
    ok = ok && book_put(book, &position, &child, &deepening->error);
    book_entry_free(&child);
    return ok;
}

static bool store(Deepening *deepening, const Task *task) {
    Journal *journal = deepening->journal;
    const SearchResult *best = task->lines.count ? &task->lines.lines[0] : NULL;
    BookEntry entry = {0};
    bool ok = book_get(journal->book, &task->position, &entry, &deepening->error);
    bool is_first = !entry.has_backed_up;
    // The move of a deeper search must not be outvoted by this one.
    if (ok && is_first && best && entry.search.known && entry.search.bound == BOOK_EXACT &&
        entry.search.move > PASS && entry.search.depth > best->depth) {
        SearchResult deeper = {entry.search.move, entry.search.score, .depth = entry.search.depth};
        ok = add_child(deepening, task->position, &entry, &deeper, entry.search.weights);
    }
    for (int i = 0; ok && i < task->lines.count && best->move && !score_is_loss(task->lines.lines[i].score);
         i++) {
        ok = add_child(deepening, task->position, &entry, &task->lines.lines[i], journal->weights.text);
    }
    if (!best || score_is_loss(best->score)) {
        // With no move at all, the game is drawn.
        int score = best ? best->score : is_first ? 0 : NO_SCORE;
        key_table_count(&deepening->exhausted, key_of(&task->position))->sum = score;
    }
    if (is_first) {
        BookEntry found = {0};
        book_entry_set_search(&found, best ? best->score : 0, best ? best->depth : 0,
                              best ? best->move : NO_POINT, journal->weights.text);
        book_entry_merge(&entry, &found, &task->position);
        entry.has_backed_up = !entry.proof.outcome;
        entry.backed_up = found.search.score;
    }
    ok = ok && book_put(journal->book, &task->position, &entry, &deepening->error);
    book_entry_free(&entry);
    return ok;
}

static Point best_move(const BookChildren *children) {
    const BookEntry *entry = &children->entry;
    return entry->proof.outcome                      ? entry->proof.move
           : entry->has_backed_up && children->count ? best_child(children)->move
                                                     : entry->search.move;
}

bool deepen_best_line(Book *book, const Board *root, int *score, PointList *line, Error *error) {
    BookPosition position;
    BookChildren children = {0};
    book_position_from_board(&position, root);
    bool ok = read_children(book, &position, &children, error);
    *score = book_entry_score(&children.entry);
    line->count = 0;
    for (Point move; ok && (move = best_move(&children)) > PASS;) {
        list_add(line, move);
        book_position_play(&position, move);
        ok = read_children(book, &position, &children, error);
    }
    book_children_free(&children);
    return ok;
}

static bool report(Deepening *deepening) {
    Journal *journal = deepening->journal;
    Buffer detail = {0};
    int score = NO_SCORE;
    PointList line = {0};
    bool ok = !progress_due(&journal->progress) ||
              deepen_best_line(journal->book, deepening->root, &score, &line, &deepening->error);
    buffer_add(&detail, "saved");
    if (score != NO_SCORE) {
        buffer_print(&detail, "  %s  ", score_name(score).text);
        words_add_points(&detail, line.points, line.count, SHOWN_PLIES);
    }
    journal_report(journal, 1, detail.bytes);
    buffer_free(&detail);
    return ok;
}

static bool is_over(const Deepening *deepening) {
    int64_t max_positions = deepening->settings->positions;
    return (max_positions && deepening->journal->saved_positions + deepening->busy >= max_positions) ||
           journal_should_stop(deepening->journal);
}

// With all that the search changes, in one transaction.
static bool save(Deepening *deepening, const Task *task) {
    Book *book = deepening->journal->book;
    // To learn that the unlisted moves all lose adds nothing to the book.
    bool adds = set_next(&task->listed, NO_POINT) == NO_POINT ||
                (task->lines.count && !score_is_loss(task->lines.lines[0].score));
    return book_begin(book, &deepening->error) &&
           book_end(book, store(deepening, task) && climb(deepening, task->position, &task->line),
                    &deepening->error) &&
           (!adds || report(deepening));
}

static void work(void *context, int worker) {
    Deepening *deepening = context;
    Journal *journal = deepening->journal;
    Book *book = journal->book;
    Error *error = &deepening->error;
    Board *board =
        heap_require(board_create(deepening->root->rule, deepening->root->width, deepening->root->height));
    Task *task = heap_allocate(1, sizeof *task);
    bool ok = true;
    monitor_enter(journal->book_monitor);
    while (ok && !is_over(deepening)) {
        ok = book_begin(book, error) && book_end(book, claim(deepening, task), error);
        if (!ok || (!task->claimed && !deepening->busy)) {
            break;
        }
        if (!task->claimed) {
            monitor_wait(journal->book_monitor);
            continue;
        }
        deepening->busy++;
        monitor_leave(journal->book_monitor);
        search(deepening, deepening->players[worker], board, task);
        bool is_whole = !journal_should_stop(journal);
        monitor_enter(journal->book_monitor);
        deepening->busy--;
        key_table_count(&deepening->claims, key_of(&task->position))->sum = 0;
        ok = !is_whole || save(deepening, task);
        monitor_wake_all(journal->book_monitor);
    }
    if (!ok) {
        journal_fail(journal, error);
    }
    monitor_leave(journal->book_monitor);
    free(task);
    board_destroy(board);
}

// Deep enough that each shard gets some good lines. All of them search the few positions above.
static int choose_shard_ply(const ExpandSettings *settings) {
    int ply = 1;
    int64_t lines = settings->lines + 1;
    for (int64_t count = lines; count < (int64_t)POSITIONS_PER_SHARD * settings->shard.parts;
         count *= lines) {
        ply++;
    }
    return ply;
}

bool deepen_run(const ExpandSettings *settings, const Options *options, Player *const *players, int count,
                const Board *root, Journal *journal) {
    Deepening deepening = {settings, options, players, root, .journal = journal};
    deepening.shard_ply = choose_shard_ply(settings);
    book_position_from_board(&deepening.start, root);
    jobs_run(count, work, &deepening);
    bool is_done = !is_over(&deepening);
    // A search updates only its own line, and not the others that transpose to it.
    key_table_free(&deepening.priorities);
    Book *book = journal->book;
    Error *error = &deepening.error;
    if (!journal->failed && !(book_begin(book, error) &&
                              book_end(book, choose(&deepening, &deepening.start, 0, &(Choice){0}), error))) {
        journal_fail(journal, error);
    }
    key_table_free(&deepening.priorities);
    key_table_free(&deepening.claims);
    key_table_free(&deepening.exhausted);
    return is_done;
}

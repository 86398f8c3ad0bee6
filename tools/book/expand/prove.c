#include "tools/book/expand/prove.h"

#include "base/heap.h"
#include "book/children.h"
#include "engine/foul.h"
#include "engine/notation.h"
#include "player/multi_pv.h"
#include "record/proof/lemma_check.h"
#include "tools/book/expand/goals.h"
#include "tools/book/expand/load.h"
#include "tools/cli/jobs.h"

enum {
    SOLVER_TABLE_BYTES = 32 << 20,
    // For the first attempt at a position. Each of the next gets four times as many.
    VCT_NODES = 20000,
    MAX_VCT_DOUBLINGS = 4,
    // The search that chooses a move may take this many nodes for each solver call that the move will cost.
    NODES_PER_COST = 25,
    MAX_SEARCH_DOUBLINGS = 10,
    SHOWN_PLIES = 8,
};

typedef struct {
    const ExpandSettings *settings;
    const Options *options;
    Player *const *players;
    Journal *journal;
    LemmaIndex *index;
    Builder *builders[MAX_JOBS];
    int root_ply;

    Monitor *monitor; // guards the rest
    Goal *root;
    int64_t results;
    ProveResult result;
} Proving;

// One thread's work on the goal that it has claimed. The goals above it stay, and so do their moves.
typedef struct {
    Proving *proving;
    Builder *builder;
    Player *player;
    Goal *goal;
    int attempts;
    PointSet tried;
} Job;

static bool is_sharded(const Proving *proving) {
    return proving->settings->shard.parts > 1;
}

// A position after a pass is only a means to the proof, and stays out of the book.
static bool is_real(const Goal *goal) {
    return !goal || (goal->move != PASS && is_real(goal->parent));
}

static void record(const Job *job, const Goal *goal, int score, int depth, Point move) {
    if (is_real(goal)) {
        journal_add_result(job->proving->journal, job->builder->board, score, depth, move);
        monitor_enter(job->proving->monitor);
        job->proving->results++;
        monitor_leave(job->proving->monitor);
    }
}

// The board is at the attack's position, and the builder's zone is that of the win. The board is then spent.
static void settle(const Job *job, Goal *attack, Reference win) {
    Proving *proving = job->proving;
    Builder *builder = job->builder;
    Point move = reference_move(win, &builder->proof_board);
    record(job, attack, SCORE_WIN - builder->zone.plies, 0,
           board_is_empty(builder->board, move) ? move : NO_POINT);
    PointSet cover = {0};
    if (attack->parent) {
        builder_undo(builder);
        cover = relevance_cover(&builder->zone, &builder->proof_board, attack->move);
    }
    monitor_enter(proving->monitor);
    goal_prove(attack, win, &cover);
    if (!attack->parent && proving->result.outcome == PROVE_STOPPED) {
        proving->result = (ProveResult){PROVE_PROVEN, builder->zone.plies, {0}};
        proof_board_write(&builder->proof_board, &proving->result.theorem);
        buffer_add_char(&proving->result.theorem, ' ');
        reference_write(win, &proving->result.theorem);
    }
    monitor_leave(proving->monitor);
}

// Plays the moves to the goal. False if a lemma, perhaps a new one, has settled a goal on the way.
static bool walk_to(const Job *job, Goal *goal) {
    if (goal->parent) {
        if (!walk_to(job, goal->parent)) {
            return false;
        }
        builder_play(job->builder, goal->move);
    }
    Reference win;
    if (goal->attacker_moves && builder_find_lemma(job->builder, &win)) {
        settle(job, goal, win);
        return false;
    }
    return true;
}

// Deals the defences to the shards, mirror images together. All of them need the pass.
static void keep_own_defences(Goal *goal, Board *board, Shard shard) {
    PointSet dealt = {0};
    for (int i = 1, item = 0; i < goal->defence_count; i++) {
        Point move = goal->defences[i].move;
        if (!set_contains(&dealt, move)) {
            PointSet images = {0};
            set_add(&images, move);
            symmetry_add_mirrors(board, &images);
            set_unite(&dealt, &images);
            if (!shard_owns(shard, item++)) {
                set_subtract(&goal->open, &images);
            }
        }
    }
}

static Goal *create_defence(const Proving *proving, Player *player, Board *board, int score) {
    Policy policy;
    player_policy(player, board, &policy);
    Goal *goal = goal_create_defence(board, &policy, score);
    if (is_sharded(proving) && board->ply - proving->root_ply < 2) {
        keep_own_defences(goal, board, proving->settings->shard);
    }
    return goal;
}

// What an earlier run, or the user's own analysis, has chosen: best of all, a move that is known to win.
static bool recall_move(const Job *job, SearchResult *result) {
    Journal *journal = job->proving->journal;
    const Board *board = job->builder->board;
    BookPosition position;
    BookChildren known = {0};
    Error error;
    book_position_from_board(&position, board);
    monitor_enter(journal->book_monitor);
    if (!book_children(journal->book, &position, &known, &error)) {
        journal_fail(journal, &error);
    }
    monitor_leave(journal->book_monitor);
    const BookEntry *entry = &known.entry;
    bool is_won = entry->proof.outcome == BOOK_WIN;
    result->move = is_won ? entry->proof.move : entry->search.known ? entry->search.move : NO_POINT;
    result->score = is_won ? book_entry_score(entry) : entry->search.score;
    for (int i = 0; i < known.count && !is_won; i++) {
        int score = book_child_score(&known.list[i]);
        bool is_backed_up = entry->has_backed_up && score == entry->backed_up && !score_is_win(result->score);
        if (is_backed_up || (score_is_win(score) && score > result->score)) {
            result->move = known.list[i].move;
            result->score = score;
        }
    }
    book_children_free(&known);
    return result->move > PASS && board_is_legal(board, result->move);
}

// The dearer the proof looks, the more it pays to choose well. The move is NO_POINT if there is none.
static SearchResult search_move(const Job *job) {
    const Board *board = job->builder->board;
    PointSet excluded = job->tried;
    symmetry_add_mirrors(board, &excluded);
    SearchHooks hooks = {
        .excluded = &excluded, .should_stop = journal_should_stop, .context = job->proving->journal};
    SearchLimits limits = job->proving->options->limits;
    MultiPv lines;
    for (int doublings = 0;; doublings += 2, limits.max_node *= 4) {
        multi_pv_search(job->player, board, &limits, 1, &hooks, &lines);
        if (!lines.count || !limits.max_node || doublings == MAX_SEARCH_DOUBLINGS ||
            score_is_decisive(lines.lines[0].score) ||
            goal_cost_of_score(lines.lines[0].score) * NODES_PER_COST < 4.0 * (double)limits.max_node) {
            return lines.count ? lines.lines[0] : (SearchResult){.move = NO_POINT};
        }
    }
}

static void add_move(const Job *job) {
    Proving *proving = job->proving;
    Goal *goal = job->goal;
    SearchResult choice;
    if (job->attempts || !recall_move(job, &choice)) {
        choice = search_move(job);
        if (journal_should_stop(proving->journal)) {
            return;
        }
        if (!job->attempts && choice.move != NO_POINT) {
            record(job, goal, choice.score, choice.depth, choice.move);
        }
    }
    Goal *defence = NULL;
    if (choice.move != NO_POINT && !score_is_loss(choice.score)) {
        builder_play(job->builder, choice.move);
        defence = create_defence(proving, job->player, job->builder->board, choice.score);
    }
    monitor_enter(proving->monitor);
    if (defence) {
        goal_add_move(goal, choice.move, defence);
    }
    // Shards must agree on the first move.
    if (!defence || (is_sharded(proving) && !goal->parent)) {
        goal_run_out_of_moves(goal);
    }
    monitor_leave(proving->monitor);
}

static void attempt(const Job *job) {
    Reference win;
    if (builder_prove_vct(job->builder, VCT_NODES << min_int(2 * job->attempts, MAX_VCT_DOUBLINGS), &win)) {
        settle(job, job->goal, win);
    } else if (!journal_should_stop(job->proving->journal)) {
        add_move(job);
    }
}

// No refutation is added once nothing is open, so they can be read without the lock.
static void conclude(const Job *job) {
    Proving *proving = job->proving;
    Builder *builder = job->builder;
    Goal *goal = job->goal;
    ProveResult result = {.outcome = PROVE_STOPPED};
    if (is_sharded(proving) && builder->board->ply - proving->root_ply < 2) {
        result.outcome = PROVE_SHARD_PROVEN;
    } else if (!builder_conclude_defence(builder, goal->refutations, goal->refutation_count)) {
        Error error;
        error_set(&error, "the lemmas for a position do not add up to a proof; please report this fault");
        journal_fail(proving->journal, &error);
    } else if (goal->parent) {
        record(job, goal, builder->zone.plies - SCORE_WIN, 0, NO_POINT);
        settle(job, goal->parent, builder_conclude_attack(builder));
    } else {
        record(job, goal, builder->zone.plies - SCORE_WIN, 0, NO_POINT);
        result = (ProveResult){PROVE_PROVEN, builder->zone.plies, {0}};
        proof_board_write(&builder->proof_board, &result.theorem);
        buffer_print(&result.theorem, " %s", builder->text.bytes);
    }
    if (result.outcome != PROVE_STOPPED) {
        monitor_enter(proving->monitor);
        proving->result = result;
        monitor_leave(proving->monitor);
    }
}

// The line that is being worked on, with the defences left at each turn.
static void describe(const Proving *proving, Buffer *text) {
    buffer_print(text, "saved  %.0f lemmas ", (double)lemma_index_count(proving->index));
    const Goal *goal = proving->root;
    for (int ply = 0; goal && ply < SHOWN_PLIES; ply++, goal = goal_main_child(goal)) {
        if (goal->parent) {
            buffer_print(text, " %s", point_name(goal->move).text);
        }
        int open = 0;
        for (Point move = PASS; (move = set_next(&goal->open, move));) {
            open++;
        }
        if (open) {
            buffer_print(text, " (%d left)", open);
        }
    }
}

static void save(Proving *proving) {
    Buffer detail = {0};
    monitor_enter(proving->monitor);
    describe(proving, &detail);
    monitor_leave(proving->monitor);
    journal_save(proving->journal, detail.bytes);
    buffer_free(&detail);
}

static bool is_out_of_memory(const Proving *proving) {
    return lemma_index_bytes(proving->index) >> 20 >= proving->settings->megabytes;
}

static bool is_over(const Proving *proving) {
    int64_t max_positions = proving->settings->positions;
    return proving->result.outcome != PROVE_STOPPED || proving->root->state != GOAL_OPEN ||
           (max_positions && proving->results >= max_positions) || is_out_of_memory(proving) ||
           journal_should_stop(proving->journal);
}

static void work(void *context, int worker) {
    Proving *proving = context;
    Job job = {.proving = proving, .builder = proving->builders[worker], .player = proving->players[worker]};
    monitor_enter(proving->monitor);
    while (!is_over(proving)) {
        job.goal = goal_claim(proving->root);
        if (!job.goal) {
            monitor_wait(proving->monitor);
            continue;
        }
        job.attempts = job.goal->attempts;
        job.tried = job.goal->tried;
        monitor_leave(proving->monitor);
        if (walk_to(&job, job.goal)) {
            (job.goal->attacker_moves ? attempt : conclude)(&job);
        }
        while (job.builder->board->ply > proving->root_ply) {
            builder_undo(job.builder);
        }
        if (journal_is_due(proving->journal)) {
            save(proving);
        }
        monitor_enter(proving->monitor);
        goal_release(job.goal);
        monitor_wake_all(proving->monitor);
    }
    monitor_leave(proving->monitor);
}

ProveResult prove_run(const ExpandSettings *settings, const Options *options, Player *const *players,
                      int count, Board *root, Journal *journal) {
    ProofBoard empty;
    proof_board_start(&empty, root->rule, root->width, root->height, journal->kind.winner);
    Proving proving = {settings,
                       options,
                       players,
                       journal,
                       lemma_index_create(&empty),
                       .root_ply = root->ply,
                       .monitor = heap_require(monitor_create()),
                       .result.outcome = PROVE_STOPPED};
    for (int i = 0; i < count; i++) {
        proving.builders[i] =
            heap_require(builder_create(root, empty.attacker, SOLVER_TABLE_BYTES, proving.index, journal));
    }
    lemmas_load(proving.index, &empty, settings->megabytes, journal);
    proving.root =
        root->side == empty.attacker ? goal_create_attack() : create_defence(&proving, players[0], root, 0);
    jobs_run(count, work, &proving);
    save(&proving);
    if (proving.root->state == GOAL_FAILED) {
        proving.result.outcome = PROVE_FAILED;
    } else if (proving.result.outcome == PROVE_STOPPED && is_out_of_memory(&proving)) {
        Error error;
        error_set(&error, "the lemmas fill %.0f MB; all are saved, so go on with a greater --memory",
                  (double)settings->megabytes);
        journal_fail(journal, &error);
    }
    for (int i = 0; i < count; i++) {
        builder_destroy(proving.builders[i]);
    }
    goal_destroy(proving.root);
    lemma_index_destroy(proving.index);
    monitor_destroy(proving.monitor);
    return proving.result;
}

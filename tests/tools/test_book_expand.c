// `sente book expand`, as a user runs it.
#include "base/file.h"
#include "book/lemmas.h"
#include "book/store.h"
#include "record/proof/lemma_check.h"
#include "tests/support/positions.h"
#include "tests/support/suite.h"
#include "tests/support/workbench.h"
#include "tools/book/expand/lemma_index.h"
#include "tools/cli/system.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define EXPAND "sente book expand --option evaluation=classic --option max_memory=30000000 "
// Black's triangle wins, but White has no four or three to answer.
#define TRIANGLE "h8 a1 i8 o1 h9"

enum { KILLS = 4 };

static const LemmaKind FREESTYLE_BLACK = {{RULE_FREESTYLE, 15, 15}, BLACK};

static Book *open_book(const char *path) {
    Error error;
    Book *book = book_open(path, BOOK_READ, &error);
    ck_assert_msg(book, "%s", error.text);
    return book;
}

static BookPosition position_after(const char *moves) {
    Board *board = board_create(RULE_FREESTYLE, 15, 15);
    list_position(board, RULE_FREESTYLE, 15, moves);
    BookPosition position;
    book_position_from_board(&position, board);
    board_destroy(board);
    return position;
}

static const char *last_line(const char *text) {
    const char *line = text;
    for (const char *end = strchr(text, '\n'); end && strchr(end + 1, '\n'); end = strchr(end + 1, '\n')) {
        line = end + 1;
    }
    return line;
}

START_TEST(quiet_positions_are_proven_under_every_rule) {
    static const char *const cases[][2] = {
        {"--rule freestyle h8 a1 i8 o1",
         "Black wins under the freestyle rule on 15 x 15 from [h8 i8] [a1 o1], Black to move"},
        {"--rule standard --size 16x13 h8 a1 i8 o1 h9", "Black wins under the standard rule on 16 x 13"},
        {"--rule renju " TRIANGLE,
         "Black wins under the renju rule on 15 x 15 from [h8 i8 h9] [a1 o1], White to move"},
        {"--rule renju a1 h8 o1 i8 a15 h9", "White wins under the renju rule"},
        {"--rule caro " TRIANGLE " a15 j10", "Black wins under the caro rule"},
        {"--rule caro-overline " TRIANGLE " a15 j10", "Black wins under the caro-overline rule"},
    };
    workbench_enter();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Run run = workbench_run(EXPAND "my.book --jobs 3 --proof my.proof --force %s", cases[i][0]);
        ck_assert_msg(run.status == 0 && starts_with(run.out, "proven: "), "%s%s", run.out, run.errors);
        assert_contains(succeed("sente verify my.proof"), cases[i][1]);
    }
}
END_TEST

START_TEST(a_proof_is_in_the_book_and_is_not_found_twice) {
    workbench_enter();
    Run stopped = workbench_run(EXPAND "my.book --jobs 1 --positions 3 --proof my.proof " TRIANGLE);
    ck_assert_int_eq(stopped.status, 3);
    ck_assert(starts_with(stopped.out, "stopped: ") && !file_exists("my.proof"));
    succeed(EXPAND "my.book --prove " TRIANGLE);
    // A mirror image.
    const Json *again =
        workbench_parse(last_line(succeed(EXPAND "my.book --json --proof my.proof h8 o1 g8 a1 h9")));
    ck_assert_str_eq(json_at(again, "result"), "proven");
    ck_assert_str_eq(json_at(again, "lemmas"), "0");
    const Json *verdict = workbench_parse(succeed("sente verify --json - <my.proof"));
    ck_assert_str_eq(json_at(verdict, "stones"), "[g8 h8 h9] [a1 o1]");
    ck_assert_str_eq(json_at(verdict, "plies"), json_at(again, "plies"));
    assert_contains(succeed("sente book show my.book " TRIANGLE), "loss in");
}
END_TEST

START_TEST(a_lost_attack_and_a_full_board_end_the_run) {
    workbench_enter();
    Run lost = workbench_run(EXPAND "my.book --prove --winner white h8 a1 i8 o1 j8 a15 k8");
    ck_assert_int_eq(lost.status, 1);
    ck_assert(starts_with(lost.out, "failed: "));
    const char *drawn =
        "--size 5 --nodes 100 --black a1,b1,e1,c2,d2,a3,b3,e3,c4,d4,a5 --white c1,d1,a2,b2,e2,c3,d3,a4,b4,e4,c5";
    ck_assert_int_eq(workbench_run(EXPAND "small.book --prove %s", drawn).status, 1);
    assert_contains(workbench_run(EXPAND "small.book %s", drawn).out, "done: 50% for Black");
    assert_contains(succeed(EXPAND "won.book --nodes 2000 h8 a1 i8 o1 j8 a15"), "done: win in 3 for Black");
}
END_TEST

// Where the branch that starts at `start` ends.
static size_t end_of_branch(const char *text, size_t start) {
    for (int depth = 0;; start++) {
        depth += (text[start] == '(') - (text[start] == ')');
        if (depth < 0 || (depth == 0 && text[start] == ',')) {
            return start;
        }
    }
}

// Returns how many branches the step has.
static int assert_every_branch_is_needed(LemmaChecker *checker, const char *text) {
    int branches = 0;
    for (size_t start = 1; text[start]; start++) {
        if (text[start - 1] == '(' || text[start - 1] == ',') {
            Buffer cut = {0};
            Lemma lemma;
            buffer_print(&cut, "%.*s%s", (int)start, text, text + end_of_branch(text, start));
            if (lemma_check(checker, cut.bytes, &lemma) != STEP_HAS_HOLE ||
                !starts_with(checker->cause.text, "no branch")) {
                ck_abort_msg("no hole in %s", cut.bytes);
            }
            buffer_free(&cut);
            branches++;
        }
    }
    return branches;
}

START_TEST(a_proof_without_any_one_branch_has_a_hole) {
    workbench_enter();
    for (int renju = 0; renju < 2; renju++) {
        Rule rule = renju ? RULE_RENJU : RULE_FREESTYLE;
        workbench_run(EXPAND "my.book --jobs 1 --rule %s --proof my.proof --force " TRIANGLE,
                      rule_name(rule));
        ProofBoard empty;
        proof_board_start(&empty, rule, 15, 15, BLACK);
        LemmaIndex *index = lemma_index_create(&empty);
        LemmaChecker checker;
        lemma_checker_start(&checker, &empty, lemma_index_recall, index);
        int branches = 0;
        const char *step = workbench_read("my.proof");
        for (uint64_t number = 1; (step = strchr(step, '[')); number++, step = strchr(step, '\n')) {
            char *text = strndup(step, strcspn(step, "\n"));
            branches += assert_every_branch_is_needed(&checker, text);
            Lemma lemma;
            ck_assert_int_eq(lemma_check(&checker, text, &lemma), STEP_HOLDS);
            lemma_index_add(index, &lemma, number);
            free(text);
        }
        ck_assert_int_gt(branches, 200);
        lemma_checker_free(&checker);
        lemma_index_destroy(index);
    }
}
END_TEST

START_TEST(bad_input_is_refused_with_its_cause) {
    workbench_enter();
    workbench_write("my.proof", "");
    assert_refused("sente book expand", "name the book");
    assert_refused("sente book expand my.book --proof my.proof h8", "my.proof exists");
    assert_refused("sente book expand my.book --proof my.book --force h8", "both the book and the proof");
    assert_refused("sente book expand my.book --positions 1 --option level=1 h8",
                   "only searches with level=10");
    assert_refused("sente book expand my.book --positions 1 --prove --option strategy=random h8",
                   "strategy=alphabeta");
    assert_refused("sente book expand h8 h9", "h8 is a move");
    assert_refused("sente book expand my.book --proof part.proof --shard 1/2 h8", "merge the shards");
    assert_refused("sente book expand my.book --winner black h8", "needs --prove");
    assert_refused("sente book expand my.book h8 a1 i8 a3 j8 a5 k8 a7 l8", "the game is over");
    ck_assert(!file_exists("my.book") && !file_exists("h8"));
}
END_TEST

START_TEST(a_false_lemma_in_a_book_is_not_used) {
    workbench_enter();
    Error error;
    int64_t added = 0;
    Book *book = book_open("my.book", BOOK_WRITE, &error);
    ck_assert(book_add_lemma(book, FREESTYLE_BLACK, "[h8 i8] [a1 o1] j8 (pass k8)", &added, &error));
    book_close(book);
    Run run = workbench_run(EXPAND "my.book --proof my.proof h8 a1 i8 o1");
    assert_contains(run.errors, "1 of the book's lemmas fail their check");
    succeed("sente verify my.proof");
}
END_TEST

START_TEST(a_damaged_lemma_is_replaced_before_it_gets_into_a_proof) {
    workbench_enter();
    succeed(EXPAND "my.book --jobs 1 --prove h8 a1 i8 o1 j8 a15");
    Book *book = book_open("my.book", BOOK_WRITE, &(Error){""});
    ck_assert(!sqlite3_exec(book->database, "UPDATE lemmas SET text = rtrim(text, ')')", NULL, NULL, NULL));
    book_close(book);
    assert_contains(workbench_run(EXPAND "my.book --jobs 1 --proof my.proof h8 a1 i8 o1 j8 a15").errors,
                    "fail their check");
    succeed("sente verify my.proof");
}
END_TEST

typedef struct {
    int64_t expanded, lemmas;
    int64_t searches; // of one line: each lists a move, or finds its position lost
} Census;

static bool count_position(void *context, const BookPosition *position, const BookEntry *entry,
                           Error *error) {
    Census *census = context;
    census->expanded += entry->has_backed_up;
    census->searches += entry->moves.count ? entry->moves.count : entry->search.known && entry->proof.outcome;
    (void)position;
    (void)error;
    return true;
}

static bool count_lemma(void *context, uint64_t name, const char *text) {
    ((Census *)context)->lemmas += name == book_lemma_name(FREESTYLE_BLACK, text);
    return true;
}

static Census take_census(const char *path) {
    Error error;
    Census census = {0};
    Book *book = open_book(path);
    ck_assert(book_scan(book, NULL, count_position, &census, &error));
    ck_assert(book_scan_lemmas(book, FREESTYLE_BLACK, count_lemma, &census, &error));
    book_close(book);
    return census;
}

// Returns the position's score.
static int assert_backed_up(Book *book, BookPosition position) {
    Error error;
    BookEntry entry = {0};
    ck_assert(book_get(book, &position, &entry, &error));
    int score = book_entry_score(&entry);
    if (entry.has_backed_up && !score_is_decisive(score)) {
        int best = NO_SCORE;
        for (int i = 0; i < entry.moves.count; i++) {
            book_position_play(&position, entry.moves.points[i]);
            best = max_int(best, -assert_backed_up(book, position));
            book_position_undo(&position, entry.moves.points[i]);
        }
        ck_assert_int_eq(score, best);
    }
    book_entry_free(&entry);
    return score;
}

#define BALANCED "a1 o15 b3"

START_TEST(expansion_resumes_and_backs_its_scores_up) {
    workbench_enter();
    assert_contains(succeed(EXPAND "my.book --nodes 500 --jobs 3 --positions 25 " BALANCED),
                    "Saved 25 positions");
    int64_t before = take_census("my.book").expanded;
    const Json *summary = workbench_parse(
        last_line(succeed(EXPAND "my.book --nodes 500 --jobs 2 --positions 25 --json " BALANCED)));
    ck_assert_int_gt(take_census("my.book").expanded, before);
    Book *book = open_book("my.book");
    ck_assert_int_eq(assert_backed_up(book, position_after(BALANCED)),
                     strtol(json_at(summary, "score"), NULL, 10));
    book_close(book);
}
END_TEST

START_TEST(the_best_line_goes_first) {
    workbench_enter();
    succeed(EXPAND "my.book --nodes 500 --positions 1 " BALANCED);
    Buffer best_line = {0};
    buffer_print(&best_line, BALANCED " %s",
                 json_at(workbench_parse(succeed("sente book show my.book --json " BALANCED)), "best"));
    succeed(EXPAND "my.book --nodes 500 --positions 1 " BALANCED);
    Book *book = open_book("my.book");
    BookPosition position = position_after(best_line.bytes);
    BookEntry entry = {0};
    ck_assert(book_get(book, &position, &entry, &(Error){""}) && entry.has_backed_up);
    book_entry_free(&entry);
    book_close(book);
    buffer_free(&best_line);
}
END_TEST

static void import_search(const char *moves, BookSearch search, Point next) {
    Error error;
    Book *book = book_open("my.book", BOOK_WRITE, &error);
    BookPosition position = position_after(moves);
    BookEntry entry = {.search = search};
    if (next != NO_POINT) {
        book_entry_add_move(&entry, &position, next);
    }
    ck_assert(book_add(book, &position, &entry, &error));
    book_close(book);
}

START_TEST(imported_bounds_and_moves_past_a_five_do_no_harm) {
    workbench_enter();
    // White must block, and the position after that has only a bound.
    import_search("h8 g8 i8 a1 j8 a15 k8 l8",
                  (BookSearch){true, 100, 50, BOOK_LOWER, NO_POINT, BOOK_IMPORTED}, NO_POINT);
    assert_contains(succeed(EXPAND "my.book --nodes 300 --jobs 1 --positions 3 h8 g8 i8 a1 j8 a15 k8"),
                    "by l8 ");

    // A score for Black's five that takes it for a quiet move.
    const char *four = "h8 a1 i8 a2 j8 a3 k8 a4";
    Error error;
    BookPosition position = position_after(four);
    Book *book = book_open("my.book", BOOK_WRITE, &error);
    ck_assert(book_put(book, &position, &(BookEntry){.has_backed_up = true}, &error));
    book_close(book);
    import_search(four, (BookSearch){0}, point_named("l8"));
    import_search("h8 a1 i8 a2 j8 a3 k8 a4 l8", (BookSearch){true, 0, 1, BOOK_EXACT, NO_POINT, BOOK_IMPORTED},
                  NO_POINT);
    assert_contains(workbench_run(EXPAND "my.book --nodes 300 --jobs 1 %s", four).out,
                    "done: win in 1 for Black, by l8\n");
}
END_TEST

// Black's g8 would be a double three, but the position after it is legal if g8 is played earlier.
START_TEST(a_listed_foul_neither_gets_a_result_nor_gives_one) {
    workbench_enter();
    static const int scores[] = {4 - SCORE_WIN, -5000};
    for (size_t i = 0; i < sizeof scores / sizeof *scores; i++) {
        Error error;
        Book *book = book_open(i ? "1.book" : "0.book", BOOK_WRITE, &error);
        BookPosition position = position_after("h8 a1 i8 a15 g9 o1 g10 o15");
        position.rule = RULE_RENJU;
        BookEntry entry = {.has_backed_up = true};
        book_entry_add_move(&entry, &position, point_named("g8"));
        ck_assert(book_put(book, &position, &entry, &error));
        book_position_play(&position, point_named("g8"));
        entry = (BookEntry){0};
        book_entry_set_search(&entry, scores[i], 1, NO_POINT, "");
        ck_assert(book_put(book, &position, &entry, &error));

        Run merged = workbench_run("rm -f all.book && sente book merge all.book %d.book >/dev/null && "
                                   "sente book show all.book --json h8 a1 i8 a15 g9 o1 g10 o15",
                                   (int)i);
        ck_assert_str_eq(json_at(workbench_parse(merged.out), "score"), "0");
        Run run = workbench_run(
            EXPAND "%d.book --nodes 300 --jobs 1 --positions 2 h8 a1 i8 a15 g9 o1 g10 o15", (int)i);
        assert_contains(run.out, "for Black, by ");
        ck_assert_int_eq(count_occurrences(run.out, "by g8"), 0);
        ck_assert(book_get(book, &position, &entry, &error));
        ck_assert_int_eq(book_entry_score(&entry), scores[i]);
        book_entry_free(&entry);
        book_close(book);
    }
}
END_TEST

// The last point, d1, would make an overline.
START_TEST(black_with_only_fouls_left_loses_only_to_a_four) {
    workbench_enter();
#define ONLY_FOULS                                                                                           \
    " --rule renju --size 6 --side black --nodes 100 --black a1,b1,c1,e1,f1,c2,a3,b3,e3,f3,c4,a5,b5,e5,f5,c6,d6"
#define WHITE_STONES " --white a2,b2,e2,f2,c3,d3,a4,b4,e4,f4,c5,d5,a6,b6,e6,f6"
    assert_contains(succeed(EXPAND "drawn.book" ONLY_FOULS ",d2,d4" WHITE_STONES), "done: 50% for Black");
    assert_contains(succeed(EXPAND "lost.book" ONLY_FOULS WHITE_STONES ",d2,d4"),
                    "done: loss in 2 for Black");
}
END_TEST

START_TEST(the_slurm_script_splits_the_work_and_merging_joins_it) {
    char *script = realpath("manager-configs/sente-match/slurm-array.sh", NULL);
    workbench_enter();
    int64_t lemmas[2];
    for (int task = 1; task <= 2; task++) {
        const char *slurm =
            "SLURM_ARRAY_TASK_MIN=1 SLURM_ARRAY_TASK_MAX=2 SLURM_ARRAY_TASK_COUNT=2 SLURM_ARRAY_TASK_ID";
        Run run = workbench_run("%s=%d %s --expand parts --option evaluation=classic --prove " TRIANGLE,
                                slurm, task, script);
        ck_assert_msg(run.status == 0 && starts_with(run.out, "shard: "), "%s%s", run.out, run.errors);
        lemmas[task - 1] = take_census(task == 1 ? "parts/part-1.book" : "parts/part-2.book").lemmas;
        // Enough positions to get below those that all shards search.
        run = workbench_run(
            "%s=%d %s --expand wide --option evaluation=classic --nodes 300 --positions 100 " BALANCED, slurm,
            task, script);
        ck_assert_int_eq(run.status, 0);
    }
    free(script);
    succeed("sente book merge my.book parts/*.book && sente book merge wide.book wide/*.book");
    ck_assert_int_gt(take_census("my.book").lemmas, lemmas[lemmas[0] < lemmas[1]]);
    assert_contains(succeed(EXPAND "my.book --proof my.proof " TRIANGLE), "and 0 lemmas");
    succeed("sente verify my.proof");
    ck_assert_int_gt(take_census("wide.book").expanded, take_census("wide/part-1.book").expanded);
}
END_TEST

static int64_t reported(const char *out, const char *member) {
    return *out ? strtoll(json_at(workbench_parse(last_line(out)), member), NULL, 10) : 0;
}

// Returns the member of the last report before the kill, which is never 0.
static int64_t kill_run(const char *command, int round, const char *member) {
    file_remove(".out");
    pid_t id = workbench_start(command);
    for (int lines = 1; !reported(workbench_read(".out"), member); lines++) {
        workbench_await_lines(".out", lines);
    }
    system_sleep_ms(7 * round);
    kill(id, SIGKILL);
    Run run = workbench_finish(id);
    ck_assert_int_eq(run.status, 128 + SIGKILL);
    return reported(run.out, member);
}

START_TEST(a_kill_loses_nothing_that_was_reported) {
    workbench_enter();
    Census before = {0};
    for (int round = 0; round < KILLS; round++) {
        int64_t searches =
            kill_run(EXPAND "my.book --json --jobs 2 --nodes 300 --lines 1 " BALANCED, round, "positions");
        int64_t lemmas =
            kill_run(EXPAND "my.book --json --jobs 2 --prove --winner black h8 a1", round, "lemmas");
        Census after = take_census("my.book");
        ck_assert_int_ge(after.searches, before.searches + searches);
        ck_assert_int_ge(after.lemmas, before.lemmas + lemmas);
        before = after;
    }
}
END_TEST

Suite *test_suite(void) {
    return suite_of("book expand",
                    (const TTest *[]){
                        quiet_positions_are_proven_under_every_rule,
                        a_proof_is_in_the_book_and_is_not_found_twice,
                        a_lost_attack_and_a_full_board_end_the_run, a_proof_without_any_one_branch_has_a_hole,
                        bad_input_is_refused_with_its_cause, a_false_lemma_in_a_book_is_not_used,
                        a_damaged_lemma_is_replaced_before_it_gets_into_a_proof,
                        expansion_resumes_and_backs_its_scores_up, the_best_line_goes_first,
                        imported_bounds_and_moves_past_a_five_do_no_harm,
                        a_listed_foul_neither_gets_a_result_nor_gives_one,
                        black_with_only_fouls_left_loses_only_to_a_four,
                        the_slurm_script_splits_the_work_and_merging_joins_it,
                        a_kill_loses_nothing_that_was_reported, NULL});
}

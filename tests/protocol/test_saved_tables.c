// Saved tables under another evaluation, from the first release, and when the disk is full.
#include "base/checksum.h"
#include "base/file.h"
#include "base/random.h"
#include "protocol/table_file.h"
#include "tests/protocol/conversation.h"

enum { QUIET = 1 << 20, WON = 2 << 20, VERSION_2_HEADER = 56 };

static TranspositionTable new_table(void) {
    TranspositionTable table = {0};
    ck_assert(tt_prepare(&table, 1 << 16, 1));
    return table;
}

static void save_two_entries(void) {
    TranspositionTable table = new_table();
    uint64_t count = 0;
    Error error;
    tt_store(&table, QUIET, 0, (TtEntry){point_at(1, 1), 77, 55, 3, 64, BOUND_EXACT});
    tt_store(&table, WON, 0, (TtEntry){point_at(2, 2), SCORE_WIN - 5, 55, 3, 64, BOUND_LOWER});
    ck_assert(table_file_save(&table, 1, "table", &count, &error));
    tt_free(&table);
}

static void check_loaded(uint64_t identity, bool expected_foreign) {
    TranspositionTable table = new_table();
    uint64_t count = 0;
    bool foreign = false;
    Error error;
    TtEntry quiet;
    TtEntry won;
    ck_assert_msg(table_file_load(&table, identity, "table", &count, &foreign, &error), "%s", error.text);
    ck_assert(foreign == expected_foreign && tt_probe(&table, QUIET, 0, &quiet) &&
              tt_probe(&table, WON, 0, &won));
    ck_assert(quiet.move == point_at(1, 1) && won.move == point_at(2, 2));
    ck_assert(won.score == SCORE_WIN - 5 && won.bound == BOUND_LOWER);
    ck_assert_int_eq(quiet.bound, foreign ? BOUND_NONE : BOUND_EXACT);
    ck_assert_int_eq(quiet.score, foreign ? 0 : 77);
    ck_assert(quiet.evaluation == won.evaluation && won.evaluation == (foreign ? NO_EVALUATION : 55));
    tt_free(&table);
}

START_TEST(another_evaluation_gets_moves_and_proofs_but_no_score) {
    workbench_enter();
    save_two_entries();
    check_loaded(1, false);
    check_loaded(2, true);
    converse("START 15\nTURN 7,7\nYXHASHDUMP\nreal\n");
    ck_assert_int_eq(count_occurrences(converse("START 15\nYXHASHLOAD\nreal\n"), "another evaluation"), 0);
    assert_contains(converse("START 15\nINFO evaluation classic\nYXHASHLOAD\nreal\nTURN 7,7\n"),
                    "another evaluation");
}
END_TEST

START_TEST(version_2_which_names_no_evaluation_still_loads) {
    workbench_enter();
    save_two_entries();
    Buffer now = {0};
    Buffer old = {0};
    Error error;
    ck_assert(file_read("table", 1 << 10, &now, &error));
    buffer_add_bytes(&old, now.bytes, VERSION_2_HEADER);
    buffer_add_bytes(&old, now.bytes + VERSION_2_HEADER + 8, now.length - VERSION_2_HEADER - 8);
    old.bytes[8] = 2;
    uint64_t sum = checksum_add(CHECKSUM_START, old.bytes + VERSION_2_HEADER, old.length - VERSION_2_HEADER);
    sum = checksum_add(sum, old.bytes, VERSION_2_HEADER - sizeof sum);
    memcpy(old.bytes + VERSION_2_HEADER - sizeof sum, &sum, sizeof sum);
    ck_assert(file_write("table", &old, &error));
    check_loaded(1, true);
    buffer_free(&now);
    buffer_free(&old);
}
END_TEST

static int count_known(const TranspositionTable *table, int positions) {
    int known = 0;
    for (int i = 0; i < positions; i++) {
        TtEntry entry;
        known += tt_probe(table, random_mix((uint64_t)i), 0, &entry) && entry.score == i % 1000;
    }
    return known;
}

// The last size is no power of two, and has more buckets than a key tells apart.
START_TEST(a_loaded_table_keeps_every_entry_as_it_grows) {
    enum { POSITIONS = 5000, BYTES = 20 << 20 };
    workbench_enter();
    TranspositionTable table = {0};
    uint64_t count = 0;
    bool foreign = false;
    Error error;
    ck_assert(tt_prepare(&table, BYTES, 12000));
    for (int i = 0; i < POSITIONS; i++) {
        tt_store(&table, random_mix((uint64_t)i), 0, (TtEntry){NO_POINT, i % 1000, 0, 0, 64, BOUND_EXACT});
    }
    int saved = count_known(&table, POSITIONS);
    ck_assert_int_gt(saved, POSITIONS / 2);
    ck_assert(table_file_save(&table, 1, "table", &count, &error));
    tt_new_game(&table);
    ck_assert(tt_prepare(&table, BYTES, 1) && table_file_load(&table, 1, "table", &count, &foreign, &error));
    for (uint64_t nodes = 1; nodes < 100000000; nodes *= 10) {
        ck_assert(tt_prepare(&table, BYTES, nodes));
        ck_assert_int_eq(count_known(&table, POSITIONS), saved);
    }
    ck_assert_uint_eq(table.used, BYTES / sizeof(TtBucket));
    tt_free(&table);
}
END_TEST

START_TEST(a_failed_dump_keeps_the_earlier_one) {
    workbench_enter();
    converse("START 15\nTURN 7,7\nYXHASHDUMP\ntable\n");
    Run run = workbench_run(
        "cp table before; (trap '' XFSZ; ulimit -f 1; pbrain-sente --max_node 2000 <input); cmp table before");
    assert_contains(run.out, "ERROR cannot write table");
    ck_assert_int_eq(run.status, 0);
    ck_assert_str_eq(workbench_run("ls table*").out, "table\n");
}
END_TEST

Suite *test_suite(void) {
    return suite_of("saved tables", (const TTest *[]){another_evaluation_gets_moves_and_proofs_but_no_score,
                                                      version_2_which_names_no_evaluation_still_loads,
                                                      a_loaded_table_keeps_every_entry_as_it_grows,
                                                      a_failed_dump_keeps_the_earlier_one, NULL});
}

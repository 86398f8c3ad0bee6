// The one way to write a file.
#include "base/file.h"
#include "tests/support/suite.h"
#include "tests/support/workbench.h"

static const Buffer NEW = {.bytes = "new", .length = 3};

START_TEST(two_writers_and_a_users_part_file_do_not_meet) {
    workbench_enter();
    workbench_write("out.part", "precious");
    Draft first;
    Draft second;
    Error error;
    ck_assert(draft_open(&first, "out", &error) && draft_open(&second, "out", &error));
    fputs("first", first.file);
    fputs("second", second.file);
    ck_assert(!file_exists("out"));
    ck_assert(draft_commit(&first, false, &error));
    ck_assert(!draft_commit(&second, false, &error));
    assert_contains(error.text, second.temporary.text);
    ck_assert_str_eq(workbench_read(second.temporary.text), "second");
    ck_assert_str_eq(workbench_read("out"), "first");
    folder_remove_drafts(".");
    ck_assert(!file_exists(second.temporary.text));
    ck_assert_str_eq(workbench_read("out.part"), "precious");
}
END_TEST

START_TEST(a_replaced_file_stays_private_and_leaves_no_draft) {
    workbench_enter();
    workbench_run("echo old >out; chmod 600 out");
    Error error;
    ck_assert(file_save("out", &NEW, true, &error));
    ck_assert_str_eq(workbench_run("ls; ls -l out | cut -c-10; cat out").out, "out\n-rw-------\nnew");
}
END_TEST

static void check_refused(PathList outputs, bool force, const char *cause) {
    Error error;
    ck_assert(!file_check_outputs(outputs, PATHS(NULL, "in"), force, &error));
    assert_contains(error.text, cause);
}

START_TEST(outputs_are_checked_by_what_they_lead_to) {
    workbench_enter();
    workbench_run("mkdir d; touch in old; ln -s in soft; ln in hard");
    check_refused(PATHS("d/../in"), true, "is also an input");
    check_refused(PATHS("soft"), true, "is also an input");
    check_refused(PATHS("hard"), false, "is also an input");
    check_refused(PATHS("x", NULL, "./d/../x"), true, "are the same file");
    check_refused(PATHS("old"), false, "old exists; --force replaces it");
    check_refused(PATHS("d"), true, "not an ordinary file");
    check_refused(PATHS("missing/x"), true, "cannot write missing/x");
    Error error;
    ck_assert(file_check_outputs(PATHS("x", "d/x", "old", NULL), PATHS("in", ""), true, &error));
    ck_assert_str_eq(workbench_run("LC_ALL=C ls . d").out, ".:\nd\nhard\nin\nold\nsoft\n\nd:\n");
}
END_TEST

Suite *test_suite(void) {
    return suite_of("files", (const TTest *[]){two_writers_and_a_users_part_file_do_not_meet,
                                               a_replaced_file_stays_private_and_leaves_no_draft,
                                               outputs_are_checked_by_what_they_lead_to, NULL});
}

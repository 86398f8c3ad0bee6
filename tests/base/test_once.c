#include "base/platform.h"
#include "tests/support/suite.h"

enum { THREADS = 4 };

typedef struct {
    Once outer, inner;
    int builds;
    _Atomic int witnesses; // threads that saw both builds, and no more
} Shared;

static void count_slowly(void *argument) {
    for (int64_t end_us = platform_now_us() + 5000; platform_now_us() < end_us;) {
    }
    ((Shared *)argument)->builds++;
}

static void build_both(void *argument) {
    Shared *shared = argument;
    once_run(&shared->inner, count_slowly, shared);
    count_slowly(shared);
}

static void use(void *argument) {
    Shared *shared = argument;
    once_run(&shared->outer, build_both, shared);
    shared->witnesses += shared->builds == 2;
}

START_TEST(one_thread_builds_and_the_others_wait_for_it) {
    static Shared shared;
    Thread *threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        threads[i] = thread_start(use, &shared);
        ck_assert_ptr_nonnull(threads[i]);
    }
    for (int i = 0; i < THREADS; i++) {
        thread_join(threads[i]);
    }
    ck_assert_int_eq(shared.witnesses, THREADS);
}
END_TEST

Suite *test_suite(void) {
    return suite_of("once", (const TTest *[]){one_thread_builds_and_the_others_wait_for_it, NULL});
}

#include "tests/support/suite.h"

#include <stdlib.h>

// Only a guard against hangs: generous enough for a sanitizer on a busy machine.
enum { TIMEOUT_SECONDS = 300 };

Suite *suite_of(const char *name, const TTest *const *tests) {
    Suite *suite = suite_create(name);
    TCase *test_case = tcase_create(name);
    tcase_set_timeout(test_case, TIMEOUT_SECONDS);
    for (; *tests; tests++) {
        tcase_add_test(test_case, *tests);
    }
    suite_add_tcase(suite, test_case);
    return suite;
}

int main(void) {
    SRunner *runner = srunner_create(test_suite());
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

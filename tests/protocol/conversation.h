// Whole conversations with the real executable, written to it in one piece. Call workbench_enter first.
#pragma once

#include "tests/support/suite.h"
#include "tests/support/workbench.h"

#include <regex.h>
#include <string.h>

// The brain's output, which must end well.
static inline const char *converse(const char *input) {
    workbench_write("input", input);
    Run run = workbench_run("pbrain-sente --max_node 2000 < input");
    ck_assert_int_eq(run.status, 0);
    ck_assert_str_eq(run.errors, "");
    return run.out;
}

// Compares the lines other than MESSAGE and INFO, each ended by ';', with an extended regular expression.
static inline void expect(const char *input, const char *pattern) {
    Buffer replies = {0};
    Buffer whole = {0};
    for (const char *line = converse(input); *line; line += strcspn(line, "\n") + 1) {
        if (!starts_with(line, "MESSAGE ") && !starts_with(line, "INFO ")) {
            buffer_print(&replies, "%.*s;", (int)strcspn(line, "\n"), line);
        }
    }
    regex_t regex;
    buffer_print(&whole, "^%s$", pattern);
    ck_assert_int_eq(regcomp(&regex, buffer_text(&whole), REG_EXTENDED), 0);
    ck_assert_msg(regexec(&regex, buffer_text(&replies), 0, NULL, 0) == 0, "%.200s\ngave %.500s", input,
                  buffer_text(&replies));
    regfree(&regex);
    buffer_free(&replies);
    buffer_free(&whole);
}

#define MOVE "[0-9]+,[0-9]+;"
#define ERROR(cause) "ERROR [^;]*" cause "[^;]*;"
// The brain's four, which only 4,0 completes.
#define FOUR "0,0,1\n0,5,2\n1,0,1\n2,6,2\n2,0,1\n4,5,2\n3,0,1\n6,7,2\n"
// Black, to move, has a double three at 7,7.
#define FORK "7,5,1\n0,0,2\n7,6,1\n0,2,2\n5,7,1\n0,4,2\n6,7,1\n0,9,2\n"

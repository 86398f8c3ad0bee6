// Every test program defines test_suite(); main.c runs it.
#pragma once

#include <check.h>

Suite *test_suite(void);

// A suite of one case, from a list of tests that ends with NULL.
Suite *suite_of(const char *name, const TTest *const *tests);

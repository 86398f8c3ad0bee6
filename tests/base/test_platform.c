// What the program learns of a confined system.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "base/platform.h"
#include "tests/support/suite.h"

#ifdef __linux__

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

START_TEST(cores_are_counted_within_the_affinity_mask) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    ck_assert_int_eq(sched_setaffinity(0, sizeof one, &one), 0);
    ck_assert_int_eq(platform_core_count(), 1);
}
END_TEST

static bool lacks_proc;

// Stands in for the C library's, since a test may not unmount /proc.
ssize_t readlink(const char *path, char *buf, size_t len) {
    if (lacks_proc && strncmp(path, "/proc/", strlen("/proc/")) == 0) {
        errno = ENOENT;
        return -1;
    }
    return syscall(SYS_readlinkat, AT_FDCWD, path, buf, len);
}

START_TEST(the_program_finds_itself_without_proc) {
    char expected[4096] = "";
    char found[4096] = "";
    ck_assert(readlink("/proc/self/exe", expected, sizeof expected - 1) > 0);
    lacks_proc = true;
    ck_assert(platform_executable_path(found, sizeof found));
    lacks_proc = false;
    ck_assert_str_eq(found, expected);
}
END_TEST

#define LINUX_TESTS cores_are_counted_within_the_affinity_mask, the_program_finds_itself_without_proc,
#else
#define LINUX_TESTS
#endif

Suite *test_suite(void) {
    return suite_of("platform", (const TTest *[]){LINUX_TESTS NULL});
}

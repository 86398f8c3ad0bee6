// Gives each named file to a fuzz target once, so that any compiler can run the seeds as tests.
#include "tests/fuzz/support.h"

#include <stdlib.h>

enum { MAX_SEED_BYTES = 1 << 20 };

int main(int argc, char **argv) {
    Buffer seed = {0};
    Error error = {"name at least one file"};
    bool ok = argc > 1;
    for (int i = 1; ok && i < argc; i++) {
        ok = file_read(argv[i], MAX_SEED_BYTES, &seed, &error);
        if (ok) {
            LLVMFuzzerTestOneInput((const uint8_t *)buffer_text(&seed), seed.length);
        }
    }
    buffer_free(&seed);
    if (!ok) {
        fprintf(stderr, "%s: %s\n", argv[0], error.text);
        return EXIT_FAILURE;
    }
    printf("%s: %d seeds pass\n", argv[0], argc - 1);
    return EXIT_SUCCESS;
}

#include "protocol/channel.h"

#include "base/platform.h"

static size_t read_standard(void *context, char *buffer, size_t capacity) {
    (void)context;
    return platform_read_input(buffer, capacity);
}

static void write_standard(void *context, const char *line, size_t length) {
    (void)context;
    platform_write_output(line, length);
}

const Channel STANDARD_CHANNEL = {read_standard, write_standard, NULL};

#include "protocol/script.h"

#include "protocol/dialogue.h"

#include <string.h>

typedef struct {
    const char *bytes;
    size_t length;
    Buffer *out;
} Script;

static size_t read_script(void *context, char *buffer, size_t capacity) {
    Script *script = context;
    size_t count = script->length < capacity ? script->length : capacity;
    if (count) {
        memcpy(buffer, script->bytes, count);
        script->bytes += count;
        script->length -= count;
    }
    return count;
}

static void write_reply(void *context, const char *line, size_t length) {
    buffer_add_bytes(((Script *)context)->out, line, length);
}

bool script_run(const Options *options, const char *bytes, size_t length, int64_t max_nodes, Buffer *out,
                Error *error) {
    Script script = {bytes, length, out};
    Channel channel = {read_script, write_reply, &script};
    Brain *brain = brain_create(options, &channel, error);
    if (!brain) {
        return false;
    }
    brain->confined_nodes = max_nodes;
    brain->random.state = 0;
    // With all the input queued first, no reply depends on how the two threads are scheduled.
    input_await_deafness(brain->input);
    dialogue_serve(brain);
    brain_destroy(brain);
    return true;
}

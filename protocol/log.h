// A copy of the conversation, added to a file line by line.
#pragma once

#include "base/text.h"
#include "protocol/channel.h"

// Gomocup allows a brain 20 MB of files.
enum { MAX_LOG_BYTES = 16 << 20 };

typedef struct Log Log;

// Replaces `channel` with one that also writes to the file, until that is full. On an error, NULL, and the
// channel stays as it was.
Log *log_open(const char *path, Channel *channel, Error *error);

// Once nothing uses the channel. Takes NULL.
void log_close(Log *log);

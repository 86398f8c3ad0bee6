// Manual pages and shell completions, made from the tables of flags and options so that they cannot fall
// behind.
#pragma once

#include "tools/cli/command.h"

// Writes those of the workbench and the brain under `share`, which is laid out as /usr/share is.
bool manual_write(const Program *workbench, const char *share, Error *error);

// A page names its `topic`, such as "sente match". `commands` are listed, and may be NULL.
void manual_page(Buffer *out, const char *topic, const Command *page, const Command *const *commands);

// These complete `commands` or, if that is NULL, the flags of `page`.
void completion_bash(Buffer *out, const Command *page, const Command *const *commands);
void completion_zsh(Buffer *out, const Command *page, const Command *const *commands);
void completion_fish(Buffer *out, const Command *page, const Command *const *commands);

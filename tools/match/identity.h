// Which program an engine's command really runs, so that games of two programs are never pooled.
#pragma once

#include "base/file.h"
#include "tools/match/settings.h"

enum { MAX_IDENTITY_FILES = 8, ABOUT_CAPACITY = 256 };

// A file that the command names: the program, or an argument such as a script or weights.
typedef struct {
    int word;
    uint64_t checksum;
    uint64_t stamp; // changes with the file, and is quick to take
} CommandFile;

typedef struct {
    int file_count;
    CommandFile files[MAX_IDENTITY_FILES];
    char about[ABOUT_CAPACITY]; // empty if the engine gave none
} Identity;

void identity_take_files(Identity *identity, const EngineSettings *engine);

// Forgets the files that have changed since, which the engine itself must write: its log, say.
void identity_drop_written_files(Identity *identity, const EngineSettings *engine);

// The error names a file whose content has changed.
bool identity_check_files(const Identity *identity, const EngineSettings *engine, Error *error);

// A match folder's record of its engines, in engines.json. A folder may lack it, or the later engines.
typedef struct {
    int count;
    struct {
        char checksum[sizeof "0123456789abcdef"];
        char about[ABOUT_CAPACITY];
    } engines[MAX_PLAYERS];
} Roster;

extern const char ROSTER_NAME[];

void roster_make(Roster *roster, const Identity *identities, int count);
bool roster_read(Roster *roster, const char *folder, Error *error);
bool roster_write(const Roster *roster, const MatchSettings *settings, const char *folder, Error *error);

// Compares the engines that both know. The error names one that differs.
bool rosters_agree(const Roster *there, const Roster *here, const MatchSettings *settings, Error *error);

// Records on disk.
#pragma once

#include "base/file.h"
#include "record/formats/format.h"

// Reads a record of any format; "-" is standard input. The error names the file.
bool record_file_read(const char *path, Reading *reading, Error *error);

// The same for a file whose bytes have been read.
bool record_file_parse(const char *path, Buffer *content, Reading *reading, Error *error);

// The bytes of a record, ready to be saved. Start with a zeroed one.
typedef struct {
    Buffer path;
    Buffer content;
    Buffer sidecar_path; // empty but for .npy
    Buffer sidecar;
} RecordFile;

// Notes in `losses` what the format cannot hold. Fails if that is a whole game, or if Sente could not read
// the file back.
bool record_file_prepare(RecordFile *file, const char *path, Format format, const GameTree *games, int count,
                         Notes *losses, Error *error);

// file_check_outputs for the file and its sidecar.
bool record_file_check(const RecordFile *file, PathList inputs, bool force, Error *error);

// No file appears until it and its sidecar are complete.
bool record_file_save(const RecordFile *file, bool force, Error *error);

void record_file_free(RecordFile *file);

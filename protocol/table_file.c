#include "protocol/table_file.h"

#include "base/checksum.h"
#include "base/file.h"
#include "base/platform.h"
#include "base/version.h"

#include <errno.h>
#include <string.h>

enum { OLDEST_VERSION = 2, FORMAT_VERSION = 3, MAX_BUCKETS = 1 << 30 };

typedef struct {
    char magic[8];
    uint64_t version;
    char release[16]; // another may score on another scale
    uint64_t buckets;
    uint64_t count;
    uint64_t checksum; // of the records, and then of the other fields
    uint64_t identity; // of the evaluation; the header of version 2 ends before it
} Header;

typedef struct {
    uint64_t bucket;
    PackedEntry entry;
} Record;

static const Header BLANK_HEADER = {
    {'S', 'E', 'N', 'T', 'E', 'H', 'S', 'H'}, FORMAT_VERSION, .release = SENTE_VERSION};

static bool has_magic(const Header *header) {
    return memcmp(header->magic, BLANK_HEADER.magic, sizeof header->magic) == 0;
}

static size_t header_size(const Header *header) {
    return header->version == OLDEST_VERSION ? offsetof(Header, identity) : sizeof *header;
}

static uint64_t seal(uint64_t sum, const Header *header) {
    sum = checksum_add(sum, header, offsetof(Header, checksum));
    return checksum_add(sum, &header->identity, header_size(header) - offsetof(Header, identity));
}

static bool may_replace(const char *path) {
    FILE *file = platform_open_file(path, "rb");
    if (!file) {
        return errno == ENOENT;
    }
    Header header = {0};
    bool is_empty = fread(&header, 1, sizeof header, file) == 0;
    fclose(file);
    return is_empty || has_magic(&header);
}

static bool write_table(const TranspositionTable *table, uint64_t identity, FILE *file, uint64_t *count) {
    Header header = BLANK_HEADER;
    uint64_t sum = CHECKSUM_START;
    header.identity = identity;
    header.buckets = table->used;
    bool ok = fwrite(&header, sizeof header, 1, file) == 1;
    for (size_t slot = 0; ok && slot < table->used * BUCKET_SLOTS; slot++) {
        Record record = {.bucket = slot / BUCKET_SLOTS};
        if (tt_export(table, slot, &record.entry)) {
            sum = checksum_add(sum, &record, sizeof record);
            header.count++;
            ok = fwrite(&record, sizeof record, 1, file) == 1;
        }
    }
    header.checksum = seal(sum, &header);
    *count = header.count;
    return ok && fseek(file, 0, SEEK_SET) == 0 && fwrite(&header, sizeof header, 1, file) == 1;
}

bool table_file_save(const TranspositionTable *table, uint64_t identity, const char *path, uint64_t *count,
                     Error *error) {
    if (!may_replace(path)) {
        return error_set(error, "%.200s is not a saved table, and stays as it is", path);
    }
    Draft draft;
    bool ok = draft_open(&draft, path, error) &&
              (write_table(table, identity, draft.file, count) ||
               error_set(error, "cannot write %.200s: %s", path, strerror(errno))) &&
              draft_commit(&draft, true, error);
    draft_discard(&draft);
    return ok;
}

// Only checks the records if `table` is NULL.
static bool read_records(FILE *file, const Header *header, TranspositionTable *table, bool foreign) {
    uint64_t sum = CHECKSUM_START;
    bool ok = header->buckets <= MAX_BUCKETS && fseek(file, (long)header_size(header), SEEK_SET) == 0;
    for (uint64_t i = 0; ok && i < header->count; i++) {
        Record record = {0};
        ok = fread(&record, sizeof record, 1, file) == 1 && record.bucket < header->buckets;
        sum = checksum_add(sum, &record, sizeof record);
        if (ok && table) {
            tt_import(table, record.bucket, header->buckets, record.entry, foreign);
        }
    }
    return ok && seal(sum, header) == header->checksum;
}

// Returns what is wrong with the file, or NULL.
static const char *check_table(FILE *file, Header *header) {
    if (fread(header, offsetof(Header, identity), 1, file) != 1 || !has_magic(header)) {
        return "is not a saved table";
    }
    if (header->version < OLDEST_VERSION || header->version > FORMAT_VERSION) {
        return "was saved by another version of Sente";
    }
    bool has_header =
        header->version == OLDEST_VERSION || fread(&header->identity, sizeof header->identity, 1, file) == 1;
    return has_header && read_records(file, header, NULL, false) ? NULL : "is damaged";
}

bool table_file_load(TranspositionTable *table, uint64_t identity, const char *path, uint64_t *count,
                     bool *foreign, Error *error) {
    FILE *file = platform_open_file(path, "rb");
    if (!file) {
        return error_set(error, "cannot read %.200s: %s", path, strerror(errno));
    }
    Header header = {0};
    const char *fault = check_table(file, &header);
    *foreign = !identity || header.identity != identity ||
               memcmp(header.release, BLANK_HEADER.release, sizeof header.release) != 0;
    if (!fault && !read_records(file, &header, table, *foreign)) {
        fault = "is damaged";
    }
    fclose(file);
    *count = header.count;
    return !fault || error_set(error, "%.200s %s", path, fault);
}

// The trainer's state between epochs. It is scratch: a finished run deletes it.
#include "base/checksum.h"
#include "tools/train/trainer.h"

#include <string.h>

enum { FORMAT_VERSION = 2, PART_COUNT = 4 };

typedef struct {
    char magic[8];
    uint32_t version;
    uint32_t epochs_done;
    uint64_t identity;
    uint64_t checksum;
} Head;

static const char MAGIC[8] = {'S', 'E', 'N', 'T', 'E', 'C', 'H', 'K'};

typedef struct {
    void *memory;
    size_t bytes;
} Part;

static size_t list_parts(const Trainer *trainer, Part parts[PART_COUNT]) {
    size_t bytes = trainer->learner->model.size * sizeof(float);
    parts[0] = (Part){(void *)trainer->reports, (size_t)trainer->schedule.epochs * sizeof(EpochReport)};
    parts[1] = (Part){trainer->learner->model.parameters, bytes};
    parts[2] = (Part){trainer->momentum, bytes};
    parts[3] = (Part){trainer->variance, bytes};
    return sizeof(Head) + parts[0].bytes + 3 * bytes;
}

static uint64_t checksum(const Head *head, const Buffer *file) {
    return checksum_add(CHECKSUM_START + head->epochs_done, file->bytes + sizeof *head,
                        file->length - sizeof *head);
}

bool trainer_save(const Trainer *trainer, const char *path, uint64_t identity, Error *error) {
    Head head = {.version = FORMAT_VERSION, .epochs_done = trainer->epochs_done, .identity = identity};
    Part parts[PART_COUNT];
    Buffer file = {0};
    list_parts(trainer, parts);
    buffer_add_bytes(&file, &head, sizeof head);
    for (int i = 0; i < PART_COUNT; i++) {
        buffer_add_bytes(&file, parts[i].memory, parts[i].bytes);
    }
    memcpy(head.magic, MAGIC, sizeof MAGIC);
    head.checksum = checksum(&head, &file);
    memcpy(file.bytes, &head, sizeof head);
    bool written = file_write(path, &file, error);
    buffer_free(&file);
    return written;
}

static const char *restore(Trainer *trainer, const Buffer *file, uint64_t identity) {
    Head head = {0};
    Part parts[PART_COUNT];
    if (file->length >= sizeof head) {
        memcpy(&head, file->bytes, sizeof head);
    }
    if (memcmp(head.magic, MAGIC, sizeof MAGIC) != 0 || head.version != FORMAT_VERSION) {
        return "is not a checkpoint of this Sente";
    }
    if (head.identity != identity) {
        return "is from a run with other games or settings";
    }
    if (file->length != list_parts(trainer, parts) || head.checksum != checksum(&head, file) ||
        head.epochs_done > trainer->schedule.epochs) {
        return "is damaged";
    }
    const char *next = file->bytes + sizeof head;
    for (int i = 0; i < PART_COUNT; next += parts[i++].bytes) {
        memcpy(parts[i].memory, next, parts[i].bytes);
    }
    trainer->epochs_done = (int)head.epochs_done;
    return NULL;
}

bool trainer_resume(Trainer *trainer, const char *path, uint64_t identity, Error *error) {
    enum { MAX_BYTES = 64 << 20 };
    Buffer file = {0};
    bool read = file_read(path, MAX_BYTES, &file, error);
    const char *fault = read ? restore(trainer, &file, identity) : NULL;
    buffer_free(&file);
    return fault ? error_set(error, "%s %s; delete it to start afresh", path, fault) : read;
}

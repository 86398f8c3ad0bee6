#include "tools/train/checkpoint.h"

#include "base/checksum.h"

#include <string.h>

enum { OLDEST_VERSION = 2, MAX_PARTS = MAX_OWN_PARTS + 5 };

static const char MAGIC[8] = {'S', 'E', 'N', 'T', 'E', 'C', 'H', 'K'};

typedef struct {
    CheckpointPart items[MAX_PARTS];
} Parts;

static Parts list_parts(const Checkpoint *checkpoint, Trainer *trainer, uint32_t version) {
    const Model *model = &trainer->learner->model;
    const bool is_old = version == OLDEST_VERSION;
    const size_t bytes = (is_old ? trainer->learner->version_2_size : model->size) * sizeof(float);
    return (Parts){{checkpoint->parts[0],
                    checkpoint->parts[1],
                    {model->parameters, bytes},
                    {trainer->optimiser.momentum, bytes},
                    {trainer->optimiser.variance, bytes},
                    {model->start, is_old ? 0 : bytes},
                    {&trainer->optimiser.steps, is_old ? 0 : sizeof(int64_t)}}};
}

static uint64_t checksum(const CheckpointHead *head, const Parts *parts) {
    uint64_t sum = CHECKSUM_START + head->runs_done;
    for (int i = 0; i < MAX_PARTS; i++) {
        sum = checksum_add(sum, parts->items[i].memory, parts->items[i].bytes);
    }
    return sum;
}

bool checkpoint_save(const char *path, const Checkpoint *checkpoint, Trainer *trainer, Error *error) {
    const Parts parts = list_parts(checkpoint, trainer, CHECKPOINT_VERSION);
    CheckpointHead head = {
        .version = CHECKPOINT_VERSION, .runs_done = checkpoint->runs_done, .identity = checkpoint->identity};
    memcpy(head.magic, MAGIC, sizeof MAGIC);
    head.checksum = checksum(&head, &parts);
    Draft draft;
    if (!draft_open(&draft, path, error)) {
        return false;
    }
    fwrite(&head, sizeof head, 1, draft.file);
    for (int i = 0; i < MAX_PARTS; i++) {
        if (parts.items[i].bytes) {
            fwrite(parts.items[i].memory, parts.items[i].bytes, 1, draft.file);
        }
    }
    return draft_commit(&draft, true, error);
}

static bool refuse(const char *path, const char *fault, Error *error) {
    return error_set(error, "%s %s; delete it to start afresh", path, fault);
}

// NULL on failure.
static FILE *open_after_head(const char *path, CheckpointHead *head, Error *error) {
    FILE *file = file_open(path, "rb", error);
    if (file && (fread(head, sizeof *head, 1, file) != 1 || memcmp(head->magic, MAGIC, sizeof MAGIC) != 0 ||
                 (head->version != OLDEST_VERSION && head->version != CHECKPOINT_VERSION))) {
        refuse(path, "is not a checkpoint of this Sente", error);
        fclose(file);
        return NULL;
    }
    return file;
}

bool checkpoint_read_head(const char *path, CheckpointHead *head, Error *error) {
    FILE *file = open_after_head(path, head, error);
    if (file) {
        fclose(file);
    }
    return file != NULL;
}

static bool read_parts(FILE *file, const CheckpointHead *head, const Parts *parts) {
    for (int i = 0; i < MAX_PARTS; i++) {
        if (parts->items[i].bytes && fread(parts->items[i].memory, parts->items[i].bytes, 1, file) != 1) {
            return false;
        }
    }
    return getc(file) == EOF && head->checksum == checksum(head, parts);
}

bool checkpoint_restore(const char *path, const Checkpoint *checkpoint, Trainer *trainer, Error *error) {
    CheckpointHead head;
    FILE *file = open_after_head(path, &head, error);
    if (!file) {
        return false;
    }
    const Parts parts = list_parts(checkpoint, trainer, head.version);
    // Tensors that an old file lacks must not keep the noise of a fresh model.
    Model *model = &trainer->learner->model;
    memset(model->parameters, 0, model->size * sizeof(float));
    bool restored = (head.identity == checkpoint->identity ||
                     refuse(path, "is from a run with other games or settings", error)) &&
                    (read_parts(file, &head, &parts) || refuse(path, "is damaged", error));
    fclose(file);
    optimiser_resume(&trainer->optimiser, trainer->optimiser.steps);
    return restored;
}

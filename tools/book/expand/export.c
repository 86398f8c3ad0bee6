#include "tools/book/expand/export.h"

#include "base/file.h"
#include "base/heap.h"
#include "record/proof/lemma_check.h"
#include "tools/statistics/key_table.h"

#include <stdlib.h>
#include <string.h>

// A step whose lemmas are still being written.
typedef struct {
    uint64_t name;
    Buffer text;
    size_t next; // in the text
} Step;

typedef struct {
    Book *book;
    FILE *file;
    KeyTable numbers; // `sum` is a written lemma's number in the file
    Step *steps;      // each is needed by the one before
    size_t depth;
} Export;

// Takes the name after the next '#', or else the end of the text.
static bool next_name(const char **text, uint64_t *name) {
    *text += strcspn(*text, "#");
    if (!**text) {
        return false;
    }
    char *end = NULL;
    *name = strtoull(*text + 1, &end, 10);
    *text = end;
    return true;
}

static void write_step(Export *export, Step *step) {
    if (export->depth > 1) {
        KeyEntry *entry = key_table_count(&export->numbers, step->name);
        entry->sum = (int32_t) export->numbers.size;
        fprintf(export->file, "lemma %d ", (int)entry->sum);
    } else {
        fputs("theorem ", export->file);
    }
    const char *rest = buffer_text(&step->text);
    for (uint64_t name = 0;;) {
        fwrite(rest, 1, strcspn(rest, "#"), export->file);
        if (!next_name(&rest, &name)) {
            break;
        }
        fprintf(export->file, "#%d", (int)key_table_find(&export->numbers, name)->sum);
    }
    fputc('\n', export->file);
}

static Step *push(Export *export, uint64_t name) {
    export->steps = heap_resize(export->steps, export->depth + 1, sizeof *export->steps);
    export->steps[export->depth] = (Step){.name = name};
    return &export->steps[export->depth++];
}

// The lemmas have been checked, so none refers to itself, even by way of others.
static bool write_steps(Export *export, const char *theorem, Error *error) {
    bool ok = true;
    buffer_add(&push(export, 0)->text, theorem);
    while (export->depth) {
        Step *step = &export->steps[export->depth - 1];
        const char *rest = buffer_text(&step->text) + step->next;
        uint64_t name = 0;
        if (ok && next_name(&rest, &name)) {
            step->next = (size_t)(rest - step->text.bytes);
            ok = key_table_find(&export->numbers, name) ||
                 book_get_lemma(export->book, name, &push(export, name)->text, error);
            continue;
        }
        if (ok) {
            write_step(export, step);
        }
        buffer_free(&step->text);
        export->depth--;
    }
    return ok;
}

bool export_proof(Book *book, LemmaKind kind, const char *theorem, const char *path, bool force,
                  Error *error) {
    Draft draft;
    if (!draft_open(&draft, path, error)) {
        return false;
    }
    fprintf(draft.file, "%s %d %s %dx%d %s\n", PROOF_FORMAT, PROOF_VERSION, rule_name(kind.section.rule),
            kind.section.width, kind.section.height, kind.winner == BLACK ? "black" : "white");
    Export export = {.book = book, .file = draft.file};
    bool ok = write_steps(&export, theorem, error) && draft_commit(&draft, force, error);
    draft_discard(&draft);
    key_table_free(&export.numbers);
    free(export.steps);
    return ok;
}

#include "book/prune.h"

#include "base/heap.h"
#include "book/children.h"

typedef struct {
    Book *book;
    Book *searched; // the kept positions that have been reached, so that transpositions are searched once
    BookPosition position;
    PruneJudge *judge;
    void *context;
    BookEntry entry; // scratch
    int64_t removed;
    Error *error;
} Pruner;

static bool prune_below(Pruner *pruner, bool all);

// The entry is read anew, since an earlier move's branch may have taken it.
static bool prune_position(Pruner *pruner, bool all) {
    const BookPosition *position = &pruner->position;
    BookEntry *entry = &pruner->entry;
    if (!book_get(pruner->book, position, entry, pruner->error)) {
        return false;
    }
    PruneVerdict verdict = !entry->found ? PRUNE_KEEP
                           : all         ? PRUNE_REMOVE
                                         : pruner->judge(pruner->context, entry);
    if (verdict == PRUNE_REMOVE) {
        pruner->removed++;
        return book_remove(pruner->book, position, pruner->error) && prune_below(pruner, true);
    }
    return verdict == PRUNE_KEEP ||
           (book_get(pruner->searched, position, entry, pruner->error) &&
            (entry->found ||
             (book_put(pruner->searched, position, entry, pruner->error) && prune_below(pruner, false))));
}

static bool prune_below(Pruner *pruner, bool all) {
    // A line may be as long as the board is large, which is too deep for these to be on the stack.
    BookChildren *children = heap_allocate(1, sizeof *children);
    bool ok = book_children(pruner->book, &pruner->position, children, pruner->error);
    for (int i = 0; ok && i < children->count; i++) {
        Point move = children->list[i].move;
        book_position_play(&pruner->position, move);
        ok = prune_position(pruner, all);
        book_position_undo(&pruner->position, move);
    }
    book_children_free(children);
    heap_free(children);
    return ok;
}

bool book_prune(Book *book, const BookPosition *position, PruneJudge *judge, void *context, int64_t *removed,
                Error *error) {
    Pruner pruner = {book, book_open(NULL, BOOK_WRITE, error), *position, judge, context, .error = error};
    bool ok = pruner.searched && book_begin(pruner.searched, error) && book_begin(book, error) &&
              book_end(book, prune_below(&pruner, false), error);
    book_entry_free(&pruner.entry);
    book_close(pruner.searched);
    *removed = ok ? pruner.removed : 0;
    return ok;
}

#include "tools/book/expand/load.h"

#include "record/proof/lemma_check.h"

typedef struct {
    LemmaIndex *index;
    int64_t megabytes;
    Journal *journal;
    LemmaChecker checker;
    Progress progress;
    int64_t refused;
} Loading;

static bool load_lemma(void *context, uint64_t name, const char *text) {
    Loading *loading = context;
    Journal *journal = loading->journal;
    Lemma lemma;
    if (name == book_lemma_name(journal->kind, text) &&
        lemma_check(&loading->checker, text, &lemma) == STEP_HOLDS && lemma.move != NO_POINT) {
        lemma_index_add(loading->index, &lemma, name);
    } else {
        loading->refused++;
    }
    if (!journal->json && progress_due(&loading->progress)) {
        progress_show(&loading->progress, lemma_index_count(loading->index), "of the book checked");
    }
    return !journal_should_stop(journal) && lemma_index_bytes(loading->index) >> 20 < loading->megabytes;
}

void lemmas_load(LemmaIndex *index, const ProofBoard *empty, int64_t megabytes, Journal *journal) {
    Loading loading = {index, megabytes, journal, .progress = progress_start("lemmas", 0, 0)};
    lemma_checker_start(&loading.checker, empty, lemma_index_recall, index);
    Error error;
    if (!book_scan_lemmas(journal->book, journal->kind, load_lemma, &loading, &error)) {
        journal_fail(journal, &error);
    }
    lemma_checker_free(&loading.checker);
    progress_clear(&loading.progress);
    journal->progress = progress_start(journal->progress.unit, 0, 0);
    if (loading.refused) {
        fprintf(stderr, "%.0f of the book's lemmas fail their check, and are not used\n",
                (double)loading.refused);
    }
}

#include "tools/verify/steps.h"

#include "base/heap.h"
#include "record/formats/reading.h"
#include "record/proof/lemma_check.h"
#include "record/proof/packing.h"
#include "tools/cli/progress.h"
#include "tools/cli/system.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LINE_BYTES = 1 << 20 };

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

typedef struct {
    FILE *file;
    char *line;
    FILE *lemmas;
    LemmaChecker checker;
    StepsVerdict *result;
    Error *error;
    bool failed;
} Verification;

bool steps_recognise(FILE *file, Buffer *start) {
    size_t word = 0;
    for (int byte; start->length < word + strlen(PROOF_FORMAT) && word < MAX_LINE_BYTES &&
                   (byte = getc(file)) != EOF;) {
        bool is_blank = start->length == word && isspace(byte);
        buffer_add_char(start, (char)byte);
        word = is_blank || text_equals(start->bytes, BYTE_ORDER_MARK) ? start->length : word;
    }
    return text_equals(buffer_text(start) + word, PROOF_FORMAT);
}

void steps_verdict_free(StepsVerdict *verdict) {
    buffer_free(&verdict->verdict.line);
    buffer_free(&verdict->position);
}

static bool fail(Verification *verification, const char *cause) {
    verification->failed = true;
    return error_set(verification->error, "line %.0f: %s", (double)verification->result->line, cause);
}

static bool fail_on_lemmas(Verification *verification) {
    verification->failed = true;
    return error_set(verification->error, "cannot keep its lemmas in a temporary file: %s", strerror(errno));
}

// The next that is not blank. NULL at the end, and on failure.
static char *read_line(Verification *verification) {
    char *line = verification->line;
    line[MAX_LINE_BYTES + 1] = '.';
    while (fgets(line, MAX_LINE_BYTES + 2, verification->file)) {
        verification->result->line++;
        if (!line[MAX_LINE_BYTES + 1] && line[MAX_LINE_BYTES] != '\n') {
            fail(verification, "it is longer than the limit of 1 MiB");
            return NULL;
        }
        char *text = text_trim(line);
        if (*text) {
            return text;
        }
    }
    if (ferror(verification->file)) {
        verification->failed = true;
        error_set(verification->error, "%s", strerror(errno));
    }
    return NULL;
}

static bool read_header(Verification *verification, const Buffer *start, const Rule *rule) {
    StepsVerdict *result = verification->result;
    for (size_t i = 0; i < start->length; i++) {
        result->line += start->bytes[i] == '\n';
    }
    char *line = read_line(verification);
    int64_t version = 0;
    if (!line || !text_to_integer(text_take_word(&line), &version)) {
        return !verification->failed &&
               error_set(verification->error, "expected a version after \"" PROOF_FORMAT "\"");
    }
    if (version != PROOF_VERSION) {
        return error_set(verification->error,
                         "it is a proof of version %.0f, but this Sente knows only version %d",
                         (double)version, PROOF_VERSION);
    }
    int64_t width = 0;
    int64_t height = 0;
    if (!rule_parse(text_take_word(&line), &result->rule) ||
        !size_parse(text_take_word(&line), &width, &height) ||
        !(text_equals(line, "black") || text_equals(line, "white"))) {
        return fail(verification, "expected a rule, a size and the winner, such as \"renju 15x15 black\"");
    }
    if (width < MIN_SIDE || width > MAX_SIDE || height < MIN_SIDE || height > MAX_SIDE) {
        return error_set(verification->error, "the board's sides must be from %d to %d", MIN_SIDE, MAX_SIDE);
    }
    result->rule = rule ? *rule : result->rule;
    result->width = (int)width;
    result->height = (int)height;
    result->verdict.attacker = text_equals(line, "black") ? BLACK : WHITE;
    return true;
}

static size_t record_size(const Verification *verification) {
    return packed_lemma_words(&verification->checker.board) * sizeof(uint64_t);
}

static bool seek_lemma(const Verification *verification, int64_t number) {
    return system_seek(verification->lemmas, (number - 1) * (int64_t)record_size(verification));
}

static bool recall_lemma(void *context, uint64_t number, Lemma *lemma) {
    Verification *verification = context;
    uint64_t words[MAX_LEMMA_WORDS];
    if (number < 1 || number > (uint64_t)verification->result->lemmas) {
        return false;
    }
    if (!seek_lemma(verification, (int64_t)number) ||
        fread(words, record_size(verification), 1, verification->lemmas) != 1) {
        return fail_on_lemmas(verification);
    }
    lemma_unpack(lemma, &verification->checker.board, words);
    return true;
}

static bool keep_lemma(Verification *verification, const Lemma *lemma) {
    uint64_t words[MAX_LEMMA_WORDS];
    lemma_pack(lemma, &verification->checker.board, words);
    return (seek_lemma(verification, ++verification->result->lemmas) &&
            fwrite(words, record_size(verification), 1, verification->lemmas) == 1) ||
           fail_on_lemmas(verification);
}

static bool report_hole(Verification *verification, const char *cause) {
    Verdict *verdict = &verification->result->verdict;
    verdict->kind = VERDICT_HOLE;
    snprintf(verdict->cause, sizeof verdict->cause, "%.*s", (int)sizeof verdict->cause - 1, cause);
    return false;
}

static bool check_step(Verification *verification, const char *text, Lemma *proven) {
    LemmaChecker *checker = &verification->checker;
    StepResult step = lemma_check(checker, text, proven);
    if (step == STEP_HOLDS || verification->failed) {
        return !verification->failed;
    }
    if (step == STEP_UNREADABLE) {
        return fail(verification, checker->cause.text);
    }
    buffer_add(&verification->result->verdict.line, buffer_text(&checker->line));
    return report_hole(verification, checker->cause.text);
}

static bool check_lemma(Verification *verification, char *text) {
    int64_t number = 0;
    if (!text_to_integer(text_take_word(&text), &number)) {
        return fail(verification, "expected the lemma's number");
    }
    if (number != verification->result->lemmas + 1) {
        Error cause;
        error_set(&cause, "lemma %.0f should come next", (double)verification->result->lemmas + 1);
        return report_hole(verification, cause.text);
    }
    Lemma lemma;
    return check_step(verification, text, &lemma) &&
           (verification->checker.side == verification->checker.board.attacker ||
            fail(verification, "a lemma starts with the winner's move")) &&
           keep_lemma(verification, &lemma);
}

static void check_theorem(Verification *verification, const char *text) {
    StepsVerdict *result = verification->result;
    Lemma theorem;
    if (check_step(verification, text, &theorem)) {
        proof_board_write(&verification->checker.board, &result->position);
        result->side = verification->checker.side;
        result->plies = theorem.zone.plies;
        if (read_line(verification)) {
            fail(verification, "nothing may follow the theorem");
        }
    }
}

static void check_steps(Verification *verification) {
    Progress progress = progress_start("lemmas", 0, 0);
    for (bool more = true; more;) {
        char *line = read_line(verification);
        const char *word = line ? text_take_word(&line) : "";
        more = false;
        if (!line) {
            report_hole(verification, "the file ends before its theorem");
        } else if (text_equals(word, "lemma")) {
            more = check_lemma(verification, line);
        } else if (text_equals(word, "theorem")) {
            check_theorem(verification, line);
        } else {
            fail(verification, "expected \"lemma\" or \"theorem\"");
        }
        if (progress_due(&progress)) {
            progress_show(&progress, verification->result->lemmas, "checked");
        }
    }
    progress_clear(&progress);
}

bool steps_verify(FILE *file, const Buffer *start, const Rule *rule, StepsVerdict *verdict, Error *error) {
    *verdict = (StepsVerdict){0};
    Verification verification = {file, heap_allocate(MAX_LINE_BYTES + 2, 1), .result = verdict,
                                 .error = error};
    bool ok = read_header(&verification, start, rule) &&
              ((verification.lemmas = system_open_temporary_file()) || fail_on_lemmas(&verification));
    if (ok) {
        // Each access is one record at another place.
        setvbuf(verification.lemmas, NULL, _IONBF, 0);
        ProofBoard empty;
        proof_board_start(&empty, verdict->rule, verdict->width, verdict->height, verdict->verdict.attacker);
        lemma_checker_start(&verification.checker, &empty, recall_lemma, &verification);
        check_steps(&verification);
        verdict->verdict.moves = verdict->verdict.played = verification.checker.moves;
        lemma_checker_free(&verification.checker);
        fclose(verification.lemmas);
    }
    free(verification.line);
    return ok && !verification.failed;
}

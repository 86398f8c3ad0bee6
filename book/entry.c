#include "book/entry.h"

#include "base/buffer.h"
#include "base/heap.h"

#include <stdio.h>
#include <string.h>

void book_entry_free(BookEntry *entry) {
    for (int i = 0; i < entry->mark_count; i++) {
        heap_free(entry->marks[i].text);
    }
    heap_free(entry->marks);
    heap_free(entry->comment);
    // The list's points are most of the entry, and need no clearing.
    memset(entry, 0, offsetof(BookEntry, moves.points));
}

// Whether `part` stands in `text` with a separator or an end on each side.
static bool has_part(const char *text, const char *part, char separator) {
    for (const char *at = text; (at = strstr(at, part)); at++) {
        char after = at[strlen(part)];
        if ((at == text || at[-1] == separator) && (!after || after == separator)) {
            return true;
        }
    }
    return false;
}

static void join_text(char **text, const char *other, char separator) {
    if (!other || !*other || (*text && has_part(*text, other, separator))) {
        return;
    }
    Buffer joined = {0};
    if (*text && **text && !has_part(other, *text, separator)) {
        buffer_print(&joined, "%s%c", *text, separator);
    }
    buffer_add(&joined, other);
    heap_free(*text);
    *text = joined.bytes;
}

void book_entry_set_comment(BookEntry *entry, const char *text) {
    char *copy = text && *text ? heap_copy_text(text) : NULL;
    heap_free(entry->comment);
    entry->comment = copy;
}

void book_entry_add_comment(BookEntry *entry, const char *text) {
    join_text(&entry->comment, text, '\n');
}

void book_entry_add_mark(BookEntry *entry, Point point, MarkShape shape, const char *text) {
    for (BookMark *mark = entry->marks; entry->marks && mark < entry->marks + entry->mark_count; mark++) {
        if (mark->point == point && mark->shape == shape) {
            join_text(&mark->text, text, '/');
            return;
        }
    }
    if (*text || shape != AS_LABEL) {
        entry->marks = heap_make_room(entry->marks, (size_t)entry->mark_count, sizeof *entry->marks);
        entry->marks[entry->mark_count++] = (BookMark){point, shape, heap_copy_text(text)};
    }
}

const char *book_entry_label(const BookEntry *entry, const BookPosition *position, Point point) {
    const char *label = "";
    for (int i = 0; i < entry->mark_count; i++) {
        const BookMark *mark = &entry->marks[i];
        if (mark->shape == AS_LABEL &&
            (mark->point == point || (!*label && book_position_mirrors(position, mark->point, point)))) {
            label = mark->text;
        }
    }
    return label;
}

void book_entry_set_label(BookEntry *entry, const BookPosition *position, Point point, const char *text) {
    int kept = 0;
    for (int i = 0; i < entry->mark_count; i++) {
        BookMark mark = entry->marks[i];
        if (mark.shape == AS_LABEL && book_position_mirrors(position, mark.point, point)) {
            heap_free(mark.text);
        } else {
            entry->marks[kept++] = mark;
        }
    }
    entry->mark_count = kept;
    book_entry_add_mark(entry, point, AS_LABEL, text);
}

void book_entry_add_move(BookEntry *entry, const BookPosition *position, Point move) {
    Point mirrors[SYMMETRY_COUNT];
    for (int count = entry->moves.count ? book_position_list_mirrors(position, move, mirrors) : 0;
         count-- > 0;) {
        for (int i = 0; i < entry->moves.count; i++) {
            if (entry->moves.points[i] == mirrors[count]) {
                return;
            }
        }
    }
    list_add(&entry->moves, move);
}

static bool is_mere_bound(const BookSearch *search) {
    return search->bound == BOOK_UPPER || search->bound == BOOK_LOWER;
}

bool book_search_is_own(const BookSearch *search) {
    return search->known && search->bound == BOOK_EXACT && strcmp(search->weights, BOOK_IMPORTED) != 0;
}

// At one depth the later search wins, unless it knows less.
static bool search_is_better(const BookSearch *search, const BookSearch *old) {
    if (!search->known || !old->known) {
        return search->known;
    }
    // A bound would leave the position with no score, and an equal import may be this search's own export.
    if (book_search_is_own(old) && !book_search_is_own(search)) {
        return search->depth > old->depth && !is_mere_bound(search);
    }
    if (search->depth != old->depth) {
        return search->depth > old->depth;
    }
    return (search->bound == BOOK_EXACT || old->bound != BOOK_EXACT) &&
           (search->move != NO_POINT || old->move == NO_POINT);
}

static bool proof_is_better(const BookProof *proof, const BookProof *old) {
    return !old->outcome ||
           (proof->outcome == old->outcome &&
            (proof->plies < old->plies || (proof->plies == old->plies && old->move == NO_POINT)));
}

// Claims that agree keep the greater depth, and a length if either states one.
static void merge_claim(BookClaim *claim, const BookClaim *other) {
    bool is_deeper = other->depth > claim->depth;
    if (other->outcome == claim->outcome) {
        claim->score = other->score && (is_deeper || !claim->score) ? other->score : claim->score;
        claim->depth = max_int(claim->depth, other->depth);
    } else if (other->outcome && (!claim->outcome || is_deeper)) {
        *claim = *other;
    }
}

void book_entry_merge(BookEntry *entry, const BookEntry *other, const BookPosition *position) {
    if (search_is_better(&other->search, &entry->search)) {
        entry->search = other->search;
    }
    if (other->has_backed_up) {
        entry->has_backed_up = true;
        entry->backed_up = other->backed_up;
    }
    if (proof_is_better(&other->proof, &entry->proof)) {
        entry->proof = other->proof;
    }
    merge_claim(&entry->claim, &other->claim);
    entry->flags |= other->flags;
    book_entry_add_comment(entry, other->comment);
    for (int i = 0; i < other->mark_count; i++) {
        book_entry_add_mark(entry, other->marks[i].point, other->marks[i].shape, other->marks[i].text);
    }
    for (int i = 0; i < other->moves.count; i++) {
        book_entry_add_move(entry, position, other->moves.points[i]);
    }
}

void book_entry_turn(BookEntry *entry, Symmetry symmetry, int width, int height) {
    entry->search.move = symmetry_apply(symmetry, entry->search.move, width, height);
    entry->proof.move = symmetry_apply(symmetry, entry->proof.move, width, height);
    for (int i = 0; i < entry->mark_count; i++) {
        entry->marks[i].point = symmetry_apply(symmetry, entry->marks[i].point, width, height);
    }
    for (int i = 0; i < entry->moves.count; i++) {
        entry->moves.points[i] = (int16_t)symmetry_apply(symmetry, entry->moves.points[i], width, height);
    }
}

void book_entry_set_search(BookEntry *entry, int score, int depth, Point move, const char *weights) {
    if (score_is_decisive(score)) {
        entry->proof = (BookProof){score > 0 ? BOOK_WIN : BOOK_LOSS, score_plies(score), move};
    } else {
        entry->search = (BookSearch){true, score, depth, BOOK_EXACT, move, ""};
        snprintf(entry->search.weights, sizeof entry->search.weights, "%s", weights);
    }
}

int book_entry_score(const BookEntry *entry) {
    const BookSearch *search = &entry->search;
    if (entry->proof.outcome) {
        int win = SCORE_WIN - clamp_int(entry->proof.plies, 0, SCORE_WIN - SCORE_DECISIVE);
        return entry->proof.outcome == BOOK_WIN ? win : entry->proof.outcome == BOOK_LOSS ? -win : 0;
    }
    return entry->has_backed_up                      ? entry->backed_up
           : search->known && !is_mere_bound(search) ? search->score
                                                     : NO_SCORE;
}

// Yixin's database of positions (.db), which Rapfi also writes: plain, or as one LZ4 frame.
#pragma once

#include "book/book.h"
#include "record/formats/reading.h"

// Not a plain file that declares no encoding, which has no sign but its name.
bool yixin_db_recognises(const Buffer *content);

bool yixin_db_is_compressed(const Buffer *content);

// What a record says of its position.
typedef struct {
    int label; // w, l or d for the player who has just moved; ! or x for that move; or -1
    int score; // for the side to move
    int depth;
    BookBound bound;
} YixinResult;

YixinResult yixin_db_result(const BookEntry *entry);

// Gives `visit` each record, in which a result is a claim. `total` is set first, to the number that the file
// announces. The Reading gives the encoding of a file that declares none, and takes the notes.
bool yixin_db_read(const Buffer *content, Reading *reading, BookVisitor *visit, void *context, int64_t *total,
                   Error *error);

// Start with yixin_db_start, add positions in the order and the images that book_scan gives, and finish.
typedef struct {
    Buffer *out;
    uint32_t count;
    int64_t lost_positions; // of caro, or after a pass
    int64_t lost_marks;
    int64_t cut_texts;
} YixinWriter;

YixinWriter yixin_db_start(Buffer *out);
void yixin_db_add(YixinWriter *writer, const BookPosition *position, const BookEntry *entry);
void yixin_db_finish(YixinWriter *writer, bool compress, Notes *losses);

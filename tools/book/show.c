// `sente book show`
#include "book/view.h"
#include "engine/notation.h"
#include "tools/book/commands.h"
#include "tools/position/screen.h"

typedef struct {
    SourceSettings source;
    int64_t games;
    bool json;
} ShowSettings;

static const Flag FLAGS[] = {
    SOURCE_FLAGS(ShowSettings, source),
    {"games", "N", &FLAG_INTEGER, offsetof(ShowSettings, games), "10",
     .help = "how many of the games that reached it to list", 0, 1e6},
    {"json", NULL, &FLAG_SWITCH, offsetof(ShowSettings, json), "false", .help = "print JSON"},
    {0},
};

static void draw(const BookView *view, Point last) {
    static const Mark MARKS[MARK_SHAPES] = {[AS_TRIANGLE] = MARK_TRIANGLE,
                                            [AS_SQUARE] = MARK_SQUARE,
                                            [AS_CIRCLE] = MARK_CIRCLE,
                                            [AS_CROSS] = MARK_CROSS};
    Diagram diagram;
    diagram_from_board(&diagram, view->board);
    diagram.last = last;
    for (int i = 0; i < view->children.count; i++) {
        Point move = view->children.list[i].move;
        diagram.spots[move].mark = MARK_CIRCLE;
        diagram_set_label(&diagram, move, book_entry_label(&view->children.entry, &view->position, move));
    }
    const BookEntry *entry = &view->children.entry;
    for (int i = 0; i < entry->mark_count; i++) {
        const BookMark *mark = &entry->marks[i];
        if (mark->shape == AS_LABEL) {
            diagram_set_label(&diagram, mark->point, mark->text);
        } else {
            diagram.spots[mark->point].mark = MARKS[mark->shape];
        }
    }
    diagram_mark_forbidden(&diagram, view->board);
    screen_print_diagram(&diagram);
}

// A position that is missing, or has less than was expected, was most often looked for under another rule.
static bool add_sections(Book *book, const Board *board, const SourceSettings *settings, Buffer *out,
                         Error *error) {
    Buffer others = {0};
    bool ok = book_name_other_sections(book, board, settings, &others, error);
    if (others.length) {
        buffer_print(out, "\nThis is %s. The book has other positions with %s.\n", rule_name(board->rule),
                     others.bytes);
    }
    buffer_free(&others);
    return ok;
}

static bool show(Book *book, const Source *source, const ShowSettings *settings, Error *error) {
    BookView view;
    Buffer text = {0};
    bool ok = book_view(book, source->board, (int)settings->games, &view, error);
    if (ok && settings->json) {
        book_view_write(&view, &(JsonWriter){.out = &text, .indented_depth = 2});
        buffer_add_char(&text, '\n');
    } else if (ok) {
        draw(&view, source->node->move);
        book_view_add_text(&view, &text);
        ok = add_sections(book, source->board,
                          view.children.entry.found ? &settings->source : &(SourceSettings){0}, &text, error);
    }
    print_buffer(&text);
    book_view_free(&view);
    return ok;
}

static Status run(int argc, char **argv, Error *error) {
    ShowSettings settings = {.source.one_game = true};
    TextList operands = {0};
    const char *path = NULL;
    Book *book = NULL;
    Source source = {0};
    bool ok = flags_parse(FLAGS, &settings, argc, argv, &operands, error) &&
              book_take_path(&operands, &path, error) && (book = book_open(path, BOOK_READ, error)) &&
              book_open_source(book, &source, settings.source, &operands, error) &&
              show(book, &source, &settings, error);
    source_close(&source);
    book_close(book);
    return ok ? STATUS_OK : STATUS_ERROR;
}

const Command BOOK_SHOW_COMMAND = {
    .name = "book show",
    .summary = "show a position's moves, with their scores, games and comments",
    .usage = "[FLAG]... BOOK [FILE] [MOVE]...",
    .flags = FLAGS,
    .add_help = source_add_help,
    .examples = "  sente book show my.book h8 i9 i7\n"
                "  sente book show my.book game.sgf --move 6 --json\n",
    .run = run,
};

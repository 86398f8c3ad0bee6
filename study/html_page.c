#include "study/html_page.h"

#include <string.h>

extern const char asset_board_css[];
extern const char asset_board_js[];
extern const char asset_report_css[];

void html_page_begin(Buffer *out, const char *title, const char *style, const char *body) {
    buffer_print(out,
                 "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                 "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                 "<title>%s</title>\n<style>\n%s%s%s</style>\n%s"
                 "<script id=\"data\" type=\"application/json\">",
                 title, asset_board_css, asset_report_css, style, body);
}

// A page has no file beside it to import, so the module takes the place of that line. The braces keep
// their names apart.
void html_page_end(Buffer *out, const char *script) {
    buffer_print(out, "</script>\n<script type=\"module\">\n%s{%s}\n</script>\n", asset_board_js,
                 strchr(script, '\n'));
}

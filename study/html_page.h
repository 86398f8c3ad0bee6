// The frame of a page in one file, around the JSON that its script shows. The parts are in web/pages/.
#pragma once

#include "base/buffer.h"

// Up to where the JSON starts. `style` follows the styles that all pages share.
void html_page_begin(Buffer *out, const char *title, const char *style, const char *body);
// From where the JSON ends. The first line of `script` must be its import from board.js.
void html_page_end(Buffer *out, const char *script);

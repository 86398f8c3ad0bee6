#include "base/version.h"
#include "tools/manual/manual.h"

#include <stdio.h>
#include <string.h>

// Sets `quoted code` in bold. Roff itself keeps blank and indented lines.
static void add_text(Buffer *out, const char *text) {
    static const char SPECIAL[] = "\\-'\"~^";
    static const char *const ESCAPES[] = {"\\e", "\\-", "\\(aq", "\\(dq", "\\(ti", "\\(ha"};
    bool bold = false;
    for (const char *at = text; *at; at++) {
        const char *special = strchr(SPECIAL, *at);
        if (special) {
            buffer_add(out, ESCAPES[special - SPECIAL]);
        } else if (*at == '`') {
            bold = !bold;
            buffer_add(out, bold ? "\\fB" : "\\fR");
        } else {
            buffer_add(out, *at == '.' && (at == text || at[-1] == '\n') ? "\\&" : "");
            buffer_add_char(out, *at);
        }
    }
}

static void add_markup(Buffer *out, const char *before, const char *text, const char *after) {
    buffer_add(out, before);
    add_text(out, text);
    buffer_add(out, after);
}

static void add_flags(Buffer *out, const Flag *flags) {
    for (const Flag *flag = flags; flag->name; flag++) {
        add_markup(out, ".TP\n\\fB\\-\\-", flag->name, "\\fI ");
        add_markup(out, "", flag->placeholder ? flag->placeholder : "", "\\fR\n");
        Buffer help = {0};
        flag_describe(flag, &help);
        add_markup(out, "", buffer_text(&help), "\n");
        buffer_free(&help);
    }
}

void manual_page(Buffer *out, const char *topic, const Command *page, const Command *const *commands) {
    char name[64];
    snprintf(name, sizeof name, "%s", topic);
    for (char *blank = strchr(name, ' '); blank; blank = strchr(blank, ' ')) {
        *blank = '-';
    }
    add_markup(out, ".TH ", name, " 1 \"\" \"Sente " SENTE_VERSION "\" \"Sente Manual\"\n.nh\n.ad l\n");
    add_markup(out, ".SH NAME\n", name, " \\- ");
    add_markup(out, "", page->summary, "\n");
    add_markup(out, ".SH SYNOPSIS\n\\fB", topic, "\\fR ");
    add_markup(out, "", page->usage, "\n");
    buffer_add(out, commands ? ".SH COMMANDS\n" : ".SH FLAGS\n");
    for (; commands && *commands; commands++) {
        buffer_print(out, ".TP\n.BR %s\\-%s (1)\n", name, command_word(*commands));
        add_markup(out, "", (*commands)->summary, "\n");
    }
    if (page->flags) {
        add_flags(out, page->flags);
    }
    for (int i = 0; i < MAX_FLAG_GROUPS && page->groups[i].flags; i++) {
        add_markup(out, ".SS ", page->groups[i].heading, "\n");
        add_flags(out, page->groups[i].flags);
    }
    if (page->add_help) {
        Buffer help = {0};
        page->add_help(&help);
        add_markup(out, ".SH DESCRIPTION\n", buffer_text(&help) + strspn(buffer_text(&help), "\n"), "");
        buffer_free(&help);
    }
    if (page->examples) {
        add_markup(out, ".SH EXAMPLES\n.EX\n", page->examples, ".EE\n");
    }
    buffer_add(out, ".SH SEE ALSO\n.BR pbrain\\-sente (1),\n.BR sente (1)\n.PP\n"
                    "The full manual is in share/doc/sente, under the prefix that holds this page.\n");
}

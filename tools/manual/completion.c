#include "engine/rule.h"
#include "eval/weights.h"
#include "player/options.h"
#include "tools/manual/manual.h"
#include "tools/match/settings.h"

#include <string.h>

// The flags of all a command's tables, counting from 0, and then NULL.
static const Flag *flag_at(const Command *command, int index) {
    for (int group = -1; group < MAX_FLAG_GROUPS; group++) {
        for (const Flag *flag = group < 0 ? command->flags : command->groups[group].flags; flag && flag->name;
             flag++) {
            if (index-- == 0) {
                return flag;
            }
        }
    }
    return NULL;
}

// The values to offer for a flag, counting from 0, and then NULL.
static const char *value_at(const Command *command, const Flag *flag, int index) {
    const struct {
        const char *flag;
        const char *const *values;
    } lists[] = {
        {"strategy", STRATEGY_NAMES},
        {"evaluation", EVALUATION_NAMES + (text_equals(command->name, "train") ? EVALUATION_PATTERN : 0)},
        {"side", (const char *[]){"black", "white", NULL}},
        {"to", (const char *[]){"psq", "sgf", "txt", "json", "npy", "lib", "svg", NULL}}};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        if (text_equals(flag->name, lists[i].flag)) {
            return lists[i].values[index];
        }
    }
    if (text_equals(flag->name, "rule")) {
        return index < RULE_COUNT ? rule_name(ALL_RULES[index]) : NULL;
    }
    return text_equals(flag->name, "preset")   ? match_preset_name(index)
           : flag->type && flag->type->choices ? flag->type->choices[index]
                                               : NULL;
}

static void add_values(Buffer *out, const char *before, const Command *command, const Flag *flag,
                       const char *after) {
    buffer_add(out, before);
    for (int i = 0; value_at(command, flag, i); i++) {
        buffer_print(out, "%s%s", i ? " " : "", value_at(command, flag, i));
    }
    buffer_add(out, after);
}

// Fit for single quotes in every shell, and for zsh's brackets.
static void add_description(Buffer *out, const char *text, const char *after) {
    for (; *text; text++) {
        if (*text == '\'') {
            buffer_add(out, "'\"'\"'");
        } else if (!strchr("\\`", *text)) {
            buffer_print(out, "%c", *text == '[' ? '(' : *text == ']' ? ')' : *text);
        }
    }
    buffer_add(out, after);
}

static void add_bash_flags(Buffer *out, const Command *command) {
    const Flag *flag = NULL;
    for (int i = 0; (flag = flag_at(command, i)); i++) {
        if (flag->placeholder) {
            buffer_print(out, "    '%s --%s') ", command->name, flag->name);
            add_values(out, "words='", command, flag, "' ;;\n");
        }
    }
    buffer_print(out, "    '%s '*) [[ $word != -* ]] || words='", command->name);
    for (int i = 0; (flag = flag_at(command, i)); i++) {
        buffer_print(out, "--%s ", flag->name);
    }
    buffer_print(out, "%s' ;;\n", flags_find(command->flags, "help") ? "" : "--help");
}

// A subcommand's patterns come first, since its parent's match its words too.
static void add_bash_cases(Buffer *out, const Command *page, const Command *const *commands) {
    if (!commands) {
        add_bash_flags(out, page);
        return;
    }
    for (const Command *const *command = commands; *command; command++) {
        add_bash_cases(out, *command, (*command)->subcommands);
    }
    buffer_print(out, "    '%s '*) words='", page->name);
    for (; *commands; commands++) {
        buffer_print(out, "%s ", command_word(*commands));
    }
    buffer_add(out, "--help --version' ;;\n");
}

void completion_bash(Buffer *out, const Command *page, const Command *const *commands) {
    buffer_print(out,
                 "_%s() {\n    local word=$2 previous=$3 page=%s words=\n"
                 "    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}\n%s",
                 page->name, page->name,
                 commands ? "    [[ $COMP_CWORD -eq 1 || $previous == help ]] || page=${COMP_WORDS[1]}\n"
                          : "");
    for (const Command *const *command = commands; command && *command; command++) {
        if ((*command)->subcommands) {
            buffer_print(out, "    [[ $page != %s || $COMP_CWORD -eq 2 ]] || page+=\" ${COMP_WORDS[2]}\"\n",
                         (*command)->name);
        }
    }
    buffer_add(out, "    case \"$page $previous\" in\n");
    add_bash_cases(out, page, commands);
    buffer_print(out,
                 "    esac\n    COMPREPLY=($(compgen -W \"$words\" -- \"$word\" | sort))\n}\n"
                 "complete -o default -F _%s %s\n",
                 page->name, page->name);
}

static void add_zsh_flags(Buffer *out, const Command *command) {
    buffer_add(out, "    _arguments \\\n");
    const Flag *flag = NULL;
    for (int i = 0; (flag = flag_at(command, i)); i++) {
        buffer_print(out, "        '*--%s%s[", flag->name, flag->placeholder ? "=" : "");
        add_description(out, flag->help, "]");
        if (value_at(command, flag, 0)) {
            add_values(out, ":value:(", command, flag, ")' \\\n");
        } else {
            buffer_print(out, "%s' \\\n", flag->placeholder ? ":value:_files" : "");
        }
    }
    buffer_add(out, "        '*:file:_files'\n");
}

static void add_zsh_cases(Buffer *out, const Command *page, const Command *const *commands) {
    if (!commands) {
        add_zsh_flags(out, page);
        return;
    }
    buffer_add(out, "if ((CURRENT == 2)); then\n    local -a commands=(\n");
    for (const Command *const *command = commands; *command; command++) {
        buffer_print(out, "        '%s:", command_word(*command));
        add_description(out, (*command)->summary, "'\n");
    }
    buffer_add(
        out,
        "    )\n    _describe command commands\n    return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in\n");
    for (; *commands; commands++) {
        buffer_print(out, "%s)\n", command_word(*commands));
        add_zsh_cases(out, *commands, (*commands)->subcommands);
        buffer_add(out, "    ;;\n");
    }
    buffer_add(out, "esac\n");
}

void completion_zsh(Buffer *out, const Command *page, const Command *const *commands) {
    buffer_print(out, "#compdef %s\n", page->name);
    add_zsh_cases(out, page, commands);
}

static void add_fish_flags(Buffer *out, const Command *page, const Command *command) {
    const Flag *flag = NULL;
    for (int i = 0; (flag = flag_at(command, i)); i++) {
        buffer_print(out, "complete -c %s -l %s", page->name, flag->name);
        if (command != page) {
            buffer_print(out, " -n '__fish_seen_subcommand_from %s'", command_word(command));
        }
        if (value_at(command, flag, 0)) {
            add_values(out, " -x -a '", command, flag, "' -d '");
        } else {
            buffer_print(out, "%s -d '", flag->placeholder ? " -r" : "");
        }
        add_description(out, flag->help, "'\n");
    }
}

void completion_fish(Buffer *out, const Command *page, const Command *const *commands) {
    add_fish_flags(out, page, page);
    for (; commands && *commands; commands++) {
        buffer_print(out, "complete -c %s -n __fish_use_subcommand -f -a %s -d '", page->name,
                     (*commands)->name);
        add_description(out, (*commands)->summary, "'\n");
        add_fish_flags(out, page, *commands);
        for (const Command *const *inner = (*commands)->subcommands; inner && *inner; inner++) {
            buffer_print(out, "complete -c %s -n '__fish_seen_subcommand_from %s' -a %s -d '", page->name,
                         (*commands)->name, command_word(*inner));
            add_description(out, (*inner)->summary, "'\n");
            add_fish_flags(out, page, *inner);
        }
    }
}

# Writes completions for bash, zsh and fish under $SHARE, from the --help texts that help.awk has read.

function is_flag(n) {
    return kind[n] == "item" && term[n] ~ /^--/
}

function is_command(n) {
    return kind[n] == "item" && section[n] == "Commands"
}

function flag_name(n,    name) {
    name = term[n]
    sub(/[ ,].*/, "", name)
    return name
}

# The brain's options show no placeholder; its switches come before them.
function takes_value(p, n,    before) {
    if (page_name[p] != "pbrain-sente" || term[n] ~ / /) {
        return term[n] ~ / /
    }
    for (before = first_line[p]; before < n && body[before] !~ /^Options/; before++) {
    }
    return before < n
}

# The values that a description lists, as in "how to score: a, b or c", or else the terms under a heading
# named after the flag, as "Presets" is after --preset.
function choices(p, n,    words, items, count, i, result) {
    words = body[n]
    sub(/ *[;([].*/, "", words)
    sub(/.*: /, "", words)
    gsub(/,? or /, ", ", words)
    count = split(words, items, ", ")
    for (i = 1; i <= count && items[i] ~ /^([0-9]+ )?[a-z][a-z0-9-]*$/; i++) {
        sub(/.* /, "", items[i])
        result = result " " items[i]
    }
    if (i <= 2) {
        result = ""
        for (i = first_line[p]; i <= last_line[p]; i++) {
            if (kind[i] == "item" && !is_flag(i) && "--" tolower(section[i]) == flag_name(n) "s") {
                result = result " " term[i]
            }
        }
    }
    return substr(result, 2)
}

function command_of(p,    words) {
    split(page_name[p], words, " ")
    return words[2]
}

# Fit for single quotes in every shell, and for zsh's brackets.
function describe(n,    words) {
    words = body[n]
    gsub(/[\\`]/, "", words)
    gsub(/'/, "'\"'\"'", words)
    gsub(/\[/, "(", words)
    gsub(/\]/, ")", words)
    return words
}

function put(line) {
    print line > file
}

function write_bash(program,    p, n, words, commands) {
    file = ENVIRON["SHARE"] "/bash-completion/completions/" program
    put("_" program "() {\n    local word=$2 previous=$3 page=" program " words=")
    put("    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}")
    if (program == "sente") {
        put("    [[ $COMP_CWORD -eq 1 || $previous == help ]] || page+=\" ${COMP_WORDS[1]}\"")
    }
    put("    case \"$page $previous\" in")
    for (p = first_page[program]; p <= last_page[program]; p++) {
        words = ""
        for (n = first_line[p]; n <= last_line[p]; n++) {
            words = words (is_flag(n) || is_command(n) ? flag_name(n) " " : "")
            if (is_flag(n) && takes_value(p, n)) {
                put("    '" page_name[p] " " flag_name(n) "') words='" choices(p, n) "' ;;")
            }
        }
        if (page_name[p] == "sente") {
            commands = "    'sente '*) words='" words "--help --version' ;;"
        } else {
            put("    '" page_name[p] " '*) [[ $word != -* ]] || words='" words (words ~ /--help / ? "" : "--help") "' ;;")
        }
    }
    put((program == "sente" ? commands "\n" : "") "    esac")
    put("    COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n}\ncomplete -o default -F _" program " " program)
    close(file)
}

function put_zsh_flags(p,    n, values) {
    put("    _arguments \\")
    for (n = first_line[p]; n <= last_line[p]; n++) {
        if (is_flag(n)) {
            values = choices(p, n) == "" ? "_files" : "(" choices(p, n) ")"
            put("        '*" flag_name(n) (takes_value(p, n) ? "=[" describe(n) "]:value:" values : "[" describe(n) "]") "' \\")
        }
    }
    put("        '*:file:_files'")
}

function write_zsh(program,    p, n) {
    file = ENVIRON["SHARE"] "/zsh/site-functions/_" program
    put("#compdef " program)
    p = first_page[program]
    if (p == last_page[program]) {
        put_zsh_flags(p)
    } else {
        put("if ((CURRENT == 2)); then\n    local -a commands=(")
        for (n = first_line[p]; n <= last_line[p]; n++) {
            if (is_command(n)) {
                put("        '" term[n] ":" describe(n) "'")
            }
        }
        put("    )\n    _describe command commands\n    return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in")
        while (++p <= last_page[program]) {
            put(command_of(p) ")")
            put_zsh_flags(p)
            put("    ;;")
        }
        put("esac")
    }
    close(file)
}

function write_fish(program,    p, n, start, values) {
    file = ENVIRON["SHARE"] "/fish/vendor_completions.d/" program ".fish"
    for (p = first_page[program]; p <= last_page[program]; p++) {
        start = "complete -c " program (command_of(p) == "" ? "" : " -n '__fish_seen_subcommand_from " command_of(p) "'")
        for (n = first_line[p]; n <= last_line[p]; n++) {
            if (is_command(n)) {
                put(start " -n __fish_use_subcommand -f -a " term[n] " -d '" describe(n) "'")
            } else if (is_flag(n)) {
                values = !takes_value(p, n) ? "" : choices(p, n) == "" ? " -r" : " -x -a '" choices(p, n) "'"
                put(start " -l " substr(flag_name(n), 3) values " -d '" describe(n) "'")
            }
        }
    }
    close(file)
}

END {
    for (p = pages; p >= 1; p--) {
        split(page_name[p], name_words, " ")
        first_page[name_words[1]] = p
        if (!(name_words[1] in last_page)) {
            last_page[name_words[1]] = p
        }
    }
    for (program in first_page) {
        write_bash(program)
        write_zsh(program)
        write_fish(program)
    }
}

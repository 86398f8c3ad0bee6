# Writes a manual page for each --help text that help.awk has read, into $SHARE/man/man1.

function escape(words,    result, i, character) {
    result = words ~ /^[.']/ ? "\\&" : ""
    for (i = 1; i <= length(words); i++) {
        character = substr(words, i, 1)
        result = result (character in ESCAPES ? ESCAPES[character] : character)
    }
    return result
}

# Sets `quoted code` in bold.
function prose(words,    parts, count, i, result) {
    count = split(words, parts, "`")
    for (i = 1; i <= count; i++) {
        result = result (i % 2 ? escape(parts[i]) : "\\fB" escape(parts[i]) "\\fR")
    }
    return result
}

function topic(p,    name) {
    name = page_name[p]
    gsub(/ /, "-", name)
    return name
}

function put(line) {
    print line > file
}

function put_section(title) {
    put(".SH \"" escape(toupper(title)) "\"")
    fresh = 1
}

function put_synopsis(p,    n, count) {
    put_section("Synopsis")
    for (n = first_line[p]; n <= last_line[p]; n++) {
        if (kind[n] == "usage") {
            put((count++ ? ".br\n" : "") "\\fB" escape(page_name[p]) "\\fR" escape(substr(body[n], length(page_name[p]) + 1)))
        }
    }
}

function put_item(n,    name) {
    name = term[n]
    sub(/ .*/, "", name)
    put(".TP\n\\fB" escape(name) "\\fI" escape(substr(term[n], length(name) + 1)) "\\fR")
    put(body[n] == "" ? "\\&" : prose(body[n]))
}

function put_body(p,    n, opened) {
    for (n = first_line[p]; n <= last_line[p]; n++) {
        if (kind[n] == "usage" || kind[n] == "blank") {
            continue
        }
        if (kind[n] == "heading" || !opened) {
            put_section(kind[n] == "heading" ? body[n] : "Description")
            opened = 1
        }
        if (kind[n] == "heading") {
            continue
        }
        if (kind[n] != "item" && kind[n] != kind[n - 1] && !fresh) {
            put(".PP")
        }
        fresh = 0
        if (kind[n] == "item") {
            put_item(n)
        } else if (kind[n] == "text") {
            put(prose(body[n]))
        } else {
            put((kind[n - 1] == "literal" ? "" : ".EX\n") escape(body[n]) (kind[n + 1] == "literal" ? "" : "\n.EE"))
        }
    }
}

# The workbench's page names all others; they name the two programs.
function put_references(p,    other, names) {
    for (other = 1; other <= pages; other++) {
        if (other != p && (page_name[p] == "sente" || page_name[other] !~ / /)) {
            names = names (names == "" ? "" : ",\n") ".BR " escape(topic(other)) " (1)"
        }
    }
    put_section("See also")
    put(names "\n.PP\nThe full manual is in share/doc/sente, under the prefix that holds this page.")
}

END {
    ESCAPES["\\"] = "\\e"
    ESCAPES["-"] = "\\-"
    ESCAPES["'"] = "\\(aq"
    ESCAPES["\""] = "\\(dq"
    ESCAPES["~"] = "\\(ti"
    ESCAPES["^"] = "\\(ha"
    SUMMARIES["pbrain-sente"] = "a Gomoku, Renju and Caro brain for the Gomocup protocol"
    SUMMARIES["sente"] = "a workbench for Gomoku, Renju and Caro"

    for (p = 1; p <= pages; p++) {
        file = ENVIRON["SHARE"] "/man/man1/" topic(p) ".1"
        put(".TH " toupper(topic(p)) " 1 " date " \"Sente " version "\" \"Sente Manual\"\n.nh\n.ad l")
        put_section("Name")
        put(escape(topic(p)) " \\- " prose(p in summary ? summary[p] : SUMMARIES[page_name[p]]))
        put_synopsis(p)
        put_body(p)
        put_references(p)
        close(file)
    }
}

# Reads the programs' --help texts, each after a line "=== NAME", for manual.awk and completion.awk.
#
# Page p has page_name[p] and lines first_line[p] to last_line[p]. Line n has a kind[n]:
#   usage, heading, text, blank   with its words in body[n]
#   item                          a flag, command or other term[n], described by body[n]
#   literal                       an indented line to be kept as it is

function add(line_kind, line_body) {
    kind[++lines] = line_kind
    body[lines] = line_body
    last_line[pages] = lines
}

function add_item(line, term_length) {
    add("item", substr(line, term_length + 1))
    sub(/^ +/, "", body[lines])
    term[lines] = substr(line, 1, term_length)
    section[lines] = heading
}

function add_indented(line,    words) {
    words = substr(line, 3)
    if (heading ~ /^Examples?$/) {
        add("literal", words)
    } else if (words ~ /^ /) {
        if (kind[lines] == "item") {
            sub(/^ +/, "", words)
            body[lines] = body[lines] " " words
        } else {
            add("literal", words)
        }
    } else if (match(words, /  /)) {
        add_item(words, RSTART - 1)
    } else if (match(words, /^--[^ ]+( [A-Z][^ ]*)?/) || (heading == "Commands" && match(words, /^[^ ]+/))) {
        # A long term leaves a single space before its description.
        add_item(words, RLENGTH)
    } else {
        add("literal", words)
    }
}

/^=== / {
    page_name[++pages] = substr($0, 5)
    first_line[pages] = lines + 1
    heading = ""
    next
}
index($0, page_name[pages] ": ") == 1 && lines < first_line[pages] {
    summary[pages] = substr($0, length(page_name[pages]) + 3)
    next
}
/^Usage: / { add("usage", substr($0, 8)); next }
/^ +[^ ]/ && kind[lines] == "usage" { sub(/^ +(or: +)?/, ""); add("usage", $0); next }
/^ *$/ { add("blank", ""); next }
/^  / { add_indented($0); next }
/^[A-Z].*:$/ && kind[lines] == "blank" {
    # "Limits, for every engine:" is a heading, and a remark under it.
    heading = $0
    sub(/[,.:].*/, "", heading)
    add("heading", heading)
    remark = substr($0, length(heading) + 3)
    if (remark != "") {
        add("text", toupper(substr(remark, 1, 1)) substr(remark, 2))
    }
    next
}
{ add("text", $0) }

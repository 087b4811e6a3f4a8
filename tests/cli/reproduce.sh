#!/usr/bin/env bash
# holdfast check --reproduce: each file is built and run by the command at its top, and must fail where it says.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# fails_at FILE PLACE: from any folder, the reproducer fails with a report that names the place.
fails_at() {
    local command
    command=$(sed -n 's/^ \*     \((cd .*\)/\1/p' "$1")
    if (cd / && sh -c "$command") >out 2>&1; then
        fail "$1 does not fail"
    fi
    has out 'runtime error:|ERROR: AddressSanitizer|Assertion .* failed|There was 1 failure'
    has out "$2\\b"
}

# all_fail FILE: the lines that it marks are refuted, and each reproducer fails at its own.
all_fail() {
    local line reproducer
    expect 1 holdfast check --format json --reproduce made "$1"
    json '[.. | objects | select(has("test_case") or has("units") or has("reproducer_doubt"))] == []'
    jq -r '.functions[].obligations[] | select(.verdict == "refuted") | "\(.line) \(.reproducer)"' out | sort -n >listed
    equal "$(cut -d' ' -f1 listed | uniq)" "$(grep -nE '(/\*|//) fails' "$1" | cut -d: -f1)"
    while read -r line reproducer; do
        fails_at "$reproducer" "$1:$line" </dev/null
    done <listed
}

write_overrun() {
    printf '%s\n' 'int table[4];' 'int get(int at) { return table[at & 4]; }' >"${1:-get.c}"
}

test_every_sort_of_input_in_c() {
    cp "$repository/tests/cli/reproduce/inputs.c" .
    all_fail inputs.c
}

test_every_sort_of_input_in_java() {
    needs_java
    cp "$repository/tests/cli/reproduce/Inputs.java" .
    all_fail Inputs.java
}

# A stack whose state only calls can set, in files that each need flags of their own.
write_stack() {
    mkdir -p src include build
    printf '%s\n' 'struct stack { int items[DEPTH]; int top; };' 'int spare(void);' >include/stack.h
    printf '%s\n' '#include <stack.h>' '#include <stdlib.h>' \
        'struct stack *stack_new(void) { struct stack *s = malloc(sizeof *s); if (s) s->top = 0; return s; }' \
        'int spare(void) { return SPARE; }' 'int main(void) { return 0; }' >src/new.c
    printf '%s\n' '#include <stack.h>' 'void push(struct stack *s, int item) {' \
        '    if (s->top < DEPTH + spare()) s->items[s->top++] = item;' '}' >src/push.c
}

test_earlier_calls_under_each_file_s_flags() {
    write_stack
    jq -n --arg folder "$PWD/build" '[["new", "-DSPARE=1"], ["push", "-std=c89"]] | map({directory: $folder,
        file: "../src/\(.[0]).c", arguments: ["gcc", "-I../include", "-DDEPTH=40", .[1], "-c", "../src/\(.[0]).c"]})' \
        >build/compile_commands.json
    expect 1 holdfast check --reproduce made
    has out '^  reproducer: made/push_3_index.c$'
    has made/push_3_index.c '^ \* Shows src/push.c:3: push: an index is out of bounds.*index 40, size 40$'
    [[ $(wc -l <made/push_3_index.c) -lt 40 ]] || fail "41 calls are not a loop"
    fails_at made/push_3_index.c push.c:3
}

test_a_record_keeps_its_flags() {
    write_stack
    expect 0 holdfast run -- sh -c 'cd build && gcc -I ../include -DDEPTH=3 -DSPARE=1 -c ../src/new.c ../src/push.c'
    cd src
    expect 1 holdfast check --reproduce made
    fails_at made/push_3_index.c push.c:3
}

test_names_and_flags_stay_text() {
    local folder="it's \$(touch stolen) */ \\u"
    mkdir -p "$folder"
    write_overrun "$folder/get.c"
    expect 1 holdfast check --reproduce "$folder/made" "$folder/get.c" -- "-DA=\"*/ '\`touch stolen\`' ??/\""
    fails_at "$folder/made/get_2_index.c" get.c:2
    equal "$(find . -name stolen)" ''

    write_overrun
    expect 1 holdfast check --reproduce made get.c -- $'-DA=\t1'
    has out '^  no reproducer: a path or a flag has a control character'
    equal "$(ls made)" ''
}

test_only_its_own_files_are_replaced() {
    write_overrun
    mkdir made
    echo mine >made/get_2_index.c
    ln -s ../absent made/get_2_index_2.c
    expect 1 holdfast check --reproduce made get.c
    has out 'reproducer: made/get_2_index_3.c$'
    expect 1 holdfast check --reproduce made get.c
    equal "$(cat made/get_2_index.c; ls made)" $'mine\nget_2_index.c\nget_2_index_2.c\nget_2_index_3.c'
    [[ -L made/get_2_index_2.c ]] || fail "the link is gone"
}

test_it_runs_nothing_and_changes_no_verdict() {
    write_overrun
    printf '%s\n' '#include <stdio.h>' '__attribute__((constructor)) void mark(void) { fopen("ran", "w"); }' >>get.c
    expect 1 holdfast check get.c
    mv out plain
    expect 1 holdfast check --reproduce made get.c
    equal "$(grep -v reproducer: out)" "$(cat plain)"
    [[ ! -e ran ]] || fail "the program ran"
}

test_what_it_cannot_set_is_said() {
    printf '%s\n' '#include <stdlib.h>' 'int table[4];' 'int get(void) {' '    int *p = malloc(4);' \
        '    return p ? table[*p & 4] : 0;' '}' >get.c
    expect 1 holdfast check --reproduce made get.c
    has out '^  reproducer: made/get_5_index.c; it may not fail: it cannot set uninitialised memory$'
    has made/get_5_index.c 'It may not fail: it cannot set '
}

test_an_overrun_within_a_struct_gets_none() {
    printf '%s\n' '#include <string.h>' 'struct pair { char first[8], second[8]; };' \
        'void early(struct pair *p, unsigned n) { memset(p->first, 1, n & 9); }' \
        'void late(struct pair *p, unsigned n) { memset(p->second + 1, 1, n & 8); }' >pair.c
    expect 1 holdfast check --reproduce made pair.c
    has out '^  no reproducer: it overruns one field into the next'
    equal "$(ls made)" late_4_length.c
    fails_at made/late_4_length.c pair.c:4
}

test_a_folder_that_cannot_be_made() {
    write_overrun
    expect 2 holdfast check --reproduce get.c get.c
    says 'cannot write reproducers in get.c: Not a directory'
    expect 2 holdfast check --reproduce '' get.c
    says 'needs a'
}

run_tests "$@"

#!/usr/bin/env bash
# The setting `contracts` adds a user's own rows to the table.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# Takes the example from the manual.
write_example() {
    sed -n '/^# sensor.contracts/,/^```/p' "$repository/docs/library.md" | grep -v '^```' >sensor.contracts
    sed -n '/^\/\* log.c/,/^```/p' "$repository/docs/library.md" | grep -v '^```' >log.c
}

verdicts_are() {
    equal "$(jq -r '[.functions[].obligations[].verdict] | join(" ")' out)" "$1"
}

test_the_manuals_example() {
    write_example
    expect 0 holdfast prove --json --contracts sensor.contracts log.c
    verdicts_are 'proved proved'
    expect 1 holdfast prove --json log.c
    verdicts_are 'refuted'
}

test_a_broken_requirement_is_refuted() {
    write_example
    sed -i 's/channel < 4/channel <= 4/' log.c
    echo 'contracts = sensor.contracts' >holdfast.conf
    expect 1 holdfast check --format json log.c
    json '[.functions[].obligations[] | select(.verdict == "refuted") | .kind] == ["index"]'
}

test_an_edit_of_the_file_is_not_hidden_by_the_cache() {
    write_example
    expect 0 holdfast prove --contracts sensor.contracts log.c
    sed -i 's/\\result <= n/\\result <= n + 1/' sensor.contracts
    expect 1 holdfast prove --contracts sensor.contracts log.c
}

test_a_row_replaces_the_installed_one() {
    printf '%s\n' '#include <stdlib.h>' 'int table[32768];' 'int pick(void) { return table[rand()]; }' >pick.c
    expect 1 holdfast prove pick.c
    printf '%s\n' 'rand (): writes library; input; ensures \result >= 0 && \result <= 32767' >'my "rand".contracts'
    expect 0 holdfast prove --json --contracts 'my "rand".contracts' pick.c
    verdicts_are proved
}

test_an_input_has_the_name_that_the_source_uses() {
    printf '%s\n' '#include <stdio.h>' 'int table[4];' 'void f(void) { int n; scanf("%d", &n); table[n] = 0; }' >scan.c
    expect 1 holdfast prove scan.c
    has out 'refuted by n after scanf\(\) at line 3 = '
}

test_a_build_does_not_read_the_file() {
    write_example
    holdfast-cc -O2 -c log.c -o without.o
    echo 'no row' >sensor.contracts
    echo 'contracts = sensor.contracts' >holdfast.conf
    expect 0 holdfast-cc -O2 -c log.c -o with.o
    cmp with.o without.o
}

with_mark() { printf '\xef\xbb\xbf' && cat; }
with_crlf() { sed 's/$/\r/'; }
with_cr() { tr '\n' '\r'; }
in_utf16() { iconv -f UTF-8 -t UTF-16; }
with_tabs() { sed 's/ \+/\t/g; s/$/ \t/'; }
with_no_break_spaces() { sed 's/ /\xc2\xa0/g'; }
with_blank_before_colon() { sed 's/):/) :/'; }
without_last_newline() { head -c -1; }

test_files_as_people_save_them() {
    write_example
    for way in with_mark with_crlf with_cr in_utf16 with_tabs with_no_break_spaces with_blank_before_colon \
        without_last_newline; do
        $way <sensor.contracts >"$way"
        expect 0 holdfast prove --json --contracts "$way" log.c
        verdicts_are 'proved proved'
    done
}

test_a_missing_file_is_named() {
    write_example
    expect 2 holdfast prove --contracts gone.contracts log.c
    says 'gone.contracts: .*No such file'
    expect 2 holdfast check --contracts . log.c
    says 'directory|folder|regular'
}

test_a_bad_row_is_named_by_its_line() {
    write_example
    while IFS='|' read -r row problem; do
        printf '# mine\r\n\r\n%s\r\n' "$row" >bad.contracts
        expect 2 holdfast prove --contracts bad.contracts log.c
        says "bad.contracts:3: .*$problem"
    done <<'END'
f (n) writes nothing|a row is written as
f (int n): writes nothing|"int n" cannot be a parameter
f (n): ensures \result > 0|must say what the function writes
f (n): writes nothing; ensure n > 0|no clause begins with "ensure"
f (n): writes nothing; ensures n >|cannot be read
f (n): writes nothing; ensures m > 0|m is no parameter
f (n): writes nothing; returns \result|result is no parameter
f (p): writes nothing; ensures p.size2 > 0|no field .size2
f (n): writes 4|`writes` is followed by
f (n): writes|cannot be read
f (n): writes nothing; requires n > 0|`requires` is followed by
f (n): writes nothing; format printf|parameters end with
f (n): writes nothing; lends 3|`lends` is followed by
END
}

run_tests "$@"

#!/usr/bin/env bash
# Settings and sources as editors and people save them work like clean ones.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

ways=(with_mark with_crlf with_cr in_latin1 with_stray_blanks without_last_newline)
with_mark() { printf '\xef\xbb\xbf' && cat; }
with_crlf() { sed 's/$/\r/'; }
with_cr() { tr '\n' '\r'; }
in_latin1() { iconv -f UTF-8 -t LATIN1; }
in_utf16() { iconv -f UTF-8 -t UTF-16; }
with_stray_blanks() { sed 's/$/ \t/'; }
without_last_newline() { head -c -1; }
with_no_break_spaces() { sed 's/ /\xc2\xa0/g; s/$/\xc2\xa0/'; }
with_quotes() { sed 's/= \(.*\)/= "\1"/'; }
in_capitals() { sed 's/^llm-tokens/LLM_TOKENS/; s/^effort = deep/Effort = DEEP/; s/= yes/= Yes/'; }

test_settings() {
    printf '%s\n' 'effort = deep' '# café' 'exclude-files = Vendor, gen' 'strict = yes' 'llm-tokens = 9K' >clean
    for way in cat "${ways[@]}" in_utf16 with_no_break_spaces with_quotes in_capitals; do
        $way <clean >holdfast.conf
        expect 0 holdfast config --json
        equal "$(jq -r '.settings | [.effort, .["exclude-files"], .strict, .["llm-tokens"]][].value' out | xargs) $way" \
            "deep Vendor,gen 1 9K $way"
    done
}

test_what_cannot_be_decoded_is_refused() {
    # Half a character, and half a surrogate pair.
    for bytes in '\xff\xfe\x41\x41\x41' '\xff\xfe\x41\xd8\x41\x41'; do
        printf '%b' "$bytes" >holdfast.conf
        expect 2 holdfast config
        says 'holdfast.conf: cannot read it: it starts as UTF-16 but cannot be decoded'
    done
}

write_source() {
    printf '%s\n' '#include <assert.h>' '/* café */' 'int count(int n) {' '    int i = 0, j = 0;' \
        '    for (; i < n; i++) {' '        j++;' '    }' '    assert(i == j && "déjà vu");' '    return j;' '}' >clean
    cp clean count.c
}

test_c_sources() {
    write_source
    holdfast prove --json count.c >expected
    holdfast-cc -S count.c
    for way in "${ways[@]}"; do
        $way <clean >count.c
        expect 0 holdfast prove --json count.c
        cmp out expected || fail "$way changes the results"
        expect 0 holdfast-cc -S count.c -o other.s
        equal "$(grep -a 'check failed' other.s)" "$(grep -a 'count.c:5: count: proved check failed' count.s)"
    done
}

test_annotate_keeps_the_way_of_the_file() {
    write_source
    holdfast annotate --all --write count.c
    mv count.c annotated
    has annotated '^        assert\('
    for way in with_mark with_crlf in_latin1 without_last_newline; do
        $way <clean >count.c
        expect 0 holdfast annotate --all --write count.c
        $way <annotated | cmp - count.c || fail "$way changes the asserts"
    done
    with_cr <clean >count.c
    expect 2 holdfast annotate count.c
    says 'count.c has lines that end in CR alone'
}

run_tests "$@"

#!/usr/bin/env bash
# holdfast prove: verdicts and exit codes, compiler flags, and clear errors.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# An assert about the parameter n would be a precondition, so these are about a copy, m.
write_assert() {
    printf '#include <assert.h>\nstatic void unused(int n) {\n    int m = n; assert(%s);\n}\n' "$2" >"$1"
}

test_proved() {
    write_sample
    expect 0 holdfast prove squeeze.c
    has out 'w <= r'
    has out 'squeeze.c:11: assert proved'
    has out '^verdict: proved$'
    expect 0 holdfast prove --json --timeout 60 squeeze.c
    json '.verdict == "proved" and .functions[0].file == "squeeze.c"'
    equal "$(ls -A "$TMPDIR")" ''
}

test_refuted_even_with_the_flags_of_a_release_build() {
    write_assert wrong.c 'm != LIMIT'
    expect 1 holdfast prove wrong.c -- -DLIMIT=9 -DNDEBUG -O2 -c -o wrong.o -MMD
    has out 'wrong.c:3: assert refuted by n = 9'
    equal "$(echo wrong.*)" wrong.c
}

test_no_file_of_a_build_is_written() {
    write_assert wrong.c 'm != 9'
    mkdir build
    cd build
    expect 1 holdfast prove ../wrong.c -- -owrong.o -MD -MFwrong.d -Wp,-MMD,other.d -save-temps --coverage -fstack-usage
    equal "$(echo *)" "err out"
}

test_a_refuted_index_does_not_hide_behind_the_verdict() {
    printf '%s\n' '#include <assert.h>' 'int ring[8];' \
        'int back(unsigned at) { at %= 9; assert(at < 9); return ring[at]; }' >ring.c
    expect 1 holdfast prove ring.c
    has out '^verdict: proved$'
    equal "$(tail -1 out)" 'obligations: 1 refuted (1 index), 0 unknown, 0 conditional, 1 proved (1 assert)'
}

test_no_assert() {
    echo 'int one(void) { return 1; }' >plain.c
    CC=clang expect 0 holdfast prove --json plain.c
    json '.verdict == "none"'
}

test_entry_makes_the_files_one_program() {
    printf '#include <assert.h>\nvoid small(int n) { assert(n < 10); }\n' >small.c
    echo 'void small(int); int main(void) { small(3); return 0; }' >main.c
    expect 0 holdfast prove small.c main.c
    has out '^verdict: conditional$'
    expect 0 holdfast prove --entry main small.c main.c
    has out '^verdict: proved$'
    expect 2 holdfast prove --entry absent small.c main.c
    says absent
}

test_emit() {
    write_sample
    expect 0 holdfast prove --emit dot squeeze.c
    has out '^digraph'
    expect 2 holdfast prove --emit png squeeze.c
    says 'png|emit'
}

test_file_names_stay_text() {
    # shellcheck disable=SC2016 # The name must not be expanded, here or by Holdfast.
    local name='@a "b" $(touch ran).c'
    write_assert "$name" 'm != 9'
    expect 1 holdfast prove --json "$name"
    equal "$(jq -r '.functions[0].file' out)" "$name"
    [[ ! -e ran ]] || fail "a shell saw the name"
}

test_errors() {
    expect 2 holdfast prove
    says 'needs a source file'
    expect 2 holdfast prove absent.c
    says 'absent.c: No such file'
    expect 2 holdfast prove holdfast.conf
    says 'not a source file'
    write_sample
    expect 2 holdfast prove --timeout soon squeeze.c
    says timeout
    expect 2 holdfast prove --exclude-files 's*' squeeze.c
    says 'left out'
    echo 'int broken(' >broken.c
    expect 2 holdfast prove --json broken.c
    is_empty out
    has err '^broken.c:.*error'
    has err '^holdfast: broken.c does not compile'
}

test_a_nested_root_does_not_escape_the_users_exclusion() {
    write_sample
    git init -q .
    mkdir -p secret open "$HOME/.config/holdfast"
    echo 'exclude-files = secret' >"$HOME/.config/holdfast/holdfast.conf"
    touch secret/holdfast.conf open/holdfast.conf
    cp squeeze.c secret
    cp squeeze.c open
    expect 2 holdfast prove secret/squeeze.c
    says 'left out'
    expect 0 holdfast prove open/squeeze.c
}

test_without_a_solver_nothing_is_proved() {
    write_sample
    expect 1 holdfast prove --json --solver /absent/cvc5 squeeze.c
    json '.verdict == "unknown"'
    says cvc5
    expect 2 holdfast prove --strict --solver /absent/cvc5 squeeze.c
    expect 2 holdfast prove --emit acsl --solver /absent/cvc5 squeeze.c
    says cvc5
    for name in one two; do
        echo "int $name(char *s, int n) { int w = 0; for (int r = 0; r < n; r++) if (s[r] != *\"$name\") w++; return w; }"
    done >no_assert.c
    expect 2 holdfast prove --jobs 2 --solver /absent/cvc5 no_assert.c
    says cvc5
}

test_a_broken_engine_is_an_error() {
    write_sample
    install_into copy
    script copy/lib/holdfast/holdfast-engine 'echo "{}"'
    expect 2 copy/bin/holdfast prove squeeze.c
    says 'unusable'
    rm copy/lib/holdfast/holdfast-engine
    expect 2 copy/bin/holdfast prove squeeze.c
    says 'holdfast-engine could not be run'
}

run_tests "$@"

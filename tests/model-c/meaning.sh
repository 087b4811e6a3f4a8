#!/usr/bin/env bash
# The text of a suggestion, the check compiled from it, and the solver's verdict on it all mean the same.
# shellcheck source=tests/model-c/support.sh
source "$(dirname "$0")/support.sh"

with_status() {
    jq --raw-output --arg pattern "$1" \
        '.results.functions[] | select(any(.suggestions[]?; .status | test($pattern))) | .name' records/*.json | sort
}

compare_with_gcc() {
    python3 "$repository/tests/model-c/random_conditions.py" "${SEED:-1}" "${COUNT:-40}"
    expect 0 gcc -w "$@" -DORACLE -fsanitize=undefined -fno-sanitize=shift-base -fsanitize-undefined-trap-on-error \
        program.c -o oracle
    ./oracle | sort >false
    serve_model "$(cat rules.json)"
    compile -w -O2 -fchecking=2 "$@" program.c -o program
    is_empty err
    expect 0 ./program
    cut -d' ' -f3 err | tr -d : | sort >failed
    with_status '^(suggested|proved|implied)$' >kept
    [[ $(wc -l <failed) -gt 20 ]] || fail "too few checks failed for a comparison"
    comm -12 false kept | diff - failed
}

test_checks_fail_exactly_where_their_text_is_false() {
    compare_with_gcc
}

test_so_they_do_in_a_32_bit_program() {
    [[ $(uname -m) == x86_64 ]] || skip "this needs x86-64"
    COUNT=${COUNT:-20} SEED=${SEED:-2} compare_with_gcc -m32
}

test_pointers_move_in_steps_of_what_they_point_to() {
    cat >span.c <<'END'
volatile long sink;
void use(const int *first, const int *end, int n, unsigned *text) { sink = end - first + n + (text != 0); }
int main(void) { int a[5]; use(a, a + 5, 5, 0); return 0; }
END
    suggest span.c use sink 'first + n == end' sink 'end - first == n' sink 'end - 1 > first + 4' sink 'text != NULL' \
        sink 'first == text' sink 'text - first > 0'
    compile -w span.c -o span
    expect 0 ./span
    equal "$(sed 's/.*failed: //; s/ (.*//' err | paste -sd,)" 'end - 1 > first + 4,text != NULL'
    fates 'first == text' type 'text - first > 0' type
}

run_tests "$@"

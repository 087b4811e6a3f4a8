#!/usr/bin/env bash
# What `prove --emit` prints is checked by z3, which shares nothing with the engine.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

write_program() {
    cat >count.c <<C
extern int __VERIFIER_nondet_int(void);
extern void reach_error(void);
extern void abort(void);
void __VERIFIER_assert(int holds) { if (!holds) { reach_error(); abort(); } }
int seen[4];
int main(void) {
    int n = __VERIFIER_nondet_int(), total = 0;
    for (int i = 0; i < n; i++)
        total += 2;
    seen[1] = total;
    __VERIFIER_assert($1);
    return 0;
}
C
}

emit() {
    expect 0 holdfast prove --entry main --emit "$1" count.c -- -m32
    mv out "$1.txt"
}

test_horn_clauses_are_satisfiable_only_when_safe() {
    write_program 'seen[1] >= 0 && seen[2] == 0'
    emit chc
    equal "$(z3 -T:60 chc.txt)" sat
    write_program 'seen[1] != 6'
    emit chc
    equal "$(z3 -T:60 chc.txt)" unsat
}

test_certificate_needs_its_hypotheses() {
    write_program 'n < 0 || total == 2 * n'
    emit certificate
    equal "$(z3 -T:60 certificate.txt | sort -u)" unsat
    # With only the negated goal left of each check, some check must fail.
    grep -B1 '^(check-sat)\|^(reset)\|^(de' certificate.txt | grep -v '^--$' >goals.txt
    z3 -T:60 goals.txt >answers || true
    grep -qx sat answers || fail "a certificate without hypotheses was confirmed"
}

test_certificate_leaves_out_what_is_refuted() {
    write_program 'total != 6'
    emit certificate
    has certificate.txt 'assert is refuted, and not certified'
}

test_acsl_and_witness_state_the_invariant() {
    write_program 'n < 0 || total == 2 * n'
    emit acsl
    has acsl.txt 'loop invariant (total == 2 \* i|2 \* i == total);'
    emit witness
    has witness.txt 'entry_type: invariant_set'
    has witness.txt 'value: "\(long long\) total == 2 \* \(long long\) i"|value: "2 \* \(long long\) i == '
    has witness.txt 'line: 8'
    has witness.txt 'data_model: ILP32'
    has witness.txt "$(sha256sum count.c | cut -d' ' -f1)"
}

test_witness_of_a_refutation() {
    write_program 'total != 6'
    emit witness
    has witness.txt 'entry_type: violation_sequence'
    has witness.txt 'line: 4'
}

annotated=$repository/tests/engine/programs/annotated.c

test_a_witness_holds_when_it_is_evaluated() {
    local entry
    for entry in '' --entry=main; do
        expect 0 holdfast prove $entry --emit witness "$annotated"
        /usr/bin/python3 "$repository/tests/engine/apply_witness.py" "$annotated" <out >applied.c
        gcc -fsanitize=undefined -fno-sanitize-recover=all applied.c
        ./a.out
        has applied.c '\(i <= 10.*trap'
    done
    expect 0 holdfast prove --emit witness "$annotated"
    has out '"\(long long\) x \+ \(long long\) y == '
    has out '"\(__int128\) x \+ \(__int128\) y == '
    has out '"i <= n \|\| i == 1"'
}

test_acsl_names_no_variable_that_is_one_of_its_keywords() {
    echo 'int f(int real) { int i = 0; while (i < real) i++; return i; }' >real.c
    expect 0 holdfast prove --emit acsl real.c
    has out 'loop invariant i >= 0;'
    lacks out 'invariant.*real'
}

test_acsl_subtracts_only_pointers_to_one_type() {
    cat >clear.c <<'END'
#include <assert.h>
void clear(char *a, int n) {
    for (BYTE *p = (BYTE *)a; p < (BYTE *)a + n; p++)
        *p = 0;
    assert(n < 1 || ((BYTE *)a)[n - 1] == 0);
}
END
    expect 0 holdfast prove --emit acsl clear.c -- -DBYTE=char
    has out 'loop invariant \(p - a\) >= 0;'
    expect 0 holdfast prove --emit acsl clear.c -- '-DBYTE=unsigned char'
    lacks out 'p - a'
}

test_acsl_spells_out_wrapping_and_names_the_loop_statement() {
    expect 0 holdfast prove --emit acsl "$annotated"
    has out 'loop invariant \(unsigned\) \(x \+ y\) == \(unsigned\) \(a \+ b\);'
    has out "annotated.c:$(grep -n ' do {' "$annotated" | cut -d: -f1): tests_last"
    has out "annotated.c:$(grep -n 'while (1)' "$annotated" | cut -d: -f1): tests_inside"
    lacks out jumps
    expect 0 holdfast prove --entry main --emit acsl "$annotated"
    equal "$(grep -c is_called_twice out)" 1
    lacks out 'i >= 7'
}

test_a_witness_is_yaml_whatever_the_file_is_called() {
    write_program 'total >= 0'
    mv count.c $'a "b" \\ \351\n.c'
    expect 0 holdfast prove --entry main --emit witness ./*.c
    /usr/bin/python3 -c 'import sys, yaml; print(ascii(yaml.safe_load(sys.stdin.buffer)[0]["metadata"]))' <out >metadata
    has metadata 'a "b" \\\\ \\xe9\\n.c'
}

test_a_failure_from_made_up_arguments_is_no_violation() {
    echo 'void reach_error(void); int down(int n) { if (n < 0) reach_error(); return n ? down(n - 1) : 0; }
        int main(void) { return down(3); }' >count.c
    emit witness
    has witness.txt 'entry_type: invariant_set'
}

run_tests "$@"

#!/usr/bin/env bash
# holdfast suppress, and what its file does to builds, to annotate and to ccache's digest.
# shellcheck source=tests/model-c/support.sh
source "$(dirname "$0")/support.sh"

test_failures_of_a_passing_run_are_left_out_from_then_on() {
    write_stock
    suggest stock.c take 'shelf->sold +=' 'shelf->stock >= 0' 'int given' 'wanted > 0'
    compile stock.c -o stock
    local flags
    flags=$(holdfast cflags)
    expect 1 holdfast suppress -- sh -c './stock; false'
    [[ ! -e holdfast.suppressions ]] || fail "a failing run suppressed something"
    expect 0 holdfast suppress -- ./stock
    equal "$(grep -v '^#' holdfast.suppressions)" $'holdfast-suppressions 1\nstock.c: take: shelf->stock >= 0'
    [[ $(holdfast cflags) != "$flags" ]] || fail "the digest ignores suppressions"

    sed -i '1i /* Everything moves down. */' stock.c
    compile stock.c -o stock
    fates 'shelf->stock >= 0' suppressed 'wanted > 0' suggested
    expect 0 ./stock
    is_empty err
    expect 0 holdfast annotate stock.c
    has out 'wanted > 0'
    lacks out 'stock >= 0'
}

test_logs_of_every_kind_are_read() {
    printf 'holdfast-suppressions 1\n# Mine.\na.c: f: x>0' >holdfast.suppressions
    cat >log <<'END'
12: holdfast: a.c:3: f: suggested check failed: x > 0 (x = 0)
[INFO] holdfast: src/A b.java:9: A.g: suggested check failed: !s.equals("a (b = c)") && (n > 0) (n = 0, s = null)
holdfast: a.c:4: f: suggested check failed: (x & 1) == (y ? 1 : 0)
holdfast: a.c:5: f: baseline check failed: w <= r (w = 3, r = 2)
{"file":"b.c","line":3,"function":"h","grade":"suggested","condition":"*p != '='","values":"*p = 61"}
{"file":"b.c","line":3,"function":"h","grade":"proved","condition":"i < n"}
END
    expect 0 holdfast suppress - <log
    expect 0 holdfast suppress log
    has out 'No new failure'
    diff - holdfast.suppressions <<'END'
holdfast-suppressions 1
# Mine.
a.c: f: x>0
src/A b.java: A.g: !s.equals("a (b = c)") && (n > 0)
a.c: f: (x & 1) == (y ? 1 : 0)
b.c: h: *p != '='
END
}

test_what_cannot_be_read_is_no_success() {
    expect 2 holdfast suppress - <.
    says 'cannot read -'
    cat >log <<'END'
holdfast: a.c:3: f: suggested check failed: x > 0 (x = 0)
.c:4: g: suggested check failed: y > 0 (y = 0)
{"file":"b.c","line":3,"function":"h","grade":"suggested","condi
END
    for _ in first again; do
        expect 2 holdfast suppress log
        has err '^holdfast: log:2: .*garbled'
        has err '^holdfast: log:3: .*garbled'
        lacks out 'No new failure'
    done
    has holdfast.suppressions '^a.c: f: x > 0$'
}

test_a_bad_file_is_named_and_kept() {
    write_stock
    suggest stock.c take 'int given' 'wanted > 0'
    echo 'holdfast-suppressions 2' >holdfast.suppressions
    compile stock.c -o stock
    says 'holdfast.suppressions:1: .*reads no other version'
    printf 'holdfast-suppressions 1\nnonsense\n' >holdfast.suppressions
    expect 2 holdfast suppress -- ./stock
    says 'holdfast.suppressions:2: expected FILE: FUNCTION: CONDITION'
    has holdfast.suppressions nonsense
    rm holdfast.suppressions
    expect 2 holdfast suppress missing.log
    says 'cannot read missing.log'
}

test_what_is_added_while_the_tests_run_stays_and_so_do_permissions() {
    echo 'holdfast-suppressions 1' >holdfast.suppressions
    chmod 660 holdfast.suppressions
    echo 'holdfast: a.c:3: f: suggested check failed: x > 0 (x = 0)' >first.log
    echo 'holdfast: b.c:3: g: suggested check failed: y > 0 (y = 0)' >second.log
    script tests 'holdfast suppress first.log >/dev/null' 'cat second.log'
    expect 0 holdfast suppress -- ./tests
    equal "$(sed 1d holdfast.suppressions)" $'a.c: f: x > 0\nb.c: g: y > 0'
    equal "$(stat -c %a holdfast.suppressions)" 660
}

run_tests "$@"

#!/usr/bin/env bash
# Each row of library/libc.contracts holds of the real function on random arguments, and a wrong one would be noticed.
# SEED in the environment gives other arguments.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

here=$repository/tests/library

# try_table STATUS TABLE
try_table() {
    "$here/libc_rows.py" "$2" >rows.c
    expect 0 gcc -D_GNU_SOURCE -w -fno-builtin -I "$here" rows.c "$here/trials.c" -lm -o trials
    mkdir scratch
    expect "$1" env -C scratch ../trials "${SEED:-1}"
}

test_every_row_holds() {
    try_table 0 "$repository/library/libc.contracts"
    cat out
    (($(cut -d ' ' -f 1 out) >= 150)) || fail "too few functions were tried"
}

test_wrong_rows_are_noticed() {
    cat >wrong <<'END'
read (fd, buffer, n): writes buffer, n; writes library; ensures \result >= 0
fread (buffer, size, n, stream): writes buffer, n; writes library
getchar (): writes library; ensures \result <= 127
strtol (s, end, base): writes end, 8
strtod (s, end): writes errno
strncat (buffer, s, n): writes buffer, n
snprintf (buffer, n, format, ...): format printf; writes buffer, n; writes errno; ensures \result < n
sscanf (s, format, ...): format scanf; writes errno; ensures \result >= 0
strchr (s, c): writes nothing; ensures \result == NULL || \result - s < s.strlen
malloc (amount): writes errno; ensures \result != NULL
strtok (s, t): writes nothing
abs (i): writes nothing; returns i
strlen (s): writes nothing; returns s.strlen
END
    try_table 1 wrong
    diff - out <<'END' || fail "other rows than these failed"
line 1: read: ensures \result >= 0
line 2: fread: writes memory that the row does not name
line 3: getchar: ensures \result <= 127
line 4: strtol: writes errno
line 5: strtod: writes memory that the row does not name
line 6: strncat: writes memory that the row does not name
line 7: snprintf: ensures \result < n
line 8: sscanf: ensures \result >= 0
line 9: strchr: ensures \result == NULL || \result - s < s.strlen
line 10: malloc: ensures \result != NULL
line 11: strtok: writes memory that the row does not name
line 12: abs: returns i
1 hold, 12 fail, 0 are not in this C library
END
}

test_a_row_without_a_test_is_noticed() {
    echo 'getpgid (process): writes errno' >untested
    expect 1 "$here/libc_rows.py" untested
    has err 'line 1: this test cannot make an argument for .process.'
}

run_tests "$@"

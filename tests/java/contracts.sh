#!/usr/bin/env bash
# Holds each row of library/jdk.contracts against the real JDK, on random arguments.
# shellcheck source=tests/java/support.sh
source "$(dirname "$0")/support.sh"

table=$repository/library/jdk.contracts

hold_against_jdk() {
    javac "${quick[@]}" -d classes "$programs"/contracts/*.java
    expect "$1" java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp classes Contracts "$2"
}

test_the_jdk_keeps_every_row() {
    hold_against_jdk 0 "$table"
    local methods
    methods=$(sed 's/#.*//' "$table" | grep -oE '\bjava\.[^ ]+\)' | sort -u | wc -l)
    has out "^$methods methods, 0 wrong"
}

test_wrong_rows_are_found() {
    cat >wrong.contracts <<'END'
java.lang.String.startsWith(String) (s, part): writes nothing; throws; ensures \result ==> part.length < s.length
java.lang.String.split(String) (s, pattern): writes nothing; throws; ensures \result.length >= 1
java.lang.String.toUpperCase() (s): writes nothing; returns \new; has \result.length = s.length
java.lang.Integer.parseInt(String) (s): writes nothing
java.lang.Math.negateExact(int) (x): writes nothing; throws; returns x
java.lang.StringBuilder.append(char) (b, c): writes nothing; returns b
java.lang.StringBuilder.append(Object) (b, o): writes b.chars; returns b
java.lang.StringBuilder.insert(int,char) (b, at, c): requires index at, b.chars; writes b.chars
java.util.Arrays.sort(int[]) (a): writes nothing; throws
java.util.Collection.add(Object) (c, x): overridable; writes anything; throws; sets c.size = \entry(c.size) + 1
java.util.Collection.clear() (c): overridable; sets c.size = 0
java.util.Iterator.hasNext() (it): overridable; writes nothing; returns it.remaining > 0
java.util.List.get(int) (l, i): overridable; requires index i, l.size + 1; writes nothing
java.util.List.size() (l): writes nothing; returns l.size
java.util.List.length() (l): overridable; writes nothing
java.util.BitSet.size() (set): overridable; writes nothing
END
    hold_against_jdk 1 wrong.contracts
    has out '^16 methods, 16 wrong'
    has out 'append\(Object\): it runs the program'
    has out 'clear\(\): it writes bystander.remaining'
    has out 'BitSet.size\(\): the test has no samples'
}

run_tests "$@"

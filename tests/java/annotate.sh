#!/usr/bin/env bash
# holdfast annotate on Java: the diff applies, the result compiles and runs, and the rest of the file is untouched.
# shellcheck source=tests/java/support.sh
source "$(dirname "$0")/support.sh"

test_a_diff_in_the_files_own_style() {
    mkdir -p 'my sources/text'
    local file='my sources/text/Text.java'
    printf '%s\r\n' 'package text;' 'class Text {' $'\tstatic int squeeze(char[] text) { // caf\xe9' $'\t\tint w = 0;' \
        $'\t\tfor (int r = 0; r < text.length; r++)' $'\t\t\tif (text[r] != Limits.SPACE) text[w++] = text[r];' \
        $'\t\treturn w;' $'\t}' $'\tpublic static void main(String[] a) { System.out.println(squeeze(" a b".toCharArray())); }' \
        '}' >"$file"
    echo "package text; class Limits { static final char SPACE = ' '; }" >'my sources/text/Limits.java'
    cp "$file" before
    git init -q .

    expect 0 holdfast annotate "$file" -- -encoding ISO-8859-1
    is_empty err
    cmp before "$file"
    git apply --whitespace=nowarn out
    has "$file" $'^\t\tfor \\(.*\\) \\{\r$'
    has "$file" $'^\t\t\tassert w <= r;\r$'
    has "$file" $'caf\xe9'
    equal "$(grep -cv $'\r$' "$file")" 0

    javac "${quick[@]}" -encoding ISO-8859-1 -Xlint:all -Werror -d classes 'my sources'/text/*.java
    expect 0 java -ea -cp classes text.Text
    equal "$(cat out)" 2
    expect 0 holdfast annotate "$file" -- -encoding ISO-8859-1
    is_empty out
}

test_awkward_programs_still_behave() {
    cp "$programs/Awkward.java" .
    javac "${quick[@]}" -d plain Awkward.java
    expect 0 holdfast annotate --write --effort quick --exclude-functions 'nullArray,onlyCalled*' Awkward.java
    (($(grep -c '^ *assert ' Awkward.java) > 10)) || fail "too few asserts were added"
    javac "${quick[@]}" -d checked Awkward.java
    diff <(java -ea -cp plain Awkward | sed 's/:[0-9]*)//') <(java -ea -cp checked Awkward | sed 's/:[0-9]*)//')
}

test_contracts() {
    cat >Api.java <<'END'
class Api {
    static int at(int[] cells, int index) {
        return cells[index];
    }

    /** @throws NullPointerException for null */
    static int size(String text) {
        return text.length();
    }

    private static int half(int n) {
        int half = n / 2;
        return half;
    }

    static int use(int n) {
        return n > 10 ? half(n) : half(20);
    }
}
END
    expect 0 holdfast annotate --write Api.java
    has Api.java '^        assert cells != null;'
    has Api.java '^        assert (index < cells.length|cells.length > index);'
    has Api.java '^        assert n >=? [0-9]+;'
    has Api.java '^        assert half >= 0;'
    lacks Api.java 'text != null'
}

test_no_assert_reads_the_length_of_null() {
    cat >Maybe.java <<'END'
class Maybe {
    static int advance(int[] cells, int rounds) {
        int i = 0;
        for (int round = 0; round < rounds; round++) {
            if (cells != null && i < cells.length) {
                i++;
            }
        }
        return i;
    }

    public static void main(String[] arguments) {
        advance(null, 3);
    }
}
END
    expect 0 holdfast annotate --write Maybe.java
    has Maybe.java 'assert cells == null \|\| i <= cells.length;'
    javac "${quick[@]}" -d classes Maybe.java
    java -ea -cp classes Maybe
}

test_a_default_serial_version_is_kept() {
    write_count
    sed -i 's/class Count/& implements java.io.Serializable/' Count.java
    expect 0 holdfast annotate Count.java
    is_empty out
    sed -i '1a static final long serialVersionUID = 1;' Count.java
    expect 0 holdfast annotate Count.java
    has out '^\+ +assert found <= i;'
}

run_tests "$@"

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
    expect 0 holdfast annotate --all --write --effort quick --exclude-functions 'nullArray,onlyCalled*' Awkward.java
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
    expect 0 holdfast annotate --all --write Api.java
    has Api.java '^        assert n >=? [0-9]+;'
    has Api.java '^        assert half >= 0;'
    lacks Api.java 'assert.*(cells|text)'
}

test_few_asserts_in_the_words_of_the_project() {
    mkdir -p com/google/common/base
    echo 'package com.google.common.base; public class Preconditions { public static void checkArgument(boolean b) {} }' \
        >com/google/common/base/Preconditions.java
    cat >Noise.java <<'END'
public class Noise {
    private static int pair(byte[] b, int at) {
        return b[at] + b[at + 1];
    }
    public static int safe() { return pair(new byte[4], 0); }
    public static String ends(String s) {
        int n = s.length();
        if (n > 8) return s.substring(0, 2) + s.substring(n - 2, n);
        return s;
    }
    public static int sum(byte[] b) {
        if (b == null) return 0;
        int t = 0;
        for (int i = 0; i < b.length; i++) {
            if (b[i] == 7) t += b[++i];
        }
        return t;
    }
    public static void digits(java.util.BitSet set) {
        for (int c = 'a'; c <= 'f'; c++) {
            set.set(c);
        }
    }
}
END
    cat >Bag.java <<'END'
import static com.google.common.base.Preconditions.checkArgument;
import java.util.Objects;

public final class Bag {
    private final int[] cells = new int[8];
    private int size;
    private Object tag;

    public void add(int value) {
        if (size != cells.length) {
            cells[size] = value;
            size++;
        }
    }

    public void tag(Object tag) {
        this.tag = Objects.requireNonNull(tag);
    }

    public int width(String first, String second, int parts) {
        int width = first.length();
        width /= parts;
        width += second.length();
        return width + twice(3);
    }

    private static int twice(int count) {
        return 2 * count;
    }
}
END
    expect 0 holdfast annotate --write --effort quick Noise.java Bag.java
    equal "$(grep -o 'assert .*' Noise.java)" $'assert at >= 0;\nassert at + 1 < b.length;'
    has Bag.java '^        Objects.requireNonNull\(first, "first"\);$'
    lacks Bag.java '"second"' # A division by zero comes first.
    has Bag.java '^        checkArgument\(count >= 0\);$'
    equal "$(grep -A1 'void add' Bag.java | tail -1)" '        checkInvariants();'
    has Bag.java '^        assert size <= cells.length;$'
    javac "${quick[@]}" -Xlint:all -Werror -d classes Bag.java
}

test_exceptions_stay_what_they_were() {
    cat >Thrower.java <<'END'
public class Thrower {
    public static int at(int[] cells, int index) {
        return cells[index];
    }

    public static int share(int total, int parts) {
        return divide(total, parts);
    }

    private static int divide(int total, int parts) {
        return total / parts;
    }

    protected static int sum(int[] cells, int n) {
        int sum = 0;
        for (int i = 0; i < n; i++) {
            sum += cells[i];
        }
        return sum;
    }

    static void report(Runnable call) {
        try {
            call.run();
        } catch (Throwable thrown) {
            System.out.println(thrown.getClass());
        }
    }

    public static void main(String[] arguments) {
        report(() -> at(null, 0));
        report(() -> at(new int[1], 1));
        report(() -> share(1, 0));
        report(() -> sum(new int[1], 2));
        report(() -> sum(null, 2));
    }
}
END
    javac "${quick[@]}" -d plain Thrower.java
    expect 0 holdfast annotate --all --write Thrower.java
    has Thrower.java 'assert i >= 0;'
    javac "${quick[@]}" -d checked Thrower.java
    equal "$(java -ea -cp checked Thrower)" "$(java -ea -cp plain Thrower)"
}

test_no_assert_holds_for_one_value_of_a_constant_only() {
    echo 'class Limits { static final int step = 1; }' >Limits.java
    cat >Sized.java <<'END'
class Sized {
    private static final int SIZE = 16;
    static final boolean twice = false;

    static int bySize() {
        int j = 0;
        for (int i = 0; i != SIZE; i++) {
            j++;
        }
        return j;
    }

    static int byStep(int n) {
        int j = 0;
        for (int i = 0; i < n; i++) {
            j += Limits.step;
        }
        return j;
    }

    static int byBranch(int n) {
        int j = 0;
        for (int i = 0; i < n; i++) {
            j += twice ? 2 : 1;
        }
        return j;
    }

    public static void main(String[] arguments) {
        System.out.println(bySize() + byStep(5) + byBranch(5));
    }
}
END
    expect 0 holdfast annotate --all --write Sized.java
    has Sized.java 'assert (j == i|i == j);'
    sed -i 's/= 16/= 64/; s/step = 1/step = 3/; s/= false/= true/' Sized.java Limits.java
    javac "${quick[@]}" -d classes Sized.java Limits.java
    equal "$(java -ea -cp classes Sized)" 89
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

    private static int letters(String text, int count) {
        int sum = 0;
        for (int i = 0; text != null && i < count; i++) {
            sum += text.charAt(i);
        }
        return sum;
    }

    public static void main(String[] arguments) {
        letters(null, 0);
        letters("ab", 2);
        advance(null, 3);
    }
}
END
    expect 0 holdfast annotate --all --write Maybe.java
    has Maybe.java 'assert text == null \|\| count <= text.length\(\);'
    has Maybe.java 'assert cells == null \|\| i <= cells.length;'
    javac "${quick[@]}" -d classes Maybe.java
    java -ea -cp classes Maybe
}

test_a_default_serial_version_is_kept() {
    write_count
    sed -i 's/class Count/& implements java.io.Serializable/' Count.java
    expect 0 holdfast annotate --all Count.java
    is_empty out
    says 'left out of .*default serialVersionUID'
    sed -i '1a static final long serialVersionUID = 1;' Count.java
    expect 0 holdfast annotate --all Count.java
    has out '^\+ +assert found <= i;'
}

run_tests "$@"

#!/usr/bin/env bash
# holdfast-javac is javac in all but the checks: the same options, diagnostics, behaviour and reflection.
# shellcheck source=tests/java/support.sh
source "$(dirname "$0")/support.sh"

test_awkward_programs() {
    cp "$programs"/{Awkward,Describe}.java .
    write_count
    sed -i 's/class Count/& implements java.io.Serializable/' Count.java
    same_as_javac -Xlint:all Awkward.java Describe.java Count.java
    has_checks Awkward
    has_checks Deep
    has_checks Count
    runs_the_same Awkward -ea
    runs_the_same Awkward -da
    has out 'null local: java.lang.NullPointerException.*<local.>.*Awkward.java:[0-9]+'

    diff <(java -cp plain Describe Awkward Count "Awkward\$1") <(java -cp checked Describe Awkward Count "Awkward\$1")
    diff <(lines_of plain) <(lines_of checked)
}

# With the names of locals in the class file, checks may have locals of their own.
test_awkward_programs_with_debug_information() {
    cp "$programs/Awkward.java" .
    same_as_javac -g Awkward.java
    has_checks Awkward
    runs_the_same Awkward -ea
}

# The line of each instruction that can throw or call, but for those that checks use too.
lines_of() {
    javap -p -l -c "$1/Awkward.class" | awk '
        /Code:/ { count = 0; split("", lines) }
        /^ +[0-9]+: (invoke|.aload|.astore|[il]div|athrow|getfield|checkcast)/ && !/Holdfast|lastore/ {
            offsets[count++] = $1 + 0
        }
        /^ +line / { lines[$3] = $2 }
        /^$/ {
            for (i = 0; i < count; i++) {
                for (offset = offsets[i]; !(offset in lines); offset--);
                print lines[offset]
            }
            count = 0
        }' | sort -n
}

test_a_finally_block_keeps_its_slots() {
    cat >Cleanup.java <<'END'
public class Cleanup {
    static int count(int[] values, int[] others) {
        int found = 0;
        try {
            for (int i = 0; i < values.length; i++) {
                found += values[i] > 0 ? 1 : 0;
            }
        } finally {
            for (int other : others) {
                found += other;
            }
        }
        return found;
    }

    static int named(int[] values) {
        int found = 0;
        try {
            for (int i = 0; i < values.length; i++) {
                found += values[i] > 0 ? 1 : 0;
            }
        } finally {
            int[] copy = values;
            found += copy.length;
        }
        return found;
    }

    public static void main(String[] arguments) {
        for (Runnable call : new Runnable[] {() -> count(null, null), () -> named(null)}) {
            try {
                call.run();
            } catch (NullPointerException thrown) {
                System.out.println(thrown);
            }
        }
    }
}
END
    for debug in -g:lines -g; do
        same_as_javac $debug Cleanup.java
        runs_the_same Cleanup -ea
    done
    has_checks Cleanup
}

test_a_check_does_not_overflow_the_stack_of_a_method_without_calls() {
    cat >Brink.java <<'END'
public class Brink {
    static int unfinished;

    static int squeeze(int[] values, int n) {
        unfinished++;
        int w = 0;
        for (int r = 0; r < n; r++) {
            if (values[r] != 1) values[w++] = values[r];
        }
        unfinished--;
        return w;
    }

    static void descend(int[] values) {
        try {
            descend(values);
        } catch (StackOverflowError overflow) {
            squeeze(values, 3);
        }
    }

    public static void main(String[] arguments) {
        squeeze(new int[3], 3);
        descend(new int[3]);
        System.out.println(unfinished);
    }
}
END
    same_as_javac Brink.java
    has_checks Brink
    for assertions in -da -ea; do
        runs_the_same Brink $assertions
        equal "$(cat out)" 0
    done
}

test_a_class_runs_without_its_support_class() {
    write_count
    same_as_javac Count.java
    rm "checked/Count\$\$Holdfast.class"
    runs_the_same Count -ea
}

test_the_newest_syntax() {
    (($(jdk_version "$JAVA_HOME") >= 25)) || skip "this needs JDK 25"
    cp "$programs/Modern.java" .
    HOLDFAST_RECORD=$PWD/records same_as_javac Modern.java
    has_checks Modern
    runs_the_same Modern -ea
    expect 0 holdfast report --format json records
    json 'all(.functions[]; .skipped == null)'
}

test_errors_come_once() {
    write_count
    echo 'class Later { int f() { for (;;) { return missing; } } }' >Later.java
    same_as_javac Count.java Later.java
    equal "$(grep -c 'cannot find symbol' err)" 1
    echo 'class Later { int f( }' >Later.java
    same_as_javac Later.java
}

test_bad_and_bare_command_lines() {
    same_as_javac --no-such-option
    same_as_javac Absent.java
    same_as_javac -version
    expect 2 holdfast-javac
    has out '^Usage: javac'
}

test_warnings_as_errors() {
    write_count
    same_as_javac -Xlint:all -Werror -Xdoclint:all,-missing Count.java
    has_checks Count
    sed -i 's/int found = 0;/int found = (int) 0;/' Count.java
    same_as_javac -Xlint:all -Werror Count.java
    has err 'redundant cast'
}

test_encodings_escapes_and_spaces() {
    mkdir 'my sources'
    printf '%s\r\n' 'class Odd {' '    public static void main(String[] a) {' \
        $'        int z\xe4hler = 0; // \\u000a int n = "\xe9t\xe9".length();' \
        $'        \\u0077hile (z\xe4hler < n) z\xe4hler\\u002b+;' \
        $'        System.out.println(z\xe4hler + " " + new Error().getStackTrace()[0]);' '    }' '}' >'my sources/Odd.java'
    printf '%s\n' '-encoding ISO-8859-1' '"my sources/Odd.java"' >'arguments file'
    same_as_javac -J-Xss2m '@arguments file'
    has_checks Odd
    runs_the_same Odd -ea
    has out '^3 Odd.main\(Odd.java:5\)'
}

test_release_8() {
    write_count
    same_as_javac --release 8 Count.java
    has_checks Count
    runs_the_same Count -ea
    javap -v checked/*.class >out
    lacks out 'major version: (5[3-9]|[6-9])'
}

test_accessors_keep_their_numbers() {
    cat >Outer.java <<'END'
class Outer implements java.io.Serializable {
    private int size;
    private long steps;

    class Inner {
        void both() { for (int i = 0; i < size && i < 9; i++, steps++) {} }
    }
}

class Plain {
    private int size;

    class Inner {
        void one() { for (int i = 0; i < size; i++) {} }
    }
}
END
    same_as_javac --release 8 Outer.java
    has_checks Plain
    cmp {plain,checked}/Outer.class
    same_as_javac Outer.java
    has_checks Outer
}

test_argument_files_that_can_be_read_only_once() {
    write_count
    expect 0 holdfast-javac "${quick[@]}" -d checked @/dev/stdin <<<Count.java
    has_checks Count

    install_into copy
    echo rubbish >copy/lib/holdfast/holdfast-javac.jar
    expect 0 copy/bin/holdfast-javac "${quick[@]}" -d fallen @/dev/stdin <<<Count.java
    equal "$(ls fallen)" Count.class

    # Under -implicit:none, errors make plain javac run too.
    echo 'class Broken { int f() { return missing; } }' >Broken.java
    expect 1 holdfast-javac "${quick[@]}" -implicit:none -d checked @<(echo Broken.java)
    has err 'cannot find symbol'
}

test_other_plugins_see_only_the_source() {
    javac "${quick[@]}" -d plugin "$programs/Watcher.java"
    mkdir -p plugin/META-INF/services
    echo Watcher >plugin/META-INF/services/com.sun.source.util.Plugin
    write_count
    same_as_javac -processorpath plugin -Xplugin:Watcher Count.java
    has out 'class Count'
    has_checks Count

    echo 'class Second { void f(int n) { for (int i = 0; i < n; i++) {} } }' >>Count.java
    mkdir named
    echo 'package named;' >named/package-info.java
    for policy in simple byfile; do
        rm -r checked
        same_as_javac -processorpath plugin -Xplugin:Watcher "-XDcompilePolicy=$policy" named/*.java Count.java
        has_checks Count
        has_checks Second
        runs_the_same Count -ea
    done
}

test_modules() {
    mkdir -p src/{app/app,counting/counting}
    write_count
    { echo 'package counting;' && cat Count.java; } >src/counting/counting/Count.java
    echo 'module counting { exports counting; }' >src/counting/module-info.java
    echo 'module app { requires counting; }' >src/app/module-info.java
    echo 'package app; class Main { public static void main(String[] a) { counting.Count.main(a); } }' >src/app/app/Main.java
    same_as_javac --module-source-path src --module app,counting
    has_checks counting/counting/Count
    expect 0 java -ea --module-path checked --module app/app.Main
    equal "$(cat out)" 3
}

test_processors_on_the_class_path() {
    javac "${quick[@]}" -d processor "$programs/Stamp.java"
    mkdir -p processor/META-INF/services
    echo Stamp >processor/META-INF/services/javax.annotation.processing.Processor
    echo 'class User { public static void main(String[] a) { System.out.println(Made.f(3)); } }' >User.java
    local flags=(-cp processor)
    (($(jdk_version "$JAVA_HOME") < 21)) || flags+=(-proc:full)
    same_as_javac "${flags[@]}" User.java
    has err 'saw \[Made\]'
    has_checks Made
    runs_the_same User -ea
}

test_lombok() {
    mvn -B -q dependency:copy -Dartifact=org.projectlombok:lombok:1.18.42 -DoutputDirectory=.
    echo 'lombok.accessors.fluent = true' >lombok.config
    cat >Bag.java <<'END'
@lombok.Value
public class Bag {
    int[] items;

    @lombok.SneakyThrows
    int firstZero() {
        lombok.val own = items();
        int i = 0;
        while (i < own.length && own[i] != 0) {
            i++;
        }
        return i;
    }

    public static void main(String[] arguments) {
        System.out.println(new Bag(new int[] {4, 0}).firstZero());
    }
}
END
    same_as_javac -cp lombok-1.18.42.jar -processorpath lombok-1.18.42.jar Bag.java
    has_checks Bag
    runs_the_same Bag -ea
}

test_a_method_near_the_size_limit() {
    {
        echo 'class Big { static int f(int n) { int i = 0; while (i < n) i++;'
        printf 'i += n;%.0s\n' {1..16379}
        echo 'return i; } }'
    } >Big.java
    same_as_javac Big.java
    cmp plain/Big.class checked/Big.class
}

[[ ${TEST_JDK:-} == newest ]] || unset -f test_the_newest_syntax
run_tests "$@"

# shellcheck shell=bash
# Support for the Java tests, on top of tests/support/shell.sh.
# shellcheck source=tests/support/shell.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/shell.sh"
# shellcheck source=tests/support/model_server.sh
source "$repository/tests/support/model_server.sh"

unset JAVA_TOOL_OPTIONS JDK_JAVAC_OPTIONS CLASSPATH
# shellcheck disable=SC2034 # for the scripts
programs=$repository/tests/java/programs

# Every JVM here is short-lived, and this halves its start-up.
quick=(-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC)

jdk_version() {
    sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "$1/release"
}

default_jdk() {
    dirname "$(dirname "$(realpath "$(command -v javac)")")"
}

# The default JDK, or with TEST_JDK=newest the newest that is installed.
choose_jdk() {
    local candidate
    JAVA_HOME=$(default_jdk)
    for candidate in /usr/lib/jvm/*; do
        [[ ${TEST_JDK:-} == newest && -x $candidate/bin/javac ]] || continue
        (($(jdk_version "$candidate") <= $(jdk_version "$JAVA_HOME"))) || JAVA_HOME=$candidate
    done
    if [[ ${TEST_JDK:-} == newest && $JAVA_HOME == "$(default_jdk)" ]]; then
        skip "only one JDK is installed"
    fi
    export JAVA_HOME PATH=$JAVA_HOME/bin:$PATH
}
needs_java
choose_jdk

# same_as_javac ARGUMENT...: compiles into plain/ and checked/, with the same status and the same output.
same_as_javac() {
    local plain_status=0
    mkdir -p plain checked
    javac "${quick[@]}" -d plain "$@" >plain.out 2>plain.err || plain_status=$?
    expect "$plain_status" holdfast-javac "${quick[@]}" -d checked "$@"
    diff plain.out out
    diff plain.err err
}

# fetch_from_maven GROUP:ARTIFACT:VERSION:TYPE:CLASSIFIER: copies it here, with no version in its name.
fetch_from_maven() {
    expect 0 mvn -B org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy "-Dartifact=$1" -DoutputDirectory=. \
        -Dmdep.stripVersion
}

# has_checks CLASS_PATH: a class of checked/, named without ".class", got checks.
has_checks() {
    [[ -f checked/$1\$\$Holdfast.class ]] || fail "$1 got no checks"
}

# runs_the_same CLASS [JVM OPTION]...
runs_the_same() {
    java "${@:2}" -cp plain "$1" >plain.out 2>plain.err
    expect 0 java "${@:2}" -cp checked "$1"
    diff plain.out out
    diff plain.err err
}

# Writes Count.java, whose loop has a relational invariant, and which prints 3.
write_count() {
    cat >Count.java <<'END'
public class Count {
    static int count(int[] values) {
        int found = 0;
        for (int i = 0; i < values.length; i++) {
            found += values[i] > 0 ? 1 : 0;
        }
        return found;
    }

    public static void main(String[] arguments) {
        System.out.println(count(new int[] {1, 0, 2, 3}));
    }
}
END
}

# serve_java_model RULES: at level A there is one request for each method, and one more if something is rejected.
serve_java_model() {
    serve_model "$1"
    export HOLDFAST_LLM_LEVEL=A
}

# Writes Account.java, which withdraws from its balance. No analysis of locals could tell how that should change.
write_account() {
    cat >Account.java <<'END'
public class Account {
    private long balance = 10;

    long balance() {
        return balance;
    }

    void withdraw(int amount) {
        long before = balance;
        balance -= amount;
    }

    public static void main(String[] arguments) {
        Account account = new Account();
        account.withdraw(3);
        account.withdraw(1);
        System.out.println(account.balance());
    }
}
END
}

# shellcheck disable=SC2034 # for the scripts
account_script='[{"when": "Name: withdraw", "content": {"assertions": [{"slot": 2, "condition": "balance() == before - amount"}]}},
    {"content": {"assertions": []}}]'

# Adds two classes to an example project, and turns on records and a scripted model that wants a key.
add_account_and_count() {
    (cd src/main/java && write_account && write_count)
    serve_java_model "$account_script"
    export HOLDFAST_LLM_KEY=sesame-$RANDOM-42 HOLDFAST_RECORD=$PWD/records
}

keeps_no_key() {
    local path
    for path in "$@"; do
        lacks "$path" "$HOLDFAST_LLM_KEY"
    done
}

#!/usr/bin/env bash
# holdfast check with the real engine: what it reads, what it lowers again, and its exit status.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# A project whose one finding depends on a header: with SIZE below 8, back reads past its array.
write_project() {
    mkdir -p src include first build
    echo '#define SIZE 7' >include/size.h
    printf '%s\n' '#include "size.h"' 'int ring[SIZE];' 'int back(unsigned at) {' '    return ring[at % 8];' '}' >src/ring.c
    printf '%s\n' '#include <assert.h>' 'void half(unsigned n) { assert(n / 2 <= n); }' >'src/a b.c'
}

# list_commands FILE...
list_commands() {
    jq -n --arg folder "$PWD/build" '$ARGS.positional |
        map({directory: $folder, file: "../\(.)", arguments: ["gcc", "-I../first", "-I../include", "-c", "../\(.)"]})' \
        --args "$@" >build/compile_commands.json
}

finds_the_overrun() {
    expect 1 holdfast check "$@"
    has out '^src/ring.c:4[:0-9]* error: back: an index is out of bounds.*\[index refuted\]$'
    has out '^    4 \|     return ring\[at % 8\];$'
    has out '^  input: at = [0-9]+$'
}

test_files() {
    write_project
    finds_the_overrun src/*.c -- -Iinclude
    is_empty err
    has out '^1 refuted, 0 unknown, 0 conditional, 1 proved in 2 functions; 1 access: 0% proved, 0% conditional, 100% refuted, 0% open$'
    expect 0 holdfast check --timeout 60 --format json 'src/a b.c'
    json '.verdict == "proved" and .complete and .summary.obligations.proved == 1'
    equal "$(ls -A "$TMPDIR")" ''
}

test_java() {
    needs_java
    printf '%s\n' 'public class Ring {' '    public static int back(int at) {' '        int[] ring = new int[7];' \
        '        return ring[at & 7];' '    }' '}' >Ring.java
    expect 1 holdfast check Ring.java
    has out '^Ring.java:4[:0-9]* error: .*back: an index is out of bounds'
}

test_what_run_recorded() {
    write_project
    expect 0 holdfast run -- gcc -Iinclude -c src/ring.c
    finds_the_overrun
    finds_the_overrun .holdfast/records
    echo '#define SIZE 8' >include/size.h
    expect 2 holdfast check
    is_empty out
    says 'size.h|ring.c'
}

test_compile_commands() {
    write_project
    touch src/other.cc src/excluded.c
    list_commands src/ring.c 'src/a b.c' src/ring.c src/other.cc src/excluded.c
    finds_the_overrun --exclude-files src/excluded.c
    has out ' 1 proved in 2 functions; '
    has err '^holdfast: not examined, as only C is read.*: src/other.cc$'
    has err '^holdfast: not examined, as .*exclude-files.*: src/excluded.c$'
    cd src
    expect 1 holdfast check --jobs 1
    has out '^ring.c:4'
}

# finds_both [ARGUMENT]...: each file is named from here, and quoted.
finds_both() {
    finds_the_overrun "$@"
    has out '^lib/get.c:2[:0-9]* error: get: .*index 4, size 4'
    has out '^    2 \| static int get'
    has out '^lib/get.c:3: note: last.* calls get$'
    expect 1 holdfast check --format json "$@"
    json '[.. | .file? // empty] | unique == ["lib/get.c", "src/ring.c"]'
}

test_files_are_named_from_one_root() {
    write_project
    mkdir lib
    printf '%s\n' 'int table[4];' 'static int get(int i) { return table[i]; }' 'int last(void) { return get(4); }' >lib/get.c
    list_commands src/ring.c lib/get.c
    touch src/holdfast.conf
    finds_both
    rm holdfast.conf src/holdfast.conf
    finds_both
    finds_both src/ring.c lib/get.c -- -Iinclude
}

test_a_file_that_does_not_compile_hides_nothing() {
    write_project
    echo 'int broken(' >src/broken.c
    list_commands src/broken.c src/ring.c
    expect 2 holdfast check
    has err 'broken.c:.*error'
    has out 'index refuted'
    has out '; not examined: 1 file$'
    expect 2 holdfast check --format json
    json '.complete == false and .summary.failed_files == ["src/broken.c"]'
    expect 2 holdfast check src/broken.c
    is_empty out
}

# lowers COUNT STATUS [ARGUMENT]...: check ends so, after it has lowered this many files.
lowers() {
    : >lowered
    expect "$2" holdfast check "${@:3}"
    equal "$(wc -l <lowered)" "$1"
}

test_only_what_changed_is_lowered_again() {
    write_project
    list_commands src/ring.c 'src/a b.c'
    script logging-gcc "case \"\$*\" in *dump-ir*) echo >>'$PWD/lowered' ;; esac" 'exec gcc "$@"'
    export HOLDFAST_CC=$PWD/logging-gcc
    lowers 2 1
    mv out cold
    lowers 0 1
    cmp cold out

    echo '#define SIZE 8' >include/size.h
    lowers 1 0
    # A new header hides the old one.
    echo '#define SIZE 6' >first/size.h
    lowers 1 1
    # Columns change, though the preprocessor's output does not.
    sed -i 's/return /return   /' src/ring.c
    lowers 1 1
    sed -i 's/"-c"/"-fwrapv"/' build/compile_commands.json
    lowers 2 1
    lowers 2 0 --exclude-functions back
    has out 'not examined: 1 function$'
}

# Neither compiler goes on until the other has begun.
test_files_are_lowered_side_by_side() {
    write_project
    mkdir begun
    script patient-gcc "case \"\$*\" in *dump-ir*) touch begun/\$\$" \
        "    timeout 20 sh -c 'until ls begun | sed -n 2p | grep -q .; do sleep 0.05; done' || exit 1 ;; esac" 'exec gcc "$@"'
    HOLDFAST_CC=$PWD/patient-gcc finds_the_overrun --jobs 2 src/*.c -- -Iinclude
}

test_without_a_solver() {
    write_sample
    expect 2 holdfast check --solver /absent/cvc5 squeeze.c
    says cvc5
}

test_the_folder_changes_no_finding() {
    local folder
    for folder in a bb ccc dddd eeeee ffffff ggggggg hhhhhhhh; do
        mkdir "$folder"
        cat >"$folder/split.c" <<'END'
#include <assert.h>
#include <string.h>
void splits(char *text) {
    strtok(text, " ");
    char before = text[3];
    strtok(NULL, " ");
    assert(text[3] == before);
}
END
        (cd "$folder" && expect 1 holdfast check --cache-dir cache split.c)
        cmp a/out "$folder/out" || fail "the findings in $folder differ"
    done
}

refuses() {
    expect 2 holdfast check "${@:2}"
    is_empty out
    says "$1"
}

test_errors() {
    refuses 'no records and no compile_commands.json.*holdfast run --'
    refuses 'absent.c: No such file' absent.c
    refuses "'xml'" --format xml
    refuses "'soon'" --timeout soon
    refuses 'flags need source files' -- -O2
    mkdir empty
    write_sample
    refuses 'no records' empty
    refuses 'one record folder' empty squeeze.c
    refuses 'empty is a folder' squeeze.c empty
    refuses 'is for records' --source-root . squeeze.c
    echo '[]' >compile_commands.json
    refuses 'has no C file'
    echo '{' >compile_commands.json
    refuses 'cannot read .*compile_commands.json'
}

test_the_calls_of_a_finding_have_their_arguments() {
    cat >latch.c <<'END'
struct latch { int slots[4], slot; };
void latch_init(struct latch *l) { l->slot = 4; }
int latch_read(struct latch *l) { return l->slots[l->slot]; }
END
    expect 1 holdfast check latch.c
    has out '^latch.c:2: note: latch_init\(l = non-null\) runs and returns'
}

run_tests "$@"

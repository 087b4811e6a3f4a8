#!/usr/bin/env bash
# The HTML page of `report` and `diff`. browser.py looks at it in Chromium.
# shellcheck source=tests/report/support.sh
source "$(dirname "$0")/support.sh"

# page STATUS COMMAND [OPTION]...: leaves the page in out, and in COMMAND.html.
page() {
    expect "$1" holdfast "${@:2}" --format html records
    cp out "$2.html"
}

test_in_a_browser() {
    record_build
    add_suggestions
    change_record '.results.functions[2].name = "half\"><img src=x onerror=alert(1)>"'
    page 0 report
    mv report.html plain.html
    break_a_fact
    page 1 diff
    page 0 report
    /usr/bin/python3 "$repository/tests/report/browser.py"
}

test_the_page_needs_no_script_and_no_other_file() {
    record_build
    page 0 report
    has out '<code>w &lt;= r</code>'
    has out '<svg role="img" aria-label="The loop-constraint graph of squeeze"'
    lacks out '<[^>]*(src=|href="[^#])|@import|url\([^#]'
}

test_a_changed_or_missing_source_is_said() {
    record_build
    echo '/* new */' >>ledger.c
    page 0 report
    has out 'it has changed since it was compiled'
    has out '<div class="absent">line 9</div>'
    has out 'w &lt;= r'
    lacks out 'unsigned w = 0'
    rm ledger.c
    page 0 report
    has out 'it cannot be read: No such file'
}

test_a_record_of_an_older_holdfast() {
    record_build
    change_record 'del(.graphs, .sources)'
    page 0 report
    has out 'lines may have moved'
    has out 'unsigned w = 0'
}

test_java_overloads_keep_their_own_changes() {
    needs_java
    cat >Sums.java <<'END'
class Sums {
    static int sum(int[] values) {
        int total = 0;
        for (int i = 0; i < values.length; i++) total += values[i];
        return total;
    }

    static int sum(int limit) {
        int total = 0;
        for (int k = 0; k < limit; k++) total += k;
        return total;
    }
}
END
    export HOLDFAST_RECORD=$PWD/records
    expect 0 holdfast-javac Sums.java
    expect 0 holdfast accept records
    sed -i 's/k++/k += 2/' Sums.java
    expect 0 holdfast-javac Sums.java
    page 1 diff
    equal "$(grep -c '<article' out)" 2
    has out '<a href="#f0-1-10">Sums.java:10</a>'
    has out 'id="f0-1-10".*for \(int k = 0'
}

test_source_root() {
    record_build
    mkdir checkout
    mv ledger.c checkout
    page 0 report --source-root checkout
    has out 'unsigned w = 0'
    expect 2 holdfast report --format html --source-root nowhere records
    says 'nowhere'
}

test_nothing_outside_the_project_is_shown() {
    record_build
    for _ in {1..30}; do echo private; done >../notes
    ln -s ../notes link.c
    for name in ../notes "$sandbox/notes" link.c; do
        change_record "del(.sources) | .results.functions[].file = \"$name\""
        page 0 report
        has out 'it lies outside the project'
        lacks out private
    done
}

test_odd_bytes_and_line_ends() {
    printf '/* \xff\x1b é */\r\nint f(int n) {\r\n\tint i = 0; /* \xff\0 é */\r\n\twhile (i < n) i++;\r\n\treturn i;\r\n}' >odd.c
    record_build odd.c
    page 0 report
    has out $'data-line="3"><code>\tint i = 0; /\\* \\?\\? é \\*/</code>'
    has out 'data-line="4"><code>.while'
    iconv -f UTF-8 -t UTF-8 out >/dev/null
}

test_damaged_views_are_left_out() {
    record_build
    change_record '.graphs[0].edges += [[0, 99, "transition"], [-1, 0], 7] | .graphs[1].nodes = "none" | .sources = 1 |
        .results.functions[0].loops[0].line = 2147483647 | .results.functions[1].line = -5'
    page 0 report
    has out 'line 2147483647'
    equal "$(grep -c 'class="graph"' out)" 1
    lacks out 'data-to="99"'
}

run_tests "$@"

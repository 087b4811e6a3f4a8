#!/usr/bin/env bash
# The HTML page of `check`, `report` and `diff`. browser.py uses it in Chromium, or under bench/report in Firefox.
# shellcheck source=tests/report/support.sh
source "$(dirname "$0")/support.sh"

# page STATUS COMMAND [OPTION]...: leaves the page in out, and in COMMAND.html.
page() {
    expect "$1" holdfast "${@:2}" --format html records
    cp out "$2.html"
}

write_page_of_two_compilations() {
    cat >twice.c <<'END'
int cells[3][4];

void clear(void) {
    for (int i = 0; i < 3; i++) for (int j = 0; j < N; j++) cells[i][j] = 0;
}
END
    HOLDFAST_RECORD=$PWD/both expect 0 holdfast-cc -O2 -DN=4 -c -o narrow.o twice.c
    HOLDFAST_RECORD=$PWD/both expect 0 holdfast-cc -O2 -DN=9 -c -o wide.o twice.c
    holdfast report --format html both >twice.html
}

write_page_of_a_comparison() (
    mkdir -p pair/{old,new}
    cat >pair/old/days.c <<'END'
int balance[7];
int half(int n);
void reset(int days) {
    for (int day = 0; day < days && day < 7; day++)
        balance[day] = 0;
}

int both(int days) { return half(days) + 1; }

int half(int n) { return n / 3; }

int twice(int n) { return n * 2 + balance[0]; }

static int share(int n, int among) { return n / among; }

int per_day(int n, int days) { return days < 1 ? 0 : share(n, days); }
END
    sed 's/ && day < 7//; s|n / 3|n / 2|; s/^int twice.*//; s/days < 1/days < 0/' pair/old/days.c >pair/new/days.c
    touch pair/{old,new}/holdfast.conf
    cd pair/new
    expect 1 holdfast diff --base ../old --format html days.c
    mv out ../../compared.html
)

# The later report has other files, two more lines at the top, a finding mended and an assert gone.
write_pages_of_check() {
    answer '.functions[0].contract.ensures = ["\\result >= 0"] |
        .functions[2].obligations[0].inputs += ([range(20) | {"x\(.)": .}] | add)'
    page 1 check
    mv check.html first.html
    # shellcheck disable=SC2016 # The backticks are the engine's.
    answer 'del(.functions[0].obligations[0]) | .functions[2].obligations[0] |= {line, kind, expr, verdict: "proved"} |
        (.. | .line? // empty) += 2 | .functions = [{name: "many", file: "a.c", line: 1, obligations: [
            range(120) | {line: 1, kind: "index", expr: "b[\(.)]", verdict: "unknown", reason: "`n` is free"}]}] + .functions +
        [range(50) | {name: "f\(.)", file: "long.c", line: (100 * . + 1)}]'
    seq 5000 >long.c
    sed -i '1s/^/\n\n/' src/stack.c
    page 0 check
    mv check.html later.html
    mv first.html check.html
}

test_in_a_browser() {
    write_page_of_two_compilations
    record_build
    add_suggestions
    change_record '.results.functions[2].name = "half\"></noscript></template><img src=x onerror=alert(1)>"'
    page 0 report
    mv report.html plain.html
    break_a_fact
    page 1 diff
    page 0 report
    write_page_of_a_comparison
    write_pages_of_check
    /usr/bin/python3 -B "$repository/tests/report/browser.py"
}

test_the_page_needs_no_script_and_no_other_file() {
    record_build
    page 0 report
    has out '<code>w &lt;= r</code>'
    has out '<svg role="group" aria-label="The loop-constraint graph of squeeze"'
    lacks out '<[^>]*(src=|href="[^#])|@import|url\("?[^"#]'
}

test_the_lines_of_two_versions_are_paired() {
    record_build
    answer .
    jq -n 'def version: {file: "ledger.c", line: 1, text: join("\n")};
        {complete: true, changes: [{function: "f", file: "ledger.c", line: 1, status: "undecided",
            old_source: (["top", "gone", "a", "b", "old", "c", (range(12) | "\(.)")] | version),
            new_source: (["top", "  a", "b", "new", "more", "c", (range(12) | "\(.)")] | version)}]}' >"$sandbox/answer"
    page 0 diff
    sed -n '/class="pair differs"/{s/<a [^<]*<.a>//; s/<div class="new/|&/; s/<[^>]*>//g; p}' out >pairs
    equal "$(xargs <pairs)" 'gone| old|new |more'
    has out '<summary>9 unchanged lines'
}

test_a_changed_or_missing_source_is_said() {
    record_build
    echo '/* new */' >>ledger.c
    page 0 report
    has out 'it has changed since it was compiled'
    has out 'data-line="9"[^>]*><i>not shown'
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
    equal "$(grep -o 'class="function" id="[^"]*"' out | sort -u | wc -l)" "$(grep -c 'class="function"' out)"
    overload=$(sed -n 's/.*class="function" id="\([^"]*\)".*/\1/p' out | tail -1)
    has out "data-filter=\"change:broken\".*href=\"#$overload\">sum</a> .*>Sums.java:10<"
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
    for _ in {1..30}; do echo confidential; done >../notes
    ln -s ../notes link.c
    for name in ../notes "$sandbox/notes" link.c; do
        change_record "del(.sources) | .results.functions[].file = \"$name\""
        page 0 report
        has out 'it lies outside the project'
        lacks out confidential
    done
}

test_odd_bytes_and_line_ends() {
    printf '/* \xff\x1b é */\r\nint f(int n) {\r\n\tint i = 0; /* \xff\0 é */\r\n\twhile (i < n) i++;\r\n\treturn i;\r\n}' >odd.c
    record_build odd.c
    page 0 report
    has out $'data-line="3"><code>\tint i = 0; /\\* \\?\\? é \\*/</code>'
    has out 'data-line="4"[^>]*><code>.while'
    iconv -f UTF-8 -t UTF-8 out >/dev/null
}

test_damaged_views_are_left_out() {
    record_build
    change_record '.graphs[0].edges += [[0, 99, "transition"], [-1, 0], 7] | .graphs[1].nodes = "none" | .sources = 1 |
        .results.functions[0].loops[0].line = 2147483647 | .results.functions[1].line = -5'
    page 0 report
    has out 'data-line="2147483647"'
    equal "$(grep -c 'class="graph"' out)" 1
    lacks out 'data-to="99"'
}

run_tests "$@"

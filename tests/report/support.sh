# shellcheck shell=bash
# A small project with a fact of each grade and verdict, for the tests of SARIF and HTML.
# shellcheck source=tests/support/shell.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/shell.sh"

# record_build [FILE]: compiles a copy of ledger.c, or FILE as it is, into records/.
# shellcheck disable=SC2120 # The tests pass one.
record_build() {
    [[ $# -gt 0 || -f ledger.c ]] || cp "$repository/tests/report/ledger.c" .
    HOLDFAST_RECORD=$PWD/records expect 0 holdfast-cc -O2 -c -o ledger.o "${1:-ledger.c}"
}

# change_record FILTER: rewrites the one record with jq.
change_record() {
    local record=(records/*.json)
    jq "$1" "${record[0]}" >changed
    mv changed "${record[0]}"
}

# What a model's answer adds to a record. The tests of models cover how it gets there.
add_suggestions() {
    change_record '.results.functions[0].suggestions = [
        {line: 9, expr: "text != 0", status: "suggested"}, {line: 9, expr: "nonsense", status: "invalid"}]'
}

# Accepts the facts, and then lets squeeze read one character too many.
break_a_fact() {
    record_build
    expect 0 holdfast accept records
    sed -i 's/r < length/r <= length/' ledger.c
    record_build
}

# answer FILTER [LINE]...: the engine runs these lines, and gives the sample results as a jq filter changes them.
answer() {
    mkdir -p src records
    cp "$repository/tests/report/findings/stack.txt" src/stack.c
    [[ -d $sandbox/copy ]] || install_into "$sandbox/copy"
    PATH=$sandbox/copy/bin:$PATH
    jq "$1" "$repository/tests/report/findings/results.json" >"$sandbox/answer"
    script "$sandbox/copy/lib/holdfast/holdfast-engine" "${@:2}" "cat '$sandbox/answer'"
}

# is_valid FILE: it is SARIF, by the schema.
is_valid() {
    local schema=$repository/build/sarif-schema.json
    [[ -f $schema ]] || fail "$schema is missing; run scripts/setup test"
    /usr/bin/python3 -m jsonschema --instance "$1" "$schema" 2>err
}

# shellcheck shell=bash
# What the tests of a model's work on C share: a sample with a planted bug, and replies written by statement.
# shellcheck source=tests/support/shell.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/shell.sh"
# shellcheck source=tests/support/model_server.sh
source "$repository/tests/support/model_server.sh"

unset "${!http_@}" "${!HTTP_@}" no_proxy NO_PROXY all_proxy ALL_PROXY
export HOLDFAST_LLM_LEVEL=A HOLDFAST_LLM_ASSERTIONS=64 HOLDFAST_LLM_CONTEXT=32K
plugin=-fplugin=$build/lib/holdfast/holdfast.so

# compile FLAG...: with every warning an error, and a record in records/.
compile() {
    expect 0 env HOLDFAST_RECORD=records gcc -Wall -Wextra -Werror "$plugin" "$@"
}

# Prints 7 and exits 0, though `take` lets the stock fall below zero.
write_stock() {
    cat >stock.c <<'END'
#include <stdio.h>
struct shelf { int stock, sold; };
int take(struct shelf *shelf, int wanted) {
    int given = wanted;
    if (given > shelf->stock + 1)
        given = shelf->stock;
    shelf->stock -= given;
    shelf->sold += given;
    return given;
}
int main(void) {
    struct shelf shelf = {6, 0};
    printf("%d\n", take(&shelf, 7));
    return 0;
}
END
}

# reply_for FILE FUNCTION [STATEMENT CONDITION]...: prints a rule that suggests each condition before the statement that
# begins so. A STATEMENT of }N is the closing brace on line N.
reply_for() {
    local file=$1 function=$2
    shift 2
    # shellcheck disable=SC2086 # a list of flags
    HOLDFAST_LLM_MODEL=any gcc ${slot_flags:-} "$plugin" -fplugin-arg-holdfast-dump-ir="$sandbox/unit.json" -S -o /dev/null "$file"
    jq --compact-output --arg function "$function" '
        (.functions[] | select(.name == $function) | .side.source) as $source
        | def slot($start): [$source.slots | to_entries[]
                | ($source.text[.value.offset:] | if startswith("}") and ($start | startswith("}")) then null else . end) as $text
                | select(if $text then $text | startswith($start) else "}\(.value.line)" == $start end) | .key][0]
            // error("no slot before \($start)");
        $ARGS.positional as $words
        | {when: "\\b\($function)\\([^)]*\\) *\\{", unless: "rejected",
           content: {assertions: [range(0; $words | length; 2) | {slot: slot($words[.]), condition: $words[. + 1]}]}}' \
        "$sandbox/unit.json" --args -- "$@"
}

NOTHING='{"content": {"assertions": []}}'

# suggest FILE FUNCTION [STATEMENT CONDITION]...: serves that reply, and no assertion for anything else.
suggest() {
    local rule
    rule=$(reply_for "$@")
    serve_model "[$rule, $NOTHING]"
}

# fate CONDITION: prints its status in the record, or the cause if it is invalid.
fate() {
    jq --raw-output --arg condition "$1" \
        '[.results.functions[].suggestions[]? | select(.expr == $condition) | .cause // .status] | join(" ")' records/*.json
}

# fates CONDITION FATE...
fates() {
    while [[ $# -gt 0 ]]; do
        equal "$1: $(fate "$1")" "$1: $2"
        shift 2
    done
}

# shellcheck shell=bash
# shellcheck source=tests/support/shell.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/shell.sh"

# record FILE_OR_FLAG...: compiles into the folder `records`, leaving the compiler's messages in err.
record() {
    expect 0 env HOLDFAST_RECORD="$PWD/records" holdfast-cc -O2 -c "$@"
}

accept_loops() {
    cp "$repository/tests/baseline/loops.c" .
    record loops.c
    expect 0 holdfast accept records
    cp loops.c original
}

# edit SED_SCRIPT: records the original with this change.
edit() {
    sed "$1" original >loops.c
    differ original loops.c
    record loops.c
}

# compare STATUS: leaves diff's JSON in out.
compare() {
    expect "$1" holdfast diff --format json records
}

all_kept() {
    compare 0
    json '.summary | .kept > 0 and .broken + .unproved + .unmatched == 0'
}

# is_broken KIND TEXT: a fact of that kind, with that text in it, is broken.
is_broken() {
    compare 1
    jq -e --arg kind "$1" --arg text "$2" \
        'any(.facts[]; .status == "broken" and .kind == $kind and (.expr | contains($text)))' out >/dev/null ||
        fail "no broken $1 fact has '$2'"
}

#!/usr/bin/env bash
# Usage: run.sh FILE.pairs. The file holds two versions of a small project, and what `diff --base` must say of them.
#
#   === NAME                  starts a source file
#   -TEXT, +TEXT              a line of only the old version, or only the new; any other line is in both
#   // flags: WORDS           for the compiler
#   // expect: NAME STATUS    of each function with that name. `differs` allows regressed, changed and undecided, and
#                             `unlisted` wants no line for it.
#   // expect not compared: PATTERN
#
# Under --audit, a function that a run tells apart still goes to the proof, which must fail.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

pairs=$(realpath "$1")

# write_version FOLDER SIGN
write_version() {
    mkdir "$1"
    touch "$1/holdfast.conf"
    awk -v folder="$1" -v sign="$2" '
        /^=== / { file = folder "/" $2; next }
        !file { next }
        /^[-+]/ { $0 = substr($0, 1, 1) == sign ? substr($0, 2) : "" }
        { print >file }' "$pairs"
}

# Prints a line for each expectation that the report in `out` does not meet.
unmet() {
    jq -r --rawfile text "$pairs" '
        def allowed: if . == "differs" then ["regressed", "changed", "undecided"] else [.] end;
        . as $report
        | ($text | scan("// expect: (\\S+) (\\S+)") as [$name, $wanted]
           | [$report.changes[] | select(.function == $name)]
           | if . == [] then {status: "unlisted"} else .[] end
           | select(.status | IN($wanted | allowed[]) | not)
           | "\($name) is \(.status), not \($wanted): \(.message // "")"),
          ($text | scan("// expect not compared: (.*)") as [$pattern]
           | select(any($report.not_compared[]; .reason | test($pattern)) | not)
           | "nothing that was not compared matches /\($pattern)/"),
          (.not_compared[] | select(.reason | startswith("the audit failed")) | "\(.function): \(.reason)")' out
}

test_pairs() {
    has "$pairs" '// expect'
    ! grep -q '^=== .*\.java$' "$pairs" || needs_java
    write_version old -
    write_version new +
    cd new
    local flags status=0
    read -ra flags <<<"$(sed -n 's|^// flags: ||p' "$pairs")"
    shopt -s nullglob
    holdfast diff --base ../old --audit --format json ./*.c ./*.java -- "${flags[@]}" >out 2>err || status=$?
    [[ $status -le 1 ]] || fail "holdfast diff exited $status"
    unmet >problems
    rm out
    [[ ! -s problems ]] || fail "$(echo && cat problems)"
}

run_tests test_pairs

# shellcheck shell=bash
# Support for tests that run the plugin, with the real engine or with one that follows a script.

# shellcheck source=tests/support/shell.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/shell.sh"
ulimit -c 0

# shellcheck disable=SC2034 # for the scripts
readonly inputs=$repository/tests/plugin/inputs aborted=134 trapped=132

# Without Debian's gcc-multilib, which excludes cross compilers, -m32 does not find the kernel's headers.
# shellcheck disable=SC2034 # for the scripts
readonly m32="-m32 -idirafter/usr/include/x86_64-linux-gnu"

# GCC with the real engine.
checked_gcc() {
    gcc "-fplugin=$build/lib/holdfast/holdfast.so" -fchecking "$@"
}

# GCC with the engine that answers from plan.json.
scripted_gcc() {
    if [[ ! -d scripted ]]; then
        mkdir scripted
        cp "$build/lib/holdfast/holdfast.so" scripted
        cp "$repository/tests/plugin/scripted_engine.py" scripted/holdfast-engine
    fi
    gcc "-fplugin=$PWD/scripted/holdfast.so" -fchecking "$@"
}

# plan CHECK...: writes plan.json.
plan() {
    local IFS=,
    echo "{\"checks\": [$*]}" >plan.json
}

# Writes count.c and a plan with a false check, which fails in each iteration from the fourth on.
# Its grade is $grade, or else proved.
write_failing_check() {
    cp "$inputs/count.c" .
    plan '{"in": "count", "grade": "'"${grade:-proved}"'", "where": "text.c:3: count", "text": "i <= 2",
           "expr": ["le", "i32", ["var", "i"], ["const", "2"]],
           "values": [{"name": "i", "type": "i32", "expr": ["var", "i"]},
                      {"name": "n", "type": "i32", "expr": ["var", "n"]}]}'
}

reports_failing_check() {
    equal "$(grep holdfast: err)" "holdfast: text.c:3: count: ${grade:-proved} check failed: i <= 2 (i = 3, n = 6)"
}

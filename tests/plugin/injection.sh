#!/usr/bin/env bash
# The plugin compiles each form of a plan faithfully, and refuses a plan that it cannot trust.
# shellcheck source=tests/plugin/support.sh
source "$(dirname "$0")/support.sh"

value() {
    echo "{\"name\": \"$2\", \"type\": \"$1\", \"expr\": [\"var\", \"$2\"]}"
}

# logs MESSAGES: what shapes.c logs under plan.json, with several flags, without the common prefixes.
logs() {
    for flags in -O0 -O3 "-O1 -Wstrict-overflow=2"; do
        # shellcheck disable=SC2086 # several flags
        expect 0 scripted_gcc $flags -g -Wall -Wextra -fplugin-arg-holdfast-on-fail=log "$inputs/shapes.c"
        is_empty err
        expect 0 ./a.out
        equal "$(sed 's/.*check failed: //' err)" "$1"
    done
}

test_values_print_in_their_own_types() {
    plan "{\"in\": \"extremes\", \"expr\": [\"false\"], \"values\": [$(value i64 least), $(value u64 most),
           $(value i8 small), $(value ptr pointer), $(value i32 n)]}" \
        '{"in": "extremes", "at": "exits", "text": "100% bare", "expr": ["false"]}'
    logs "fact (least = -9223372036854775808, most = 18446744073709551615, small = -7, pointer = 0xbeef0, n = 1)
100% bare"
}

test_arithmetic_wraps_in_the_type_given() {
    local checks=() condition
    for condition in \
        '"eq", "i64", ["sub", ["var", "least"], ["const", "1"]], ["const", "9223372036854775807"]' \
        '"lt", "i128", ["sub", ["var", "least"], ["const", "1"]], ["const", "-9223372036854775808"]' \
        '"eq", "i128", ["add", ["var", "most"], ["const", "1"]], ["const", "18446744073709551616"]' \
        '"lt", "i128", ["var", "least"], ["var", "most"]' \
        '"eq", "u8", ["mul", ["var", "small"], ["const", "64"]], ["const", "64"]' \
        '"eq", "i32", ["wrap", "u8", ["var", "small"]], ["const", "249"]' \
        '"eq", "i32", ["div", ["var", "small"], "2"], ["const", "-3"]' \
        '"eq", "i32", ["rem", ["var", "small"], "4"], ["const", "-3"]' \
        '"eq", "u64", ["rem", ["var", "most"], "10"], ["const", "5"]' \
        '"lt", "u32", ["const", "5"], ["var", "small"]'; do
        checks+=("{\"in\": \"extremes\", \"text\": \"number ${#checks[@]}\", \"expr\": [$condition]}")
    done
    plan "${checks[@]}" '{"in": "extremes", "expr": ["lt", "i32", ["const", "5"], ["var", "small"]]}'
    logs fact
}

test_memory_is_read_only_behind_its_guard() {
    plan "{\"in\": \"fields\", \"at\": \"exits\",
           \"expr\": [\"or\", [\"eq\", \"u64\", [\"var\", \"s\"], [\"const\", \"0\"]],
                      [\"and\", [\"le\", \"i32\", [\"const\", \"0\"], [\"var\", \"i\"]],
                       [\"lt\", \"i64\", [\"var\", \"s->inner->total\"], [\"const\", \"108\"]]]],
           \"values\": [$(value i64 's->inner->total'), $(value i8 's->inner->bits'), $(value i32 global)]}"
    logs "fact (s->inner->total = 108, s->inner->bits = -3, global = 7)"
}

test_entry_values_are_saved_on_every_entry() {
    plan '{"in": "cursor", "expr": ["eq", "u64", ["add", ["var", "p"], ["var", "n"]],
                                    ["add", ["var", "buffer"], ["entry", ["var", "n"]]]]}' \
        '{"in": "duff", "at": "exits", "text": "duff", "expr": ["ne", "i32", ["entry", ["var", "n"]], ["const", "4"]],
          "values": [{"name": "before", "type": "i32", "expr": ["entry", ["var", "n"]]}]}' \
        '{"in": "duff", "at": "exits", "text": "duff", "expr": ["ne", "i32", ["entry", ["var", "n"]], ["const", "5"]]}'
    logs "duff
duff (before = 4)"
}

test_edges_of_a_computed_goto_get_no_check() {
    plan '{"in": "threaded", "at": "exits", "text": "exit", "expr": ["false"]}' \
        '{"in": "threaded", "at": "head", "text": "head", "expr": ["false"]}'
    logs head
}

test_memory_that_may_have_a_new_type_is_not_read() {
    local flags=(-O0 -fstrict-aliasing -fplugin-arg-holdfast-checks=every -fplugin-arg-holdfast-on-fail=abort)
    expect 0 checked_gcc "${flags[@]}" -DKEEPS_ITS_TYPE "$inputs/reuse.c"
    equal "$(strings a.out | grep -oP '\w+(?=: proved check failed: .*\*number)' | sort -u | xargs)" "reuse reuse_by_call"
    expect 0 checked_gcc "${flags[@]}" "$inputs/reuse.c"
    is_empty err
    expect 0 ./a.out
}

test_memory_that_the_program_does_not_access_makes_a_plan_invalid() {
    echo '{"memory": [{"function": 0, "variable": 90, "pointer": 0, "rank": 0, "block": 1, "statement": 0}]}' >plan.json
    expect 0 scripted_gcc -O2 "$inputs/count.c"
    says "plan is invalid"
}

test_an_invalid_plan_is_dropped_whole() {
    local fault
    for fault in '"function": 9' '"head": -1' '"points": [[99]]' '"points": [[1, 1]]' '"points": 3' '"text": null' \
        '"expr": []' '"expr": ["le", "i33", ["var", 0], ["var", 0]]' '"expr": ["le", "i32", ["var", 99], ["var", 0]]' \
        '"expr": ["le", "i32", ["var", 3], ["var", 0]]' '"expr": ["le", "i32", ["const", "1x"], ["var", 0]]' \
        '"expr": ["le", "i32", ["div", ["var", 0], "0"], ["var", 0]]' \
        '"expr": ["le", "i8", ["div", ["var", 0], "255"], ["var", 0]]' \
        '"entries": [], "expr": ["le", "i32", ["entry", ["var", 0]], ["var", 0]]'; do
        plan '{"in": "count", "expr": ["false"]}' "{\"in\": \"count\", \"expr\": [\"false\"], $fault}"
        expect 0 scripted_gcc -O2 "$inputs/count.c"
        says "plan is invalid"
        expect 0 ./a.out
    done
    expect 1 scripted_gcc -fplugin-arg-holdfast-strict=1 -c "$inputs/count.c"
}

test_a_temporary_is_read_only_where_it_is_set() {
    cat >late.c <<'END'
int main(int count, char **arguments) {
    int sum = 0;
    for (int i = 0; i < count; i++) {
        int row[i + 1];
        row[i] = i;
        sum += row[i];
    }
    return sum;
}
END
    plan
    expect 0 scripted_gcc late.c
    local number accepted=()
    for number in $(jq '.functions[0].variables | to_entries[] | select(.value.hidden | not) | .key' unit.json); do
        plan '{"in": "main", "at": "exits", "expr": ["le", "u64", ["const", "0"], ["var", '"$number"']]}'
        expect 0 scripted_gcc late.c
        [[ -s err ]] || accepted+=("$number")
    done
    ((${#accepted[@]} > 4)) || fail "the plans for only these variables were valid: ${accepted[*]}"
}

test_a_32_bit_program_is_checked() {
    write_failing_check
    # shellcheck disable=SC2086 # several flags
    expect 0 scripted_gcc $m32 -O2 count.c
    equal "$(jq -c '.language | [.pointer_bits, .widest]' unit.json)" "[32,64]"
    expect "$aborted" ./a.out
    reports_failing_check
}

run_tests "$@"

#!/usr/bin/env bash
# A record tells `holdfast check` all that `prove` would know of the file, and making it does not change the object.
# shellcheck source=tests/plugin/support.sh
source "$(dirname "$0")/support.sh"

write_source() {
    cat >test.c <<'END'
int table[8];
static int sum(int n) {
    int total = 0;
    for (int i = 0; i < n; i++)
        total += table[i];
    return total;
}
static int handed_out(void) { return 1; }
int (*hook)(void) = handed_out;
int first(void) { return sum(4); }
__attribute__((visibility("hidden"))) int hidden(void) { return sum(8); }
__attribute__((visibility("internal"))) int internal(int n) { return n > 0 ? n : 0; }
int main(void) { return 0; }
END
}

# record FLAG...: leaves the recorded unit in the file out.
record() {
    rm -rf records
    HOLDFAST_RECORD=records checked_gcc "$@" -c test.c
    jq .unit records/*.json >out
}

test_the_unit_is_that_of_prove() {
    write_source
    record -O2
    json '.omits_functions == null and [.functions[] | select(.escapes) | .name] == ["handed_out"]'
    checked_gcc -O2 -fplugin-arg-holdfast-dump-ir=unit.json -S test.c
    equal "$(jq -S '.imports, .exports, (.functions[] | select(.helper == .idle) | del(.helper, .idle))' out)" \
        "$(jq -S '.imports, .exports, (.functions[] | del(.side.ambiguous))' unit.json)"
    expect 0 holdfast check --format json records
    json '[.functions[].obligations[].verdict] == ["proved"]'
}

test_recording_does_not_change_the_object() {
    write_source
    # Here every function has work, so that none is a helper.
    sed '/handed_out\|hidden\|internal\|main/d; s/first(void) { return sum(4)/first(int n) { return sum(4) \/ n/' \
        test.c >busy.c
    for file in test.c busy.c; do
        for checks in necessary contracts,every; do
            HOLDFAST_CHECKS=$checks checked_gcc -O2 -c "$file" -o plain.o
            HOLDFAST_CHECKS=$checks HOLDFAST_RECORD=records checked_gcc -O2 -c "$file" -o recorded.o
            cmp plain.o recorded.o
        done
    done
}

test_hidden_functions_are_internal() {
    write_source
    record
    json '[.functions[] | select(.internal) | .name] == ["hidden", "internal"]'
    record -fvisibility=hidden
    json '[.functions[] | select(.internal) | .name] == ["first", "hidden", "internal"]'
}

test_findings_have_columns() {
    echo 'int ratio(int x, int y) { return x / y; }' >test.c
    record
    expect 1 holdfast check --format json records
    json '[.functions[].obligations[].column] == [36]'
}

test_columns_and_visibility_change_no_key() {
    write_source
    record -O2
    holdfast accept records
    mv holdfast.facts before
    local misses
    misses=$(counter misses)
    sed -i 's/^ */        /; s/__attribute__((visibility("[a-z]*"))) //' test.c
    record -O2
    equal "$(counter misses)" "$misses"
    holdfast accept records
    cmp before holdfast.facts
}

test_long_tables_are_known() {
    {
        echo "static const long long fixed[4096] = {$(yes 3, | head -n 4095 | xargs) 7};"
        echo "static int unwritten[64][64] = {[63][63] = 7};"
        echo 'int counts[8], fewer[7];'
        echo 'int a(unsigned i) { return counts[fixed[i % 4096]]; }'
        echo 'int b(unsigned i) { return counts[unwritten[i % 64][i / 64 % 64]]; }'
        echo 'int c(void) { return fewer[fixed[4095]]; }'
    } >test.c
    record
    expect 1 holdfast check --format json records
    json '[.functions[] | {(.name): [.obligations[].verdict] | unique}] | add ==
          {a: ["proved"], b: ["proved"], c: ["refuted"]}'
}

# As zlib has it: the function that reports is in another file, and is not declared noreturn.
test_a_projects_own_assert() {
    printf '%s\n' 'void z_error(char *message);' '#define Assert(c, message) {if (!(c)) z_error(message);}' \
        'int low(unsigned n) { n &= 7; Assert(n != 8, "eight"); Assert(n != 5, "five");' \
        'return n; }' >test.c
    printf '%s\n' '#include <stdlib.h>' 'void z_error(char *message) { exit(*message); }' >error.c
    echo 'assert-functions = z_error' >holdfast.conf
    HOLDFAST_RECORD=records checked_gcc -w -c test.c error.c
    expect 1 holdfast check --format json records
    json '[.functions[].obligations[] | select(.kind == "assert") | .verdict] == ["proved", "refuted"]'
}

run_tests "$@"

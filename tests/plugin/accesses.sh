#!/usr/bin/env bash
# Necessary checks on single accesses: what they stop, what they leave alone, and where they stand.
# shellcheck source=tests/plugin/support.sh
source "$(dirname "$0")/support.sh"

# stops_every_case FLAG...
stops_every_case() {
    local name message count=0
    cp "$inputs/overruns.c" .
    expect 0 checked_gcc "$@" overruns.c -o overruns
    lacks err 'holdfast: '
    while read -r name message; do
        expect 0 ./overruns "${name%:}" 0
        is_empty err
        expect "$aborted" ./overruns "${name%:}" 1
        equal "$(sed -n 's/^holdfast: overruns.c:[0-9]*: [a-z_]*: necessary check failed: //p' err)" "$message"
        count=$((count + 1))
    done < <(sed -n 's|^/\* \([a-z_]*: .* is in bounds .*\) \*/$|\1|p' overruns.c)
    equal "$count" "$(grep -o 'CASE([a-z_]*),' overruns.c | wc -l)"
}

test_overruns_stop_without_optimisation() {
    stops_every_case -O0 -g
}

test_overruns_stop_with_optimisation() {
    stops_every_case -O2 -g -flto
}

test_overruns_stop_before_the_sanitizer_sees_damage() {
    export ASAN_OPTIONS=detect_leaks=0
    stops_every_case -O1 -fsanitize=address
}

test_correct_accesses_stay_quiet() {
    for level in -O0 -O2; do
        expect 0 checked_gcc "$level" -DELSEWHERE -c "$inputs/no_overruns.c" -o elsewhere.o
        expect 0 checked_gcc "$level" "$inputs/no_overruns.c" elsewhere.o -o program
        has program 'is in bounds'
        expect 0 ./program
        is_empty err
    done
}

test_unusual_functions_keep_their_meaning() {
    for flags in '-O0 -g' '-O2 -g -fexceptions -fcompare-debug' '-O3 -flto -fstack-protector-all --coverage' "-O2 $m32"; do
        # shellcheck disable=SC2086 # several flags
        expect 0 checked_gcc $flags -Wall -Wextra "$inputs/unusual_extents.c" -o program
        is_empty err
        expect 0 ./program
        is_empty err
    done
}

test_an_allocator_may_read_its_own_headers() {
    cat >own.c <<'END'
#include <stddef.h>
static size_t pool[1 << 16], used;
__attribute__((noinline)) void *malloc(size_t size) {
    size_t *block = &pool[used];
    used += 2 + (size + 15) / 16 * 2;
    block[1] = size;
    return block + 2;
}
int main(int count, char **arguments) {
    size_t *block = malloc(8);
    return block[-count] != 8;
}
END
    expect 0 checked_gcc own.c -o own
    expect 0 ./own
}

write_store() {
    echo "int table[8]; ${1:-} void store(int i) { table[i] = 1; }" >store.c
}

test_the_message_names_the_place() {
    printf '%s\n' 'struct { int cells[2], next; } s;' 'int main(int count, char **arguments) {' \
        '    s.cells[count + 1] = 7;' '    return s.next;' '}' >main.c
    expect 0 checked_gcc main.c -o main
    expect "$aborted" ./main
    has err '^holdfast: main.c:3: main: necessary check failed: s.cells\[count \+ 1\] is in bounds \(index = 2, size = 2\)$'
    expect 7 env HOLDFAST_ON_FAIL=log ./main
    says 'is in bounds'
}

test_checks_can_be_left_out() {
    write_store
    expect 0 checked_gcc -c store.c
    has store.o 'table\[i\] is in bounds'
    expect 0 checked_gcc -fplugin-arg-holdfast-without=accesses -c store.c
    lacks store.o 'is in bounds'
    write_store '__attribute__((no_sanitize("address")))'
    expect 0 checked_gcc -c store.c
    lacks store.o 'is in bounds'
}

# Without optimisation GCC removes no check itself.
test_what_is_proved_gets_no_check() {
    cat >squeeze.c <<'END'
char text[64];
int squeeze(int at) {
    int kept = 0;
    for (int i = 0; i < 64; i++)
        if (text[i] != ' ')
            text[kept++] = text[i];
    return text[at];
}
END
    expect 0 checked_gcc -c squeeze.c
    equal "$(strings squeeze.o | grep -o '[^ ]* is in bounds')" 'text[at] is in bounds'
}

test_least_sizes_give_no_check() {
    cat >least.c <<'END'
int first(int i, int items[static 4]) { return items[i]; }
__attribute__((access(read_only, 1, 2))) int second(const int *items, int count) { return items[count]; }
END
    expect 0 checked_gcc -c least.c
    lacks least.o 'is in bounds'
}

test_a_counted_loop_is_still_vectorised() {
    cat >squares.c <<'END'
#include <stdlib.h>
int *squares(size_t size, int count) {
    int *items = malloc(size);
    for (int i = 0; i < count; i++)
        items[i] = i * i;
    return items;
}
END
    expect 0 checked_gcc -O3 -fopt-info-vec -c squares.c
    has squares.o 'items\[i\] is in bounds'
    has err 'loop vectorized'
}

test_a_failing_path_causes_no_warning() {
    cat >paths.c <<'END'
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct tables { unsigned char lengths[6][258]; int count; };
void use(char *);
int range(struct tables *t, int row, int count) {
    int low = 32, high = 0;
    for (int i = 0; i < count; i++) {
        if (t->lengths[row][i] > high) high = t->lengths[row][i];
        if (t->lengths[row][i] < low) low = t->lengths[row][i];
    }
    return high - low;
}
void name(const char *text, size_t length) {
    char copy[32];
    memcpy(copy, text, length);
    copy[length] = 0;
    use(copy);
}
char *load(FILE *file, size_t size) {
    char *text = malloc(size + 1);
    if (fread(text, 1, size, file) != size)
        exit(1);
    text[size] = 0;
    return text;
}
END
    for level in -O2 -O3; do
        for fortification in 0 2; do
            expect 0 checked_gcc "$level" -Wall -Wextra -Werror "-D_FORTIFY_SOURCE=$fortification" -c paths.c
            is_empty err
        done
    done
}

test_a_check_needs_nothing_from_the_c_library() {
    cat >bare.c <<'END'
char *strcpy(char *, const char *);
char name[8];
void _start(const char *text) { strcpy(name, text); }
END
    echo 'char *strcpy(char *to, const char *from) { return to; }' >library.c
    expect 0 checked_gcc -nostdlib -static bare.c library.c -o bare
    has bare 'strcpy at name is in bounds'
}

run_tests "$@"

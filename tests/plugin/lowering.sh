#!/usr/bin/env bash
# What the plugin and promotion make of C: the names of memory, what a store forgets, the obligations, and what is skipped.
# shellcheck source=tests/plugin/support.sh
source "$(dirname "$0")/support.sh"

types='#include <string.h>
struct stream { unsigned avail; char *next; };
struct state { struct stream *strm; long count; int table[8]; short last[1]; };
union cell { int number; float real; };'

# lower SOURCE [FLAG]...: leaves the last function's IR in the file out.
lower() {
    printf '%s\n%s\n' "$types" "$1" >test.c
    expect 0 checked_gcc -O2 -w "${@:2}" -fplugin-arg-holdfast-dump-ir=unit.json -S test.c
    is_empty err
    jq '.functions[-1]' unit.json >out
}

statements='.blocks[].code[]'

# promote SOURCE [FLAG]...: leaves the text of the promoted IR in the file out.
promote() {
    lower "$@"
    "$build/lib/holdfast/holdfast-engine" prove --checks=overflow --emit=ir unit.json >out
}

memory_is() {
    equal "$(sed -nE 's/^  (.*): (memory|array) .*/\1/p' out | xargs -d '\n')" "$1"
}

# forgets NAMES: what the last store or call forgets. The end of a local's life does not count.
forgets() {
    local group
    group=$(grep -E '^    (forget|.*call .*) g[0-9]+ .*# line' out | grep -oE ' g[0-9]+ ' | tail -n 1 | xargs)
    equal "$(sed -nE "s/^  $group: ?//p" out | sed -E 's/ ?retypes.*//')" "$1"
}

obligations_are() {
    equal "$(jq -r ". as \$f | [$statements | select(.[0] == \"check\") |
                    [.[1], (.[3] // empty | numbers |= \$f.side.names[.])] | join(\":\")] | join(\" \")" out)" "$1"
}

test_memory_has_the_names_of_the_source() {
    promote 'int g; struct stream z;
           int f(struct state *s, int *p, int *q, void *v, int i) {
               return s->strm->avail + s->table[i] + *p + *q + q[i] + g + z.avail + *(char *)v; }'
    memory_is 's->strm s->strm->avail s->table[] *p q[] g z.avail *((char *)v)'
}

test_a_pointer_that_has_moved_on_names_memory_unless_it_is_in_memory_itself() {
    promote 'char f(char *p) { return *p++; }'
    memory_is 'p[]'
    promote 'char f(struct stream *z) { return *z->next++; }'
    memory_is 'z->next'
}

test_an_object_with_two_names_has_none() {
    promote 'int a, b; extern int label __asm__("a"), twin __attribute__((alias("b"))); int weak __attribute__((weak)), plain;
           int f(void) { return a + label + b + twin + weak + plain; }'
    memory_is plain
}

test_types_keep_stores_apart_unless_told_not_to() {
    local source='void f(struct state *s, int *p, int i) { s->count += s->strm->avail; p[i] = 0; }'
    promote "$source"
    forgets 's->strm->avail'
    promote "$source" -fno-strict-aliasing
    forgets 's->count s->strm s->strm->avail'
}

test_offsets_keep_fields_apart_but_not_union_members() {
    promote 'void f(struct state *s, int i) { s->count++; s->table[i] = 0; }' -fno-strict-aliasing
    forgets ''
    promote 'void f(union cell *c) { c->number++; c->real = 0; }'
    forgets 'c->number'
}

test_a_call_spares_what_has_not_escaped() {
    promote 'static int g; void h(int *); void f(int i) { int kept[4], lent; kept[i] = lent = g; h(&lent); }'
    forgets 'g lent'
}

test_memset_changes_only_its_target() {
    local source='void f(struct state *s, int n) { char a[64]; s->count = a[1] = 0; memset(a, 1, n); }'
    promote "$source"
    has out '^  g[0-9]+: a\[\]$'
    lacks out '^  g[0-9]+:.*s->count'
    lower "$source"
    obligations_are 'length:65'
}

test_known_sizes_give_obligations() {
    lower 'int m[3][5]; int f(struct state *s, int i, int n) { int v[n]; return m[i][n] + s->table[i] + v[i] + 7 / n; }'
    obligations_are 'index:3 index:5 index:8 index:n divisor'
    lower 'int a[10]; int f(int n) { int *p = a; while (n--) p++; return *p + *(a + n); }'
    obligations_are 'index:37 index:37'
}

test_an_index_from_the_start_of_an_array_counts_elements() {
    promote 'int a[10]; int f(int n) { int *p = a; return p[n] + *(a + 12); }'
    has out 'check index n, 10'
    has out 'check index 12, 10'
}

test_doubtful_sizes_give_none() {
    lower 'extern char end[1]; int a[4];
           long f(struct state *s, int p[2], int i) { return s->last[i] + p[i] + end[i] + (long)&a[i] + a[3] + i / 2; }'
    obligations_are ''
}

test_custom_asserts_leave_their_arguments_out() {
    lower 'void die(int); void f(int n) { if (n < 0) die(__LINE__); }' -fplugin-arg-holdfast-assert-functions=die
    obligations_are assert
    json "[$statements | select(.[0] == \"call\")[3]] == [[]]"
}

test_a_mismatched_call_has_no_callee() {
    lower 'int g(); int f(void) { return g(1) + g(1, 2); } int g(a, b) { return a + b; }'
    jq '.functions[0]' unit.json >out
    json "[$statements | select(.[0] == \"call\")[2]] == [null, \"g\"]"
}

test_overflow_follows_the_flags() {
    lower 'int f(int n) { return n + 1; }'
    json '.variables[0].overflow == "undefined"'
    for flag in -fwrapv -ftrapv -fno-strict-overflow; do
        lower 'int f(int n) { return n + 1; }' $flag
        json 'all(.variables[]; .overflow == null)'
    done
}

test_a_local_is_uninitialised_again_in_each_iteration() {
    lower 'int f(int n) { int sum = 0; while (n--) { int fresh; sum += fresh; } return sum; }'
    json "[.side.names[$statements | select(.[0] == \"any\" and .[2] == \"uninit\")[1]]] == [\"fresh\"]"
}

test_debug_information_does_not_change_the_ir() {
    checked_gcc -O2 -fplugin-arg-holdfast-dump-ir=plain.json -S "$inputs/shapes.c"
    checked_gcc -O2 -g -fplugin-arg-holdfast-dump-ir=debug.json -S "$inputs/shapes.c"
    cmp plain.json debug.json
}

test_skipped_functions_say_why() {
    lower '#include <setjmp.h>
           #include <assert.h>
           static inline void f(jmp_buf b, int n) { setjmp(b); assert(n); }'
    json '(.skipped | test("setjmp")) and .assert_lines == [7]'
    lower 'void f(int *a) { _Pragma("omp simd") for (int i = 0; i < 9; i++) a[i] = 0; }' -fopenmp-simd
    json '.skipped == "uses OpenMP"'
    lower '_Pragma("omp declare target") void f(int n) { while (n--); } _Pragma("omp end declare target")' -fopenmp
    json '.skipped == "uses OpenMP"'
    lower 'void f(int n) { while (n--); }' -fplugin-arg-holdfast-exclude-functions=f
    json '.skipped == "excluded by the settings" and .loop_lines == [5]'
}

run_tests "$@"

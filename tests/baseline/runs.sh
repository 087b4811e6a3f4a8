#!/usr/bin/env bash
# The runs that break a fact: how far they get, and what they must not rest on.
# shellcheck source=tests/baseline/support.sh
source "$(dirname "$0")/support.sh"

# change_step DECLARATIONS GUARD STEP: accepts a loop behind a guard with a step of 1, and records it with this step.
change_step() {
    rm -f holdfast.facts
    printf '%s\n' '#include <stdlib.h>' '#include <string.h>' \
        'struct state { struct state *self; int mode; unsigned flags; char name[8]; };' "$1" \
        "int walk(struct state *s, int *p, int *end, int n) { int i = 0; $2; while (i < n) i += STEP; return i; }" >walk.c
    record -DSTEP=1 walk.c
    expect 0 holdfast accept records
    record -DSTEP="$3" walk.c
}

reaches() {
    change_step "$1" "$2" 2
    is_broken step '\next(i) == i + 1'
}

is_only_unproved() {
    change_step "$@"
    compare 0
    json 'any(.facts[]; .kind == "step" and .status == "unproved")'
}

test_runs_get_past_guards() {
    reaches '' 'if (s->self != s || s->mode != 16180 || (s->flags >> 8 & 15) != 9) return 0'
    json '.facts[0].inputs["s->mode"] == 16180'
    reaches '' 'if (end - p != 3 || p[2] != 77) return 0'
    reaches 'static int sum(int *p) { int t = 0; for (int k = 0; k < 3; k++) t += p[k]; return t; }' \
        'if (sum(p) != 100) return 0'
    reaches 'int ask(void);' 'if (ask() != 12345) return 0'
    reaches '' 'struct state copy = *s; if (copy.mode != 5 || strlen(s->name) != 2) return 0'
    reaches '' 'if (strcmp(s->name, "ab") != 0 || !strchr("xyz", *p) || memcmp(end, "qr", 2) <= 0) return 0'
    reaches '' 'for (int k = 0; k < 20000; k++) p[k] = k; if (p[19999] != 19999) return 0'
}

# status_of STATEMENT FACT: what becomes of a hand-written fact about a loop with this body.
status_of() {
    rm -f holdfast.facts
    echo "void poke(int *p, unsigned long i, int n) { for (int k = 0; k < n; k++) { $1; } }" >poke.c
    record poke.c
    expect 0 holdfast accept records
    sed -i '/^    /d' holdfast.facts
    printf '    step: %s\n' "$2" >>holdfast.facts
    holdfast diff --format json records | jq -r '.facts[] | select(.kind == "step").status'
}

test_an_offset_may_wrap() {
    [[ $(status_of 'p[i + 1] = 7' '\next(p[0]) == p[0]') =~ ^(broken|unproved)$ ]]
    [[ $(status_of 'p[(long) i] = 7' '\next(p[-1]) == p[-1]') =~ ^(broken|unproved)$ ]]
    [[ $(status_of 'p += i + 1; *p = 7' '\next(p) > p') =~ ^(broken|unproved)$ ]]
    equal "$(status_of 'p[i + 1] = 7' '\next(p[i]) == p[i]')" kept
    equal "$(status_of '(p + i)[1] = 7' '\next(p[i + 1]) == 7')" kept
    equal "$(status_of 'p += i; *p = 7' '\next(p) == p + i')" kept
    equal "$(status_of 'p += i; *p = 7' 'i < 100 ==> \next(p) >= p')" kept
}

test_no_run_rests_on_what_cannot_happen() {
    is_only_unproved 'static const int table[] = {1, 1, 1};' '' 'table[n % 3]'
    is_only_unproved 'extern const int one;' '' one
    is_only_unproved 'static int one(int n) { int k = 0; while (k < 1) k++; return k; }' '' 'one(n)'
    is_only_unproved '' 'memset(s->name, 1, 8)' 's->name[3]'
    is_only_unproved '' 's->mode = 1; s->name[0] = 2; *(char *)p = *(char *)p' 's->mode'
    is_only_unproved '' 's->mode = 2; qsort(s, 1, 1, 0)' 's->mode'
    is_only_unproved '' 's->name[0] = 7; s->name[1] = 0' '1 + (strchr(s->name, 8) || memchr(s->name, 0, 1) || strcmp(s->name, "\a"))'
    is_only_unproved '' '' '(int)(n * 0.0 + 1.0)'
    is_only_unproved 'static void stop(void) { for (;;) {} }' 'stop()' 2
    is_only_unproved '' 'int *none = 0; n += *none' 2
}

test_runs_steer_the_library_s_searches_and_comparisons() {
    reaches '' 'if (strncmp(s->name, "abc", 2) != 0 || s->name[2] != 120) return 0'
    json '.facts[0].inputs["s->name[2]"] == 120'
    reaches '' 'if (memchr(s->name, 113, 4) != s->name + 2 || s->name[0] != 0) return 0'
}

# evaluates STATEMENTS CONDITION: a run gets past the condition, and none gets past its opposite.
evaluates() {
    reaches '' "$1; if (!($2)) return 0"
    is_only_unproved '' "$1" "1 + !($2)"
}

test_the_library_s_functions_give_the_right_values() {
    local letters='char *t = s->name; t[0] = 97; t[1] = 0; t[2] = -56; t[3] = 98; t[4] = 97; t[5] = 0; t[6] = 1'
    evaluates "$letters" 'strncmp(t, t + 4, 3) == 0 && strncmp(t + 3, t, 2) > 0 && strncmp(t + 2, t + 3, 2) > 0'
    evaluates "$letters" 'memcmp(t, t + 4, 3) > 0 && strlen(t + 2) == 3 && strchr(t, 0) == t + 1 && !strchr(t, 98)'
    evaluates "$letters" 'memchr(t, 98, 4) == t + 3 && !memchr(t, 98, 3) && memchr(t, 256 + 200, 7) == t + 2'
    evaluates "$letters; memmove(t + 1, t, 5)" 't[1] == 97 && t[3] == -56 && t[5] == 97 && t[6] == 1'
}

test_printf_writes_only_through_percent_n() {
    local stdio='#include <stdio.h>'
    reaches "$stdio" 'p[0] = 5; printf("%d 100%%n %p\n", p[0], (void *)p); if (p[0] != 5) return 0'
    is_only_unproved "$stdio" 'p[0] = 5; printf("a%n", p)' '1 + (p[0] == 5)'
    # shellcheck disable=SC2016 # a format of C's
    is_only_unproved "$stdio" 'p[0] = 5; snprintf(s->name, 8, "a%1$n", p)' '1 + (p[0] == 5)'
    is_only_unproved "$stdio" 'p[0] = 5; fprintf(stderr, s->name, p)' '1 + (p[0] == 5)'
}

test_no_run_violates_a_proved_fact() {
    cp "$repository"/tests/plugin/inputs/{awkward_bounds,awkward_state,shapes}.c "$repository/tests/baseline/loops.c" .
    record ./*.c
    expect 0 holdfast accept records
    expect 0 holdfast diff --audit --format json records
    json '.summary.kept > 200'
}

run_tests "$@"

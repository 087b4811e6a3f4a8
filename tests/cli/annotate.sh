#!/usr/bin/env bash
# holdfast annotate on C: what it adds, where it must not, and how it writes.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

test_the_diff_applies_and_a_second_run_adds_nothing() {
    write_sample
    sed -i '/assert/d' squeeze.c
    git init -q .
    expect 0 holdfast annotate squeeze.c
    is_empty err
    git apply out
    has squeeze.c '^#include <assert.h>$'
    has squeeze.c '^        assert\(w <= r\);$'
    gcc -Wall -Wextra -Werror squeeze.c -o squeeze
    equal "$(./squeeze)" abc
    expect 0 holdfast annotate squeeze.c
    is_empty out
}

write_loops() {
    mkdir -p src
    echo '#define STEP 2' >src/step.h
    cat >src/loops.c <<'END'
#define _GNU_SOURCE
#include "step.h"
#define TWO_STATEMENTS(x) (x)++; hits++
int hits;

int nested(int n) {
  int i, j, pairs = 0;
  for (i = 0; i < n; i++)
    for (j = 0; j < i; j++)
      pairs += j == STEP;
  return pairs;
}

int test_has_effects(int n) {
  int i = 0, j = 0;
  while (i++ < n) {
    j++;
  }
  return j;
}

int macro_body(int n) {
  int i, j = 0;
  for (i = 0; i < n; i++)
    TWO_STATEMENTS(j);
  return j;
}

int repeats(int n) {
  int i = 0, j = 0;
  do {
    i++;
    j++;
  } while (i < n);
  return j;
}

int main(void) {
  return nested(5) + test_has_effects(3) + macro_body(4) + repeats(2) + hits != 12;
}
END
}

test_awkward_loops_keep_their_meaning() {
    write_loops
    expect 0 holdfast annotate --all --write src/loops.c
    is_empty out
    has src/loops.c '^    for \(j = 0; j < i; j\+\+\) \{$'
    has src/loops.c '^      assert\(pairs >= 0\);$'
    lacks src/loops.c 'assert\(j <= i\)'
    has src/loops.c '^    assert\((j == i|i == j)\);$'
    has src/loops.c '^  for \(i = 0; i < n; i\+\+\)$'
    equal "$(sed -n 3p src/loops.c)" '#include <assert.h>'
    gcc src/loops.c -o loops
    ./loops
}

test_the_size_of_an_array_is_not_taken_for_a_variable() {
    cat >fill.c <<'END'
int fill(int length, int n, int size) {
    char bytes[length];
    length = 0;
    for (int i = 0; i < n; i++)
        bytes[i] = size;
    return bytes[0];
}
END
    expect 0 holdfast annotate --all fill.c
    has out 'assert\(i >= 0\)'
    lacks out 'assert.*size'
}

# Annotates a correct program, which exits 0, and requires that it still does.
still_runs() {
    gcc "$@" -o program
    ./program
    expect 0 holdfast annotate --all --write "$1"
    gcc "$@" -o program
    ./program || fail "the asserts changed the program: $(cat "$1")"
}

test_a_precondition_is_about_the_variables_that_it_names() {
    cat >names.c <<'END'
int cells[8];
struct count { int n; } current = {100}, small = {2};
int by_variable(int n, int m) {
    int row[n];
    {
        double n = 1;
        for (int i = 0; i < m; i++)
            row[i] = n;
    }
    return row[0];
}
int by_constant(int n, int m) {
    int row[n];
    {
        enum { n = 1 };
        for (int i = 0; i < m; i++)
            row[i] = n;
    }
    return row[0];
}
int by_static(int n) {
    int bits = 0;
    for (int i = 0; i < 4; i++) {
        static int n;
        bits |= cells[i + n];
    }
    return bits;
}
int by_alias(struct count *count) {
    int i, bits = 0;
    for (current = small, i = 0; i < count->n; i++)
        bits |= cells[i];
    return bits;
}
int plain(struct count *count) {
    int i, bits = 0;
    for (i = 0; i < count->n; i++)
        bits |= cells[i];
    return bits;
}
int main(void) {
    return by_variable(4, 4) + by_constant(4, 4) + by_static(100) + by_alias(&current) + plain(&small) != 2;
}
END
    still_runs names.c
    equal "$(grep -c 'assert(count->n <= 8)' names.c)" 1
}

test_macros_keep_their_meaning() {
    cat >macros.h <<'END'
#define CLEAR(count) for (int q = 0; q < (count); q++) cells[q] = 0
#define RESTART n = limit, i = 0
#define NEXT (calls++ & 7)
#define both(x, y) x++; y++
#define twice(x) both(x, x)
#define bump(x) do { x++; } while (0)
END
    cat >macros.c <<'END'
#include "macros.h"
int cells[8], limit = 4;
unsigned calls;
volatile unsigned char port;
void never(int n, int rounds) {
    for (int j = 0; j < rounds; j++) CLEAR(n);
}
int restart(int n) {
    int i, bits = 0;
    for (RESTART; i < n; i++)
        bits |= cells[i];
    return bits;
}
int next(int n) {
    int i = 0;
    while (i < n)
        i++;
    if (n > 5) {
        return port;
    }
    return NEXT;
}
int loose(int n) {
    int x = 0;
    for (int i = 0; i < n; i++)
        twice(x);
    for (int k = 0; k < n; k++)
        bump(x);
    return x;
}
int main(void) {
    never(100, 0);
    return restart(100) + next(1) != 0 || calls != 1 || loose(3) != 7;
}
END
    still_runs macros.c
    lacks macros.c 'assert.*port'
    has macros.c 'assert\(k >= 0\)'
}

test_a_project_keeps_its_own_assert() {
    echo '#define assert(condition) ((void)0)' >own.h
    cat >own.c <<'END'
#include "own.h"
int main(int count, char **arguments) {
    assert(count > 100);
    int j = 0;
    for (int i = 0; i < count; i++)
        j++;
    return j - 1;
}
END
    still_runs own.c
    says "left out of main: the file's assert macro is turned off"
}

test_asserts_hold_in_the_branches_that_were_not_compiled() {
    cat >variants.c <<'END'
int steps(int n) {
    int j = 0;
    for (int i = 0; i < n; i++) {
#ifdef OTHER
        j++;
#endif
        j++;
    }
    return j;
}
static int after(int a) {
    return a + 1;
}
static int before(int b) {
    return b - 1;
}
static int same(int c) {
    return c;
}
int common(void) {
    return after(1) + before(1) + same(1);
}
#ifdef OTHER
int other(void) {
    return before(-1);
}
#endif
int main(void) {
    int n = 1;
#ifdef OTHER
    n = other();
#endif
    return after(n) + steps(3) + common() == 0;
}
END
    still_runs variants.c -DOTHER
    has variants.c 'assert\(c > 0\)'
}

test_another_branch_may_call_through_a_macro_or_a_pointer() {
    cat >hidden.c <<'END'
#define CALL(x) by_macro(x)
#define INNER(x) by_two_macros(x)
#define SAME(x) same(x)
static int by_macro(int a) {
    return a;
}
static int by_pointer(int b) {
    return b;
}
static int by_definition(int c) {
    return c;
}
static int by_two_macros(int d) {
    return d;
}
static int same(int e) {
    return e;
}
int common(void) {
    return by_macro(1) + by_pointer(1) + by_definition(1) + by_two_macros(1) + SAME(1);
}
#ifdef OTHER
int (*hook)(int) = by_pointer;
int other(void) {
    return CALL(-1) + hook(-1);
}
#define MORE (other() + by_definition(-1) + INNER(-1))
#else
#define MORE 0
#endif
int main(void) {
    return common() + MORE == 0;
}
END
    still_runs hidden.c -DOTHER
    has hidden.c 'assert\(e > 0\)'
}

# parallel_program NEST REDUCTION: prints a program with those lines before a nest and before a loop that counts.
parallel_program() {
    cat <<END
int cells[8][8];
void nest(int n) {
$1
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            cells[i][j] = 1;
}
int count(int n) {
    int total = 0;
    $2
    for (int i = 0; i < n; i++)
        total++;
    return total;
}
int unrolled(int n) {
    int sum = 0;
#pragma GCC unroll 2
    for (int k = 0; k < n; k++)
        sum++;
    return sum;
}
int main(void) {
    nest(8);
    return count(8) != unrolled(8);
}
END
}

test_asserts_survive_openmp() {
    parallel_program '#pragma omp parallel for collapse(2)' \
        '_Pragma("omp parallel for reduction(+ : total) num_threads(2)")' >parallel.c
    still_runs parallel.c -fopenmp
    has parallel.c 'assert\(k >= 0\)'
}

test_asserts_survive_openmp_that_comes_from_macros() {
    cat >threads.h <<'END'
#ifdef _OPENMP
#define PRAGMA(words) _Pragma(#words)
#define OMP(words) PRAGMA(omp words)
#else
#define OMP(words)
#endif
END
    cat >parallel.c <<'END'
#include "threads.h"
#define NEST _Pragma("omp parallel for collapse(2)")
END
    parallel_program NEST 'OMP(parallel for reduction(+ : total) num_threads(2))' >>parallel.c
    still_runs parallel.c -fopenmp
    has parallel.c 'assert\(k >= 0\)'
}

test_a_file_that_refuses_openmp_gets_its_asserts() {
    cat >serial.c <<'END'
#ifdef _OPENMP
#error not for threads
#endif
int main(int n, char **words) {
    int sum = 0;
    for (int k = 0; k < n; k++)
        sum++;
    return !words[sum - 1];
}
END
    still_runs serial.c
    has serial.c 'assert\(k >= 0\)'
}

test_the_result_compiles_under_strict_flags() {
    cat >old.c <<'END'
int sum(const int *cells, unsigned n)
{
	unsigned i, seen = 0;
	int total = 0;
	for (i = 0; i < n; i++) {
		int cell = cells[i];
		total ^= cell;
		seen += cell > 0;
	}
	for (i = 0, n = 0; i < seen; i++) {
		n += cells[i] > 1;
	}
	return total;
}
END
    local flags=(-std=c89 -pedantic -Wall -Wextra -Werror)
    expect 0 holdfast annotate --all --write old.c -- "${flags[@]}"
    has old.c $'^\t\tassert\\(n <= i\\);$'
    gcc "${flags[@]}" -c old.c
}

squeeze='int squeeze(char *s, int n) {
    int w = 0;
    for (int r = 0; r < n; r++)
        if (s[r] != 32)
            s[w++] = s[r];
    return w;
}'

test_the_header_goes_below_feature_macros() {
    echo '#define VERSION 1' >version.h
    cat >gnu.c <<END
#include "version.h"
#ifdef _WIN32
#include <windows.h>
#else
#define _GNU_SOURCE
#include <string.h>
#endif
$squeeze
int main(void) { char text[64]; return *strerror_r(2, text, sizeof text) != 'N'; }
END
    still_runs gnu.c -Wall -Werror
    equal "$(sed -n 8p gnu.c)" '#include <assert.h>'
    has gnu.c 'assert\(w <= r\)'
}

test_the_header_is_there_in_every_configuration() {
    printf '%s\n' '#ifndef SMALL' '#include <string.h>' "$squeeze" '#endif' "${squeeze/squeeze/again}" >both.c
    expect 0 holdfast annotate --all --write both.c
    equal "$(grep -c 'assert(w <= r)' both.c)" 2
    gcc -Wall -Werror -DSMALL -c both.c
    gcc -Wall -Werror -c both.c
}

# is_left_alone FILE PATTERN
is_left_alone() {
    cp "$1" before
    expect 0 holdfast annotate --all --write "$1"
    cmp before "$1"
    has err "^holdfast: $1: asserts are left out of .*$2"
}

test_no_header_where_it_would_change_the_program() {
    echo '#define _GNU_SOURCE' >config.h
    printf '%s\n' "$squeeze" '#include "config.h"' '#include <string.h>' >late.c
    is_left_alone late.c 'squeeze: <assert.h> cannot be included'
    printf '%s\n' "$squeeze" '#ifdef __sun' '#define __EXTENSIONS__' '#endif' >elsewhere.c
    is_left_alone elsewhere.c '<assert.h> cannot be included'
    printf '%s\n' "$squeeze" 'static void assert(int holds) { (void)holds; }' >function.c
    is_left_alone function.c '<assert.h> cannot be included'
    printf '%s\n' "$squeeze" '#ifndef assert' 'int has_no_assert;' '#endif' >asks.c
    is_left_alone asks.c '<assert.h> cannot be included'
}

# write_entry WORD...: the build's command for old.c.
write_entry() {
    jq -n '[{directory: ".", file: "old.c", arguments: $ARGS.positional}]' --args -- "$@" >compile_commands.json
}

test_the_result_compiles_as_the_project_compiles_it() {
    cat >clean <<'END'
int count(const int *cells, int n)
{
    int i, seen = 0;
    for (i = 0; i < n; i++) {
        int cell = cells[i];
        seen += cell > 0;
    }
    return seen;
}
static int first(const int *p)
{
    int v = *p;
    return v;
}
int use(int x) { return first(&x); }
END
    local line
    for line in 'gcc -std=c89 -pedantic -Werror' 'gcc -ansi -pedantic-errors' 'gcc -Wdeclaration-after-statement' \
        'clang -std=c89 -Weverything -Wno-missing-prototypes -Werror'; do
        cp clean old.c
        # shellcheck disable=SC2086 # a command line
        write_entry $line -c old.c
        expect 0 holdfast annotate --all --write old.c
        has err 'left out of first: the compiler objects'
        equal "$(grep -A1 'int cell =' old.c | tail -1)" '        assert(seen <= i);'
        $line -Werror -c old.c
        $line -Werror -DNDEBUG -c old.c
        expect 0 holdfast annotate --all old.c
        is_empty out
    done
}

test_no_assert_contradicts_a_test_below_it() {
    cat >tests.c <<'END'
#define REFUSE_NEGATIVE(x) do { if ((x) < 0) return -1; } while (0)
static int by_if(const int *a) { if (a == 0) return -1; return *a; }
static int by_not(const int *b, int other) { if (other == 7 || !b) return -1; return *b; }
static int by_choice(const int *c) { return c ? *c : 0; }
static int by_sign(int d) { if (0 >= d) return -1; return d; }
static int by_macro(int e) { REFUSE_NEGATIVE(e); return e; }
static int by_order(int from, int to) { if (from + 1 > to) return 0; return to - from; }
static int by_switch(int h) { switch (h) { case -1: return 0; } return h; }
static int other_test(int k) { if (k == 5) return 0; return k; }
int use(int x) {
    return by_if(&x) + by_not(&x, x) + by_choice(&x) + by_sign(1) + by_macro(1) + by_order(-3, -2) + by_switch(1) +
           other_test(1);
}
int in_loop(int n) {
    int w = 0;
    for (int r = 0; r < n; r++) {
        if (w > r)
            return -1;
        w += n & 1;
    }
    return 0;
}
END
    expect 0 holdfast annotate --all --write tests.c
    lacks tests.c 'by_[a-z]+\([^)]*\) \{ assert'
    lacks tests.c 'assert\((w <= r|e >= e)\)'
    has tests.c 'assert\(k > 0\)'
    has tests.c 'assert\(w >= 0\)'
    local name
    for name in by_sign by_macro by_order by_switch in_loop; do
        has err "left out of .*$name.*: .*contradict"
    done
}

test_no_assert_holds_for_one_configuration_only() {
    cat >sizes.h <<'END'
enum { COUNT = SIZE };
struct packet { char bytes[SIZE], end; };
extern char shared[SIZE];
typedef char Block[SIZE];
static inline int limit(void) { return SIZE; }
END
    cat >sizes.c <<'END'
#include "sizes.h"
char shared[SIZE], by_count[COUNT], fixed[8];
static const int most = SIZE;
Block spare;
void by_type(int n) { for (int i = 0; i < n; i++) spare[i] = 8; }
void by_macro(int n) { for (int i = 0; i < n; i++) shared[i] = 8; }
void by_enum(int n) { for (int i = 0; i < n; i++) by_count[i] = 8; }
void by_field(struct packet *p, int n) { for (int i = 0; i < n; i++) p->bytes[i] = 8; }
void by_literal(int m) { for (int i = 0; i < m; i++) fixed[i] = 1; }
int by_sizeof(void) { int j = 0; for (unsigned i = 0; i != sizeof shared; i++) j++; return j; }
int by_const(void) { int j = 0; for (int i = 0; i != most; i++) j++; return j; }
int by_callee(void) { int j = 0; for (int i = 0; i != limit(); i++) j += 8; return j; }
int by_step(int n) { int j = 0; for (int i = 0; i < n; i++) j += STEP; return j; }
int by_start(int n) { int j = 0; for (int i = START; i < n; i++) j++; return j; }
int by_branch(int n) { int j = 0; for (int i = 0; i < n; i++) { if (STEP > 1) j++; j++; } return j; }
static int by_caller(int n) { return n; }
int squeeze(void) { int w = 0; for (int r = 0; r < SIZE; r++) if (shared[r]) shared[w++] = 1; return w; }
int main(void) {
    struct packet packet;
    by_type(SIZE), by_macro(SIZE), by_enum(SIZE), by_field(&packet, SIZE), by_literal(8);
    by_sizeof(), by_const(), by_callee(), by_step(9), by_start(9), by_branch(9), by_caller(START), squeeze();
    return 0;
}
END
    expect 0 holdfast annotate --all --write sizes.c -- -DSIZE=8 -DSTEP=1 -DSTART=0
    has sizes.c 'assert\(m <= 8\)'
    has sizes.c 'assert\(w <= r\)'
    has sizes.c 'by_macro.*assert\(n <= SIZE\)'
    has sizes.c 'by_field.*assert\(n <= \(long\)\(sizeof p->bytes / sizeof p->bytes\[0\]\)\)'
    has err 'left out of .*by_step.*present value of a constant'
    gcc -DSIZE=64 -DSTEP=2 -DSTART=-3 sizes.c -o sizes
    ./sizes || fail "an assert fails in another configuration: $(cat sizes.c)"
}

test_no_assert_rests_on_a_macro_that_is_switched_off() {
    cat >stats.c <<'END'
#include <stdio.h>
#ifdef STATS
#define COUNT(x) x++
#define TRACE(...) printf(__VA_ARGS__)
#else
#define COUNT(x) (void)0
#define TRACE(...)
#endif
int counted(int n) { int k = 0; for (int i = 0; i < n; i++) { k++; COUNT(k); } return k; }
int only_counted(int n) { int k = 0; for (int i = 0; i < n; i++) { COUNT(k); } return k; }
int traced(int n) { int k = 0; for (int i = 0; i < n; i++) { k++; TRACE("%d", k++); } return k; }
int printed(int n) { int j = 0; for (int i = 0; i < n; i++) { j++; TRACE("%d", j); } return j; }
int main(void) { counted(3), only_counted(3), traced(3), printed(3); return 0; }
END
    cp stats.c with.c
    expect 0 holdfast annotate --all --write stats.c -- -USTATS
    has stats.c 'assert\((j == i|i == j)\)'
    gcc -DSTATS stats.c -o stats
    ./stats >printed || fail "an assert fails with the macros on: $(cat stats.c)"
    expect 0 holdfast annotate --all --write with.c -- -DSTATS
    gcc -USTATS with.c -o with
    ./with || fail "an assert fails with the macros off: $(cat with.c)"
}

test_what_is_left_alone_is_said() {
    cat >odd.c <<'END'
#include <setjmp.h>
jmp_buf place;
int jumps(int n) { int j = setjmp(place); for (int i = 0; i < n; i++) j++; return j; }
int varies(int n) {
    int j = 0;
    for (int i = 0; i < n; i++) {
#ifdef OTHER
        j++;
#endif
    }
    return j;
}
END
    is_left_alone odd.c 'jumps: not analysed \(calls setjmp'
    has err 'left out of varies: #if'
}

test_a_file_that_cannot_be_written_is_named() {
    # The path is too long for that of the temporary file beside it.
    local folder=$PWD name
    while ((${#folder} < 3900)); do folder+=/$(printf 'a%.0s' {1..100}); done
    mkdir -p "$folder"
    name=$folder/$(printf "%0$((4085 - ${#folder}))d" 0).c
    echo "$squeeze" >"$name"
    echo "$squeeze" >other.c
    expect 2 holdfast annotate --write other.c "$name"
    says "cannot write .*/0+.c"
    lacks "$name" assert
    has other.c assert
}

test_a_write_follows_links_and_keeps_permissions() {
    write_loops
    chmod 640 src/loops.c
    ln -s loops.c src/link.c
    expect 0 holdfast annotate --all --write src/link.c src/loops.c
    [[ -L src/link.c ]] || fail "the link was replaced"
    has src/loops.c 'assert\('
    equal "$(stat -c %a src/loops.c)" 640
    equal "$(echo src/*)" 'src/link.c src/loops.c src/step.h'
    equal "$(ls "$TMPDIR")" ''
}

test_a_write_keeps_hard_links_together() {
    echo "$squeeze" >one.c
    ln one.c other.c
    expect 0 holdfast annotate --write one.c
    has other.c 'assert\(w <= r\)'
    [[ one.c -ef other.c ]] || fail "the links were split"
}

test_a_failure_changes_nothing() {
    write_loops
    cp src/loops.c before
    echo 'int broken(' >broken.c
    expect 2 holdfast annotate --write src/loops.c broken.c
    has err '^holdfast: broken.c does not compile'
    expect 2 holdfast annotate --write --solver /absent/cvc5 --cache-dir empty src/loops.c
    says cvc5
    cmp before src/loops.c

    expect 2 holdfast annotate src/step.h
    says 'neither .c nor .java'
    expect 2 holdfast annotate absent.c
    says 'cannot read absent.c'
    expect 2 holdfast annotate
    says 'no records and no compile_commands.json'
}

run_tests "$@"

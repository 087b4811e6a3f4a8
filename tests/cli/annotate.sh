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
    expect 0 holdfast annotate --write src/loops.c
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
    expect 0 holdfast annotate fill.c
    has out 'assert\(i >= 0\)'
    lacks out 'assert.*size'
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
    expect 0 holdfast annotate --write old.c -- "${flags[@]}"
    has old.c $'^\t\tassert\\(n <= i\\);$'
    gcc "${flags[@]}" -c old.c
}

test_a_write_follows_links_and_keeps_permissions() {
    write_loops
    chmod 640 src/loops.c
    ln -s loops.c src/link.c
    expect 0 holdfast annotate --write src/link.c src/loops.c
    [[ -L src/link.c ]] || fail "the link was replaced"
    has src/loops.c 'assert\('
    equal "$(stat -c %a src/loops.c)" 640
    equal "$(echo src/*)" 'src/link.c src/loops.c src/step.h'
    equal "$(ls "$TMPDIR")" ''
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
    says 'needs a source file'
}

run_tests "$@"

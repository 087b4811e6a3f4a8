#!/usr/bin/env bash
# holdfast annotate on C: which contracts and invariants it chooses, and in whose words.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

# asserts_of FILE FUNCTION: its checks on one line.
asserts_of() {
    sed -n "/^[a-z].*[ *]$2(/,/^}/p" "$1" | grep -iE '^ *(\w*assert|check_\w+)\(' | tr -d '\n' | sed 's/^ *//; s/; */; /g; s/ $//'
}

test_only_what_is_of_use_is_written() {
    cat >use.c <<'END'
#define SLOTS 16
static int slots[SLOTS];
static int pair(const int *cells, int length, int at, int flags) {
    int first = cells[at];
    return first + cells[at + 1] + (length ^ flags);
}
static int slot(unsigned which) {
    return slots[which];
}
static int digit(int letter) {
    static const char names[] = "0123456789";
    int value = letter - '0';
    return letter > 'z' ? 0 : names[value];
}
int use(unsigned n) {
    int cells[4] = {0};
    return pair(cells, 4, n & 1, 7) + slot(n % 5) + digit('3');
}
int count(const char *s, int n) {
    int found = 0;
    for (int i = 0; i < n; i++) {
        found += s[i] == ' ';
    }
    return found;
}
int squeeze(char *s, int n) {
    int w = 0;
    for (int r = 0; r < n; r++) {
        if (s[r] != ' ')
            s[w++] = s[r];
    }
    return n > 0 ? w : 0;
}
END
    expect 0 holdfast annotate --write --effort quick use.c
    equal "$(asserts_of use.c pair)" 'assert(length >= 0); assert(at >= 0);'
    equal "$(asserts_of use.c slot)" 'assert(which < SLOTS);'
    equal "$(asserts_of use.c count)" ''
    equal "$(asserts_of use.c squeeze)" 'assert(w <= r);'
    lacks use.c 'assert.*(flags|48)'
    expect 0 holdfast annotate --effort quick use.c
    is_empty out
}

test_a_pointer_is_asserted_only_where_null_must_fail() {
    cat >null.c <<'END'
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>
jmp_buf out;
int total;
#define BUSY total++; total++; total++;
static void refuse(int bad) { if (bad) longjmp(out, 1); }
static int first(const char *text) { return *text; }
int always(const char *name, int n) {
    total++; total++; total++;
    return n ? first(name) : (int)strlen(name);
}
int sometimes(const int *cells, int n) {
    total++; total++; total++;
    return n > 0 ? cells[0] : 0;
}
int empty_copy(char *to, const char *from, size_t n) {
    total++; total++; total++;
    memcpy(to, from, n);
    return 0;
}
int after_leaving(const int *cell, int bad) {
    total++; total++; total++;
    refuse(bad);
    return *cell;
}
int replaced(const int *cell, int n) {
    total++; total++; total++;
    if (n)
        cell = &total;
    return *cell;
}
int only_address(int *cells) {
    int *second = &cells[0];
    total++; total++; total++;
    return second != &total;
}
END
    cat >main.c <<'END'
#include <setjmp.h>
#include <stddef.h>
extern jmp_buf out;
int sometimes(const int *, int), empty_copy(char *, const char *, size_t), after_leaving(const int *, int);
int replaced(const int *, int), only_address(int *);
int main(void) {
    sometimes(NULL, 0), empty_copy(NULL, NULL, 0), replaced(NULL, 1), only_address(NULL);
    return setjmp(out) ? 0 : after_leaving(NULL, 1);
}
END
    expect 0 holdfast annotate --write --effort quick null.c
    equal "$(asserts_of null.c always)" 'assert(name != NULL);'
    equal "$(grep -c 'assert(' null.c)" 1
    gcc null.c main.c -o null
    ./null
}

test_what_a_public_function_only_presumes_is_not_passed_on() {
    cat >presumed.c <<'END'
static int cells[8];
static int at(int index, int wanted) {
    return wanted ? cells[index] : 0;
}
int get(int index, int wanted) {
    return at(index, wanted);
}
int inside(void) {
    return get(1, 1);
}
END
    expect 0 holdfast annotate --write --all --effort quick presumed.c
    echo 'int get(int, int); int main(void) { return get(-1, 0) + get(100, 0); }' >main.c
    gcc presumed.c main.c -o presumed
    ./presumed
}

write_project() {
    mkdir -p include src
    cat >include/debug.h <<'END'
#ifdef CHECKED
#include <stdlib.h>
#define my_assert(c) ((c) ? (void)0 : abort())
#else
#define my_assert(c) ((void)0)
#endif
END
    cat >include/stack.h <<'END'
typedef struct { int *cells; unsigned count, capacity; } stack_t;
void stack_init(stack_t *s, int *cells, unsigned capacity);
int stack_push(stack_t *s, int value);
int stack_sum(const stack_t *s, int *largest);
END
    cat >src/stack.c <<'END'
#include "debug.h"
#include "stack.h"

void stack_init(stack_t *s, int *cells, unsigned capacity)
{
  my_assert(cells);
  s->cells = cells;
  s->count = 0;
  s->capacity = capacity;
}

int stack_push(stack_t *s, int value)
{
  if (s->count == s->capacity)
    return 0;
  s->cells[s->count++] = value;
  return 1;
}
END
    cat >src/sum.c <<'END'
#include "debug.h"
#include "stack.h"

int stack_sum(const stack_t *s, int *largest)
{
  unsigned i;
  int sum = 0;

  *largest = 0;
  for (i = 0; s && i < s->count; i++)
    sum += s->cells[i];
  return sum;
}

int main(void)
{
  int cells[2], largest;
  stack_t s;
  stack_init(&s, cells, 2);
  while (stack_push(&s, 3)) {}
  return stack_sum(&s, &largest) != 6;
}
END
    touch holdfast.conf
}

test_a_whole_project_gets_its_invariants_in_its_own_words() {
    local flags=(-std=c89 -pedantic -Wall -Wextra -Werror -Iinclude)
    write_project
    expect 0 holdfast annotate --effort quick src/stack.c -- -Iinclude
    lacks out invariants # Another file may write the struct.

    expect 0 holdfast run -- gcc "${flags[@]}" src/stack.c src/sum.c -o stack
    expect 0 holdfast annotate --write
    equal "$(asserts_of src/stack.c check_stack_invariants)" 'my_assert(s->count <= s->capacity);'
    equal "$(asserts_of src/stack.c stack_push)" 'my_assert(s); check_stack_invariants(s);'
    equal "$(asserts_of src/stack.c stack_init)" 'my_assert(cells);'
    equal "$(grep -A3 'int sum = 0' src/sum.c)" $'  int sum = 0;\n\n  my_assert(largest);'
    lacks src/sum.c assert.h
    gcc "${flags[@]}" src/*.c -o stack
    gcc "${flags[@]}" -DCHECKED src/*.c -o stack
    ./stack
    sed -i 's/count == s->capacity/count == s->capacity + 1/; ' src/stack.c
    sed -i 's/cells\[2\]/cells[3]/' src/sum.c
    gcc "${flags[@]}" -DCHECKED src/*.c -o stack
    expect 134 ./stack
}

test_an_invariant_that_a_caller_has_broken_is_not_checked() {
    cat >half.c <<'END'
struct text { char *bytes; unsigned length, capacity; };
void text_init(struct text *t, char *bytes, unsigned capacity) {
    t->bytes = bytes;
    t->length = 0;
    t->capacity = capacity;
}
unsigned text_room(const struct text *t) {
    return t->length > 100 ? 0 : t->capacity - t->length;
}
void text_probe(struct text *t) {
    unsigned length = t->length;
    t->length = t->capacity + 1;
    text_room(t);
    t->length = length;
}
int main(void) {
    struct text t;
    text_init(&t, 0, 4);
    text_probe(&t);
    return 0;
}
END
    expect 0 holdfast annotate --write --all --effort quick half.c
    lacks <(asserts_of half.c text_room) check_text
    has half.c 'assert\(t->length <= t->capacity\)'
    gcc half.c -o half
    ./half
}

test_a_number_is_respelled_only_with_what_means_the_same() {
    cat >spell.c <<'END'
#define WIDE 8U
enum { limit = 8 };
static char wide[WIDE], narrow[8];
void by_unsigned(int n) {
    for (int i = 0; i < n; i++)
        wide[i] = 1;
}
void by_namesake(int n, int limit) {
    for (int i = 0; i < n; i++)
        narrow[i] = i < limit;
}
int letters(void) {
    int bits = 0;
    for (int letter = 'a'; letter != 'g'; letter++)
        bits ^= letter;
    return bits;
}
int main(void) {
    by_unsigned(-1), by_namesake(8, 2);
    return letters() == 0;
}
END
    expect 0 holdfast annotate --write --all --effort quick spell.c
    has spell.c "assert\\(letter <= 'g'\\)"
    gcc spell.c -o spell
    ./spell
}

test_since_a_revision_only_changed_functions_get_asserts() {
    local body='(char *s, int n) {
    int w = 0;
    for (int r = 0; r < n; r++) {
        if (s[r]) s[w++] = s[r];
    }
    return 0;
}'
    printf '%s\n' "int same$body" "int edited$body" >text.c
    echo "int other$body" >other.c
    git init -q .
    git add .
    git -c user.name=a -c user.email=a@example.org commit -qm first
    printf '%s\n' "int added$body" "int edited${body/return 0/return 1}" "int same${body/\{/\{ /* moved */}" >text.c
    expect 0 holdfast annotate --write --effort quick --since HEAD text.c other.c
    equal "$(asserts_of text.c added) $(asserts_of text.c edited) $(asserts_of text.c same)" 'assert(w <= r); assert(w <= r); '
    lacks other.c assert
    expect 2 holdfast annotate --since absent text.c
    says absent
}

test_a_test_that_includes_the_file_counts_among_the_callers() {
    cat >part.c <<'END'
static int twice(int count) {
    return 2 * count;
}
int four(void) {
    return twice(2);
}
END
    printf '%s\n' '#include "part.c"' 'int main(void) { return twice(-1) != -2; }' >test.c
    expect 0 holdfast annotate --effort quick part.c
    has out 'assert\(count >= 0\)'
    expect 0 holdfast annotate --effort quick part.c test.c
    is_empty out
}

test_attributes_say_only_what_holds_of_every_use() {
    cat >sized.c <<'END'
#include <stdlib.h>
struct list { unsigned capacity; int *cells; };
struct text { unsigned length; char *bytes; };
static int sum(const int *cells, unsigned count) {
    int bits = 0;
    for (unsigned i = 0; i < count; i++)
        bits ^= cells[i];
    return bits;
}
static void end(char *bytes, unsigned length) {
    for (unsigned i = 0; i < length; i++)
        bytes[i] = 1;
    bytes[length] = 0;
}
static int tested(const int *cell) {
    return cell ? *cell : 0;
}
int exported(const int *cell) {
    return *cell;
}
int use(void) {
    int cells[4] = {0};
    char bytes[4];
    end(bytes, 3);
    return sum(cells, sizeof cells / sizeof *cells) + tested(cells) + bytes[0];
}
void list_open(struct list *list, unsigned capacity) {
    int *cells = calloc(capacity, 4);
    list->capacity = cells ? capacity : 0;
    list->cells = cells;
}
int list_at(const struct list *list, unsigned i) {
    return i < list->capacity ? list->cells[i] : 0;
}
void text_open(struct text *text, unsigned char length) {
    char *bytes = calloc(length + 1, 1);
    if (!bytes)
        abort();
    text->length = length;
    text->bytes = bytes;
}
char text_at(const struct text *text, unsigned i) {
    return i <= text->length ? text->bytes[i] : 0;
}
END
    expect 0 holdfast annotate --write --attributes sized.c
    equal "$(grep -B2 '^static int sum' sized.c | head -2)" $'PARAMETER_NONNULL(1)\nPARAMETER_ACCESS(read_only, 1, 2)'
    equal "$(grep -c '^PARAMETER_' sized.c)" 3 # And that `end` gets no null.
    has sized.c 'int \*cells FIELD_COUNTED_BY\(capacity\);'
    lacks sized.c 'assert|bytes FIELD'
    clang -Wall -Wextra -Werror -c sized.c
    expect 0 holdfast annotate --attributes sized.c
    is_empty out
    sed -i 's/sizeof cells . sizeof .cells/5/' sized.c
    expect 1 gcc -O2 -Wall -Werror -c sized.c
    has err 'stringop-overread'
}

run_tests "$@"

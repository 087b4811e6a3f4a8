/* Asserts that would hold if a call did less than it can. */
#include "suite.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>

static int hidden;
static int cell;
int exported;

static void change_hidden(void) {
    hidden++;
}

static void change_exported(void) {
    exported++;
}

static void store(int *p, int value) {
    *p = value;
}

CASE(unknown_function_writes_argument, (void), ()) {
    int a = 1, b = 1;
    overwrite(&a);
    HOLDS(b == 1);
    FAILS(a == 1);
}

CASE(unknown_function_kept_pointer, (void), ()) {
    int a;
    remember(&a);
    a = 1;
    overwrite_remembered();
    FAILS(a == 1);
}

CASE(unknown_function_calls_back, (void), ()) {
    hidden = 1;
    call_back(change_hidden);
    FAILS(hidden == 1);
}

CASE(unknown_results_differ, (void), ()) {
    int a = counter();
    int b = counter();
    FAILS(a == b);
}

CASE(callee_writes_global, (void), ()) {
    hidden = 1;
    change_hidden();
    FAILS(hidden == 1);
}

CASE(callee_writes_global_under_pointer, (int *p), (&exported)) {
    *p = 1;
    change_exported();
    FAILS(*p == 1);
}

CASE(callee_writes_pointer_over_global, (void), ()) {
    cell = 1;
    store(&cell, 2);
    FAILS(cell == 1);
}

CASE(callee_writes_through_alias, (int *p, int *q), (&cell, &cell)) {
    *p = 1;
    store(q, 2);
    FAILS(*p == 1);
}

static int store_both(int *p, int *q) {
    *p = 1;
    *q = 2;
    return *p;
}

CASE(callee_gets_one_pointer_twice, (void), ()) {
    int a = 0;
    FAILS(store_both(&a, &a) == 1);
}

static int read_around_store(void) {
    int before = cell;
    store(&cell, before + 1);
    return cell - before;
}

CASE(callee_of_callee_writes, (void), ()) {
    FAILS(read_around_store() == 0);
}

static int next(void) {
    static int calls;
    return ++calls;
}

CASE(static_local_remembers, (void), ()) {
    int a = next();
    int b = next();
    FAILS(a == b);
}

CASE(static_locals_share_a_name, (void), ()) {
    int sum = 0;
    {
        static int n = 1;
        n = 5;
        sum += n;
    }
    {
        static int n = 1;
        sum += n;
    }
    FAILS(sum == 10);
}

CASE(indirect_call, (void (*function)(void)), (change_hidden)) {
    hidden = 1;
    function();
    FAILS(hidden == 1);
}

CASE(recursion, (int depth), (1)) {
    hidden = depth;
    if (depth > 0)
        recursion(0);
    FAILS(hidden == depth);
}

static int narrow(c)
char c;
{ return c; }

CASE(old_style_parameter_narrows, (void), ()) {
    FAILS(narrow(300) == 300);
}

static void store_variadic(int count, ...) {
    va_list list;
    va_start(list, count);
    *va_arg(list, int *) = 2;
    va_end(list);
}

CASE(variadic_callee_writes, (void), ()) {
    int a = 1;
    store_variadic(1, &a);
    FAILS(a == 1);
}

struct box {
    int value;
};

static struct box make_box(void) {
    return (struct box){2};
}

CASE(result_overwrites_struct, (void), ()) {
    struct box b = {1};
    b = make_box();
    FAILS(b.value == 1);
}

static void other_name(void) __attribute__((alias("change_hidden")));

CASE(function_alias, (void), ()) {
    hidden = 1;
    other_name();
    FAILS(hidden == 1);
}

static void leave(int **p) {
    **p = 2;
}

CASE(cleanup_runs, (void), ()) {
    int a = 1;
    { int *guard __attribute__((cleanup(leave))) = &a; }
    FAILS(a == 1);
}

CASE(library_writes_argument, (void), ()) {
    int a = 1;
    (void)sscanf("2", "%d", &a);
    FAILS(a == 1);
}

CASE(library_writes_errno, (void), ()) {
    errno = 0;
    (void)strtol("99999999999999999999999", NULL, 10);
    FAILS(errno == 0);
}

static int compare(const void *a, const void *b) {
    hidden++;
    return *(const int *)a - *(const int *)b;
}

CASE(library_calls_back, (void), ()) {
    int a[2] = {2, 1};
    hidden = 0;
    qsort(a, 2, sizeof *a, compare);
    FAILS(hidden == 0);
}

CASE(pure_function_reads_memory, (void), ()) {
    char text[4] = "ab";
    size_t before = strlen(text);
    text[1] = 0;
    FAILS(strlen(text) == before);
}

static volatile sig_atomic_t signalled;

static void on_signal(int number) {
    signalled = number;
}

CASE(signal_handler_writes, (void), ()) {
    signal(SIGUSR1, on_signal);
    signalled = 0;
    raise(SIGUSR1);
    FAILS(signalled == 0);
}

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void *change_when_unlocked(void *unused) {
    pthread_mutex_lock(&lock);
    hidden++;
    return unused;
}

CASE(thread_writes, (void), ()) {
    pthread_t thread;
    pthread_mutex_lock(&lock);
    pthread_create(&thread, NULL, change_when_unlocked, NULL);
    hidden = 1;
    pthread_mutex_unlock(&lock);
    pthread_join(thread, NULL);
    FAILS(hidden == 1);
}

static int prepared;

__attribute__((constructor)) static void prepare(void) {
    prepared = 1;
}

CASE(constructor_ran, (void), ()) {
    FAILS(prepared == 0);
}

struct first_use {
    int value;
};
struct second_use {
    int value;
};

static void use_twice(struct first_use *first, struct second_use *second) {
    first->value = 1;
    second->value = 2;
}

CASE(callee_changes_the_type_of_memory, (void), ()) {
    struct second_use *memory = malloc(sizeof *memory);
    use_twice((struct first_use *)memory, memory);
    FAILS(memory->value == 1);
}

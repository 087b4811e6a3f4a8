/* Runs each entry of a traced file on many inputs under the sanitizers, and prints a line for each run that fails:
 * the seed, whether the caller was an outside one, the run's number, the line, the cause, and the conditions.
 *
 * A failure ends the process, so a child does the runs, and a new child goes on after the one that failed. */
#define DRIVER
#include "accesses.h"

#include <sanitizer/asan_interface.h>
#include <setjmp.h>
#include <sys/mman.h>
#include <sys/wait.h>

enum { RUNS = 300, MOST_FAILURES = 8, LARGEST_BLOCK = 1 << 16, HANG_SECONDS = 30 };

struct progress {
    int entry, run, failures;
};

static struct progress *progress; /* shared with the children */
static uint64_t random_state;
static jmp_buf run_ended;

volatile int current_line;
char conditions[MOST_CONDITIONS + 1];

static int below(int limit) {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (int)((random_state >> 33) % (unsigned)limit);
}

int input(void) {
    return below(6) == 0 ? "a= "[below(3)] : below(15) - 2;
}

int any_count(void) {
    return below(7);
}

static void *exact_block(size_t size) {
    void *block = malloc(size);
    if (size == 0) /* ASan hands out one byte for none. */
        ASAN_POISON_MEMORY_REGION(block, 1);
    return block;
}

void *any_buffer(size_t element_size) {
    if (below(40) == 0)
        return NULL;
    size_t size = (size_t)(below(4) ? 3 + below(6) : below(3)) * element_size;
    char *buffer = exact_block(size);
    for (size_t i = 0; i < size; i++)
        buffer[i] = i % element_size ? 0 : (char)input();
    if (size > 0 && below(8) > 0)
        buffer[size - 1] = 0;
    return buffer;
}

long room(const void *pointer) {
    long size = 0;
    while (pointer && !__asan_address_is_poisoned((const char *)pointer + size))
        size++;
    return size;
}

int is_string(const void *pointer) {
    return pointer && memchr(pointer, 0, (size_t)room(pointer));
}

void *traced_malloc(size_t size) {
    return size > LARGEST_BLOCK || below(25) == 0 ? NULL : exact_block(size);
}

void *traced_calloc(size_t count, size_t size) {
    void *block = count > LARGEST_BLOCK ? NULL : traced_malloc(count * size);
    return block ? memset(block, 0, count * size) : NULL;
}

void *traced_realloc(void *old, size_t size) {
    void *block = traced_malloc(size);
    if (block && old) {
        size_t old_size = (size_t)room(old);
        memcpy(block, old, old_size < size ? old_size : size);
        free(old);
    }
    return block;
}

char *traced_strdup(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = traced_malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

int traced_getchar(void) {
    return below(12) == 0 ? EOF : input() & 255;
}

char *traced_fgets(char *line, int size, FILE *file) {
    (void)file;
    if (size < 1 || below(8) == 0)
        return NULL;
    int length = size == 1 || below(2) ? size - 1 : 1 + below(size - 1);
    for (int i = 0; i < length; i++)
        line[i] = (char)input();
    line[length] = 0;
    return line;
}

long traced_read(int file, void *buffer, size_t size) {
    (void)file;
    long count = below(2) ? (long)size : below((int)size + 2) - 1;
    for (long i = 0; i < count; i++)
        ((char *)buffer)[i] = (char)input();
    return count;
}

void traced_exit(int status) {
    (void)status;
    longjmp(run_ended, 1);
}

static _Noreturn void fail(const char *cause) {
    const struct entry *entry = &entries[progress->entry];
    dprintf(1, "%d %d %d %d %s %s\n", entry->seed, entry->is_outside, progress->run, current_line, cause, conditions);
    _exit(1);
}

/* The sanitizers call these before they write a report, which costs far more than a run. */
void __asan_on_error(void) {
    fail(__asan_get_report_description());
}

void __ubsan_handle_out_of_bounds(void *source, void *index) {
    (void)source, (void)index;
    fail("array-overflow");
}

void __ubsan_handle_shift_out_of_bounds(void *source, void *left, void *right) {
    (void)source, (void)left, (void)right;
    fail("shift");
}

void __ubsan_on_report(void) {
    fail("undefined");
}

static void on_segmentation_fault(int number, siginfo_t *signal, void *context) {
    (void)number, (void)context;
    fail(labs((long)signal->si_addr) < 4096 ? "null" : "wild");
}

static void run_the_rest(void) {
    alarm(HANG_SECONDS);
    for (; entries[progress->entry].call; *progress = (struct progress){progress->entry + 1, 0, 0}) {
        for (; progress->run < RUNS && progress->failures < MOST_FAILURES; progress->run++) {
            random_state = (uint64_t)entries[progress->entry].seed * 1000003 + (uint64_t)progress->run * 7919;
            memset(conditions, '-', MOST_CONDITIONS);
            if (setjmp(run_ended) == 0)
                entries[progress->entry].call();
        }
    }
    _exit(0);
}

int main(void) {
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_segmentation_fault, .sa_flags = SA_SIGINFO}, NULL);
    progress = mmap(NULL, sizeof *progress, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (progress == MAP_FAILED)
        return 2;
    while (entries[progress->entry].call) {
        int status;
        if (fork() == 0)
            run_the_rest();
        if (wait(&status) < 0 || !WIFEXITED(status)) {
            fprintf(stderr, "run %d of seed %d hung or was killed\n", progress->run, entries[progress->entry].seed);
            return 2;
        }
        progress->run++;
        progress->failures++;
    }
    return 0;
}

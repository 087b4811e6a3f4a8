/* Calls each subject many times, in a process and a folder of its own. All that its arguments point at lies in one
 * block, which is compared before and after the call. Usage: trials SEED, in an empty folder. */
#include "trials.h"

#include <sys/wait.h>

enum { TRIALS = 150, WATCHED = 1 << 16, GAP = 32, BLOCK_SIZE = 160, ABSENT = 77, UNTOUCHED_ERRNO = 12345 };
/* The descriptors from this one on belong to one trial. */
enum { REPORT = 3, FIRST_OF_TRIAL = 4, MOST_OF_TRIAL = 12 };

static const Subject *subject;
static uint64_t state;

static _Alignas(GAP) unsigned char memory[WATCHED];
static unsigned char earlier[WATCHED];
static bool is_object[WATCHED], is_allowed[WATCHED];
static size_t used;
static bool may_set_errno;

static _Noreturn void fail(const char *problem) {
    dprintf(REPORT, "line %d: %s: %s\n", subject->line, subject->name, problem);
    _exit(1);
}

void claim(bool holds, const char *text) {
    if (!holds)
        fail(text);
}

void absent(void) {
    _exit(ABSENT);
}

/* SplitMix64, since `rand` is among the subjects. */
static uint64_t next_random(void) {
    uint64_t bits = state += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

int below(int limit) {
    return (int)(next_random() % (uint64_t)limit);
}

uint64_t some_bits(int most) {
    uint64_t all = UINT64_MAX >> (64 - most);
    uint64_t edges[] = {0, 1, all, all / 2 + 1};
    return below(3) ? (next_random() & all) >> below(most) : edges[below(4)];
}

static const char LETTERS[] = "aaaAbf 0179-x\n\xe9";

int some_letter(void) {
    const int edges[] = {EOF, 0, UINT8_MAX, 'a', '0', '9'};
    return below(2) ? below(UINT8_MAX + 1) : edges[below(6)];
}

double some_real(void) {
    const double edges[] = {0, -1, 1e308, -1e308, 1e-308, INFINITY, NAN};
    return below(2) ? (below(2000) - 1000) / 7.0 : edges[below(7)];
}

void *zeros(size_t size) {
    size_t start = used + GAP;
    used = (start + size + GAP) / GAP * GAP;
    claim(used + GAP < WATCHED, "the test has too little memory");
    memset(memory + start, 0, size);
    memset(is_object + start, true, size);
    return memory + start;
}

char *text_of(const char *text) {
    return memcpy(zeros(strlen(text) + 1), text, strlen(text));
}

/* Short strings of few letters often match. */
static char *string_in(char *room) {
    int length = below(below(2) ? 3 : 30);
    for (int i = 0; i < length; i++)
        room[i] = LETTERS[below(sizeof LETTERS - 1)];
    room[length] = '\0';
    return room;
}

char *some_string(void) {
    const char *numbers = ONE_OF("99999999999999999999999", "1e999", "12 34", "-5,ab");
    return below(5) ? string_in(zeros(32)) : text_of(numbers);
}

void *some_block(void) {
    char *block = zeros(BLOCK_SIZE);
    for (int i = 0; i < BLOCK_SIZE; i++)
        block[i] = LETTERS[below(sizeof LETTERS)];
    return block;
}

/* setbuf takes BUFSIZ bytes. */
void *some_buffer(void) {
    return string_in(memset(zeros(BUFSIZ), '~', BUFSIZ));
}

char *some_path(void) {
    return text_of(ONE_OF("a", "b", "c", "folder", "link", "missing/a", ""));
}

/* The program's own locale cannot print the last one. */
char *some_print_format(void) {
    return text_of(ONE_OF("", "plain", "%d", "%40d", "%c", "%d %s", "%x%.3s%n", "100%%", "%lc"));
}

char *some_scan_format(void) {
    return text_of(ONE_OF("", "%d", "%d %d", "%9s%x", "%c%c", "%d%n", "%*d %lf", "%9[a-f]", "%hhu,%ld"));
}

static int filled(int descriptor) {
    for (int words = below(6); words > 0; words--) {
        char word[32];
        size_t length = strlen(string_in(word));
        claim(write(descriptor, word, length + (below(9) == 0)) >= 0, "the test cannot write");
    }
    return descriptor;
}

/* To truncate the old file would make some file systems wait for the disk. */
static int new_file(const char *name) {
    unlink(name);
    return filled(open(name, O_RDWR | O_CREAT, 0600));
}

static int some_file(void) {
    int descriptor = new_file("data");
    lseek(descriptor, 0, SEEK_SET);
    return descriptor;
}

int some_descriptor(void) {
    int ends[2];
    if (below(8) == 0)
        return below(2) ? open("data", O_WRONLY | O_CREAT, 0600) : open(".", O_RDONLY);
    if (below(3))
        return some_file();
    claim(pipe(ends) == 0, "the test cannot make a pipe");
    close(filled(ends[1]));
    return ends[0];
}

FILE *some_stream(void) {
    int descriptor = some_descriptor();
    int access = fcntl(descriptor, F_GETFL) & O_ACCMODE;
    FILE *stream = fdopen(descriptor, access == O_RDWR ? "r+" : access == O_RDONLY ? "r" : "w");
    claim(stream != NULL, "the test cannot open a stream");
    return stream;
}

void allow(const void *start, Exact size) {
    size_t first = start ? (size_t)((const unsigned char *)start - memory) : 0;
    for (size_t at = first; start && (size == TO_ITS_END ? is_object[at] : at - first < size); at++)
        is_allowed[at] = true;
}

void allow_errno(void) {
    may_set_errno = true;
}

void allow_anything(void) {
    memset(is_allowed, true, used + GAP);
    allow_errno();
}

void before_call(void) {
    memcpy(earlier, memory, used + GAP);
    errno = UNTOUCHED_ERRNO;
}

void after_call(void) {
    claim(may_set_errno || errno == UNTOUCHED_ERRNO, "writes errno");
    for (size_t at = 0; at < used + GAP; at++) {
        if (memory[at] != earlier[at] && !is_allowed[at])
            fail("writes memory that the row does not name");
    }
}

static void try_with_list(int unused, ...) {
    va_list list;
    va_start(list, unused);
    subject->try_once(list);
    va_end(list);
}

/* The streams of earlier trials are never used again, so it is enough to close what they are open on. */
static void try_once(void) {
    memset(memory, '#', used + GAP);
    memset(is_object, false, used + GAP);
    memset(is_allowed, false, used + GAP);
    used = 0;
    may_set_errno = false;
    for (int descriptor = FIRST_OF_TRIAL; descriptor < FIRST_OF_TRIAL + MOST_OF_TRIAL; descriptor++)
        close(descriptor);
    if (feof(stdin) || below(4) == 0) {
        close(new_file("input"));
        claim(freopen("input", "r", stdin) != NULL, "the test cannot open its input");
    }
    try_with_list(0, (int)some_bits(32), some_string(), zeros(sizeof(int)));
}

static _Noreturn void try_subject(void) {
    dup2(STDOUT_FILENO, REPORT);
    bool is_ready = mkdir(subject->name, 0700) == 0 && chdir(subject->name) == 0 && mkdir("folder", 0700) == 0 &&
                    close(creat("a", 0600)) == 0 && symlink("a", "link") == 0 && freopen("input", "w+", stdin) &&
                    freopen("output", "w", stdout) && freopen("errors", "w", stderr);
    claim(is_ready, "the test cannot make its files");
    for (int trial = 0; trial < TRIALS; trial++)
        try_once();
    _exit(0);
}

int main(int count, char **words) {
    int held = 0, lacking = 0, failed = 0;
    for (subject = SUBJECTS; count == 2 && subject->name; subject++) {
        state = strtoull(words[1], NULL, 10) * 1000 + (uint64_t)(subject - SUBJECTS);
        pid_t child = fork();
        if (child == 0)
            try_subject();
        int status = 0;
        if (child < 0 || waitpid(child, &status, 0) != child)
            return 2;
        if (!WIFEXITED(status))
            dprintf(STDOUT_FILENO, "line %d: %s: crashed\n", subject->line, subject->name);
        bool is_absent = WIFEXITED(status) && WEXITSTATUS(status) == ABSENT;
        held += status == 0;
        lacking += is_absent;
        failed += status != 0 && !is_absent;
    }
    printf("%d hold, %d fail, %d are not in this C library\n", held, failed, lacking);
    return failed > 0 || held == 0;
}

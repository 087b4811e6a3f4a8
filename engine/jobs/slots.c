/* A client of GNU make's jobserver, in both its styles. MAKEFLAGS names a fifo, or two inherited descriptors of a pipe.
 * A byte read from it is the right to one more job, and the same byte must be written back. */
#include "engine/jobs/slots.h"

#include "common/alloc.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The malloc'd value of the last such option; variables, which follow " -- ", are not options. */
static char *jobserver_option(void) {
    static const char *const names[] = {"--jobserver-auth=", "--jobserver-fds="};
    const char *flags = getenv("MAKEFLAGS");
    char *words = alloc_copy(flags ? flags : "");
    char *value = NULL;
    char *rest = words;
    for (const char *word; (word = strsep(&rest, " ")) && strcmp(word, "--") != 0;) {
        for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
            if (strncmp(word, names[i], strlen(names[i])) == 0) {
                free(value);
                value = alloc_copy(word + strlen(names[i]));
            }
        }
    }
    free(words);
    return value;
}

static int open_fifo(const char *path) {
    struct stat status;
    bool is_fifo = stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
    return is_fifo ? open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC) : -1;
}

/* make closes the pipe for a rule without `+` but still names it, and the numbers may since have found other uses. */
static bool are_ends_of_one_pipe(int reader, int writer) {
    struct stat read_end;
    struct stat write_end;
    return fstat(reader, &read_end) == 0 && fstat(writer, &write_end) == 0 && S_ISFIFO(read_end.st_mode) &&
           read_end.st_dev == write_end.st_dev && read_end.st_ino == write_end.st_ino &&
           (fcntl(reader, F_GETFL) & O_ACCMODE) != O_WRONLY && (fcntl(writer, F_GETFL) & O_ACCMODE) != O_RDONLY;
}

/* The pipe is opened anew, since making the inherited descriptor non-blocking would change it for make too. */
static int open_pipe(const char *numbers) {
    char *comma;
    int reader = (int)strtol(numbers, &comma, 10);
    if (*comma != ',' || !are_ends_of_one_pipe(reader, (int)strtol(comma + 1, NULL, 10)))
        return -1;
    char *path = alloc_format("/proc/self/fd/%d", reader);
    int descriptor = open_fifo(path);
    free(path);
    return descriptor;
}

static int open_jobserver(void) {
    static const char fifo[] = "fifo:";
    char *option = jobserver_option();
    if (!option)
        return -1;
    int descriptor = strncmp(option, fifo, strlen(fifo)) == 0 ? open_fifo(option + strlen(fifo)) : open_pipe(option);
    free(option);
    return descriptor;
}

static int processor_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

/* The fourth field counts the threads that can run now. The one that asks is among them, and is about to sleep. */
static bool has_idle_processor(void) {
    char line[128] = {0};
    FILE *file = fopen("/proc/loadavg", "re");
    if (!file)
        return false;
    char *field = fgets(line, sizeof line, file);
    fclose(file);
    for (int i = 0; i < 3; i++)
        strsep(&field, " ");
    return field && strtol(field, NULL, 10) - 1 < sysconf(_SC_NPROCESSORS_ONLN);
}

Slots slots_open(int jobs, bool is_large) {
    Slots slots = {.jobserver = jobs == 1 ? -1 : open_jobserver()};
    if (jobs == 0) {
        slots.needs_idle = slots.jobserver < 0;
        jobs = slots.jobserver >= 0 || is_large ? processor_count() : 1;
    }
    slots.most = (jobs < MOST_JOBS ? jobs : MOST_JOBS) - 1;
    return slots;
}

void slots_close(Slots *slots) {
    while (slots->taken > 0)
        slots_give_back(slots);
    if (slots->jobserver >= 0)
        close(slots->jobserver);
}

bool slots_take(Slots *slots) {
    if (slots->taken >= slots->most || (slots->needs_idle && !has_idle_processor()))
        return false;
    if (slots->jobserver >= 0 && read(slots->jobserver, &slots->tokens[slots->taken], 1) != 1)
        return false;
    slots->taken++;
    return true;
}

void slots_give_back(Slots *slots) {
    slots->taken--;
    while (slots->jobserver >= 0 && write(slots->jobserver, &slots->tokens[slots->taken], 1) < 0 && errno == EINTR)
        continue;
}

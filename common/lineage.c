/* Tells which build a compiler run belongs to, that of the outermost build tool among its ancestors, and whether a
 * wrapper such as ccache started it. */
#include "common/lineage.h"

#include "common/arena.h"
#include "common/fs.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_ANCESTORS = 64, TEXT_SIZE = 8192, PATH_SIZE = 64 };

#define BUILD_TOOLS " make gmake bmake ninja samu cmake meson scons waf configure holdfast "
#define COMPILERS " cc gcc holdfast-cc javac holdfast-javac "

typedef struct {
    char text[TEXT_SIZE];
    size_t size;
} ProcessFile;

static ProcessFile read_process_file(int pid, const char *name) {
    ProcessFile file = {0};
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        ssize_t size = read(descriptor, file.text, sizeof file.text - 2);
        file.size = size > 0 ? (size_t)size : 0;
        close(descriptor);
    }
    return file;
}

static bool is_among(const char *names, const char *path) {
    return *path && strstr(names, arena_format(" %s ", fs_base_name(path)));
}

static bool mentions(const ProcessFile *command, const char *word) {
    return memmem(command->text, command->size, word, strlen(word)) != NULL;
}

/* The program, or for an interpreter its script. */
static const char *tool_of(const ProcessFile *command) {
    const char *first = command->text;
    return is_among(" sh bash dash python python3 ", first) ? first + strlen(first) + 1 : first;
}

static bool is_build_tool(const ProcessFile *command) {
    const char *first = command->text;
    const char *second = first + strlen(first) + 1;
    /* `cmake -E` only runs one command of a build. */
    if (strcmp(second, "-E") == 0 && is_among(" cmake ", first))
        return false;
    bool is_maven = is_among(" java ", first) && mentions(command, "plexus.classworlds");
    return is_maven || is_among(BUILD_TOOLS, tool_of(command));
}

/* Returns the time of its birth. Its name can hold blanks, so fields are counted from the bracket after it. */
static unsigned long long read_status(int pid, int *parent) {
    enum { PARENT_FIELD = 2, BIRTH_FIELD = 20 };
    ProcessFile status = read_process_file(pid, "stat");
    char *rest = strrchr(status.text, ')');
    const char *fields[BIRTH_FIELD + 1] = {0};
    for (int i = 0; rest && i <= BIRTH_FIELD; i++)
        fields[i] = strsep(&rest, " ");
    *parent = fields[BIRTH_FIELD] ? (int)strtol(fields[PARENT_FIELD], NULL, 10) : 0;
    return fields[BIRTH_FIELD] ? strtoull(fields[BIRTH_FIELD], NULL, 10) : 0;
}

/* A process's number is used again, but not with the same time of birth. */
static const char *process_identity(int pid, int *parent) {
    return arena_format("process %d %llu", pid, read_status(pid, parent));
}

const char *build_identity(bool *is_whole) {
    int pid;
    const char *identity = process_identity(getpid(), &pid);
    *is_whole = false;
    for (int depth = 0; pid > 0 && depth < MOST_ANCESTORS; depth++) {
        ProcessFile command = read_process_file(pid, "cmdline");
        const char *ancestor = process_identity(pid, &pid);
        bool is_tool = is_build_tool(&command);
        if (is_tool || (!*is_whole && is_among(COMPILERS, command.text)))
            identity = ancestor;
        *is_whole |= is_tool;
    }
    return identity;
}

bool lineage_is_under_configure(void) {
    int pid = getppid();
    for (int depth = 0; pid > 0 && depth < MOST_ANCESTORS; depth++) {
        ProcessFile command = read_process_file(pid, "cmdline");
        if (is_build_tool(&command))
            return is_among(" configure ", tool_of(&command));
        read_status(pid, &pid);
    }
    return false;
}

/* Its file tells ccache from the `gcc` that is a link to it. A daemon that changed its user shows only its command. */
static bool runs_program(int pid, const char *program) {
    char link[PATH_SIZE];
    ProcessFile path = {0};
    snprintf(link, sizeof link, "/proc/%d/exe", pid);
    if (readlink(link, path.text, sizeof path.text - 1) <= 0)
        path = read_process_file(pid, "cmdline");
    return strcmp(fs_base_name(path.text), program) == 0;
}

int lineage_find(const char *program, int generations) {
    int pid = getppid();
    for (; pid > 0 && generations > 0; generations--) {
        if (runs_program(pid, program))
            return pid;
        read_status(pid, &pid);
    }
    return 0;
}

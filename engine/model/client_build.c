/* Tells which build a compiler run belongs to: that of the outermost build tool among its ancestors. */
#include "common/arena.h"
#include "common/fs.h"
#include "engine/model/client_ledger.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_ANCESTORS = 64, TEXT_SIZE = 8192 };

#define BUILD_TOOLS " make gmake bmake ninja samu cmake meson scons waf configure holdfast "
#define COMPILERS " cc gcc holdfast-cc javac holdfast-javac "

typedef struct {
    char text[TEXT_SIZE];
    size_t size;
} ProcessFile;

static ProcessFile read_process_file(int pid, const char *name) {
    ProcessFile file = {0};
    int descriptor = open(arena_format("/proc/%d/%s", pid, name), O_RDONLY | O_CLOEXEC);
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

static bool is_build_tool(const ProcessFile *command) {
    const char *first = command->text;
    const char *second = first + strlen(first) + 1;
    if (strcmp(second, "-E") == 0 && is_among(" cmake ", first))
        return false;
    bool is_interpreter = is_among(" sh bash dash python python3 ", first);
    bool is_maven = is_among(" java ", first) && mentions(command, "plexus.classworlds");
    return is_maven || is_among(BUILD_TOOLS, is_interpreter ? second : first);
}

/* A process's number is used again, but not with the same time of birth. */
static const char *process_identity(int pid, int *parent) {
    ProcessFile status = read_process_file(pid, "stat");
    char *rest = strrchr(status.text, ')');
    const char *fields[21] = {0};
    for (int i = 0; rest && i < 21; i++)
        fields[i] = strsep(&rest, " ");
    *parent = fields[20] ? (int)strtol(fields[2], NULL, 10) : 0;
    return arena_format("process %d %s", pid, fields[20] ? fields[20] : "");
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

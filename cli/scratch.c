/* The temporary folder. It lists the files that it hands out: a signal handler may unlink, but not read a folder. */
#include "cli/scratch.h"

#include "cli/message.h"
#include "cli/words.h"
#include "common/alloc.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const int interrupts[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};
static char *folder;
static Words files;

static void remove_folder(void) {
    for (size_t i = files.count; i > 0; i--)
        if (unlink(files.items[i - 1]) != 0)
            rmdir(files.items[i - 1]);
    rmdir(folder);
}

static void on_interrupt(int number) {
    remove_folder();
    raise(number);
}

static bool make_folder(void) {
    const char *base = getenv("TMPDIR");
    base = base && *base ? base : "/tmp";
    char *path = alloc_format("%s/holdfast-XXXXXX", base);
    if (!mkdtemp(path)) {
        complain("cannot make a temporary folder in %s: %s", base, strerror(errno));
        free(path);
        return false;
    }
    folder = path;
    atexit(remove_folder);
    for (size_t i = 0; i < sizeof interrupts / sizeof interrupts[0]; i++) {
        struct sigaction current;
        if (sigaction(interrupts[i], NULL, &current) == 0 && current.sa_handler != SIG_IGN)
            sigaction(interrupts[i], &(struct sigaction){.sa_handler = on_interrupt, .sa_flags = SA_RESETHAND}, NULL);
    }
    return true;
}

/* No handler may see the list while it grows. A NULL `parent` is the folder itself, where names start with a number. */
static const char *add_file(const char *parent, const char *name) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    const char *path = NULL;
    if (folder || make_folder()) {
        if (parent)
            words_add_format(&files, "%s/%s", parent, name);
        else
            words_add_format(&files, "%s/%zu%s", folder, files.count, name);
        path = files.items[files.count - 1];
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return path;
}

const char *scratch_file(const char *suffix) {
    return add_file(NULL, suffix);
}

const char *scratch_file_named(const char *name) {
    const char *own_folder = scratch_file("");
    if (own_folder && mkdir(own_folder, S_IRWXU) != 0) {
        complain("cannot make %s: %s", own_folder, strerror(errno));
        return NULL;
    }
    return own_folder ? add_file(own_folder, name) : NULL;
}

const char *scratch_inside(const char *parent, const char *name) {
    return add_file(parent, name);
}

/* The ledger's file, in a private folder under TMPDIR. Its first byte's lock guards the account, and each later byte's
 * lock is a seat. The kernel frees both when a process is killed. */
#include "engine/llm_client/ledger.h"

#include "common/alloc.h"
#include "common/arena.h"
#include "common/lineage.h"
#include "common/sha256_hex.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { KEPT_SECONDS = 24 * 60 * 60, STALL_MEMORY_SECONDS = 60, NAME_DIGITS = 32 };

struct Ledger {
    int folder, file;
    Account account;
    int seat_count;
    bool is_seated[LEDGER_MOST_SEATS];
    char *stall_name; /* NULL when the build is known as a whole */
};

static int open_private_folder(void) {
    const char *base = getenv("TMPDIR");
    const char *path = arena_format("%s/holdfast-builds-%u", base && *base ? base : "/tmp", (unsigned)geteuid());
    mkdir(path, 0700);
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    struct stat status;
    if (folder >= 0 && (fstat(folder, &status) != 0 || status.st_uid != geteuid() || (status.st_mode & 077))) {
        close(folder);
        return -1;
    }
    return folder;
}

static bool is_younger(int folder, const char *name, int seconds) {
    struct stat status;
    return fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0 && time(NULL) - status.st_mtime < seconds;
}

static void remove_old_files(int folder) {
    DIR *listing = fdopendir(openat(folder, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (!listing)
        return;
    for (const struct dirent *item = readdir(listing); item; item = readdir(listing)) {
        if (item->d_name[0] != '.' && !is_younger(folder, item->d_name, KEPT_SECONDS))
            unlinkat(folder, item->d_name, 0);
    }
    closedir(listing);
}

/* Another server, limit or boot makes another account. So does another layout of the file. */
static const char *file_name(const Settings *settings, const char *identity) {
    static const char *const parts[] = {"llm-url", "llm-model", "llm-tokens", "llm-seconds", "llm-timeout"};
    char boot[64] = {0};
    int source = open("/proc/sys/kernel/random/boot_id", O_RDONLY | O_CLOEXEC);
    bool knows_boot = source >= 0 && read(source, boot, sizeof boot - 1) > 0;
    if (source >= 0)
        close(source);
    const char *text = arena_format("ledger 1 %zu\n%s%s", sizeof(Account), knows_boot ? boot : "", identity);
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++)
        text = arena_format("%s\n%s", text, settings_text(settings, parts[i]));
    return arena_format("%.*s", NAME_DIGITS, sha256_hex(text, strlen(text)));
}

Ledger *ledger_open(const Settings *settings) {
    Ledger *ledger = alloc_zeroed(sizeof *ledger);
    uint64_t seats = settings_number(settings, "llm-parallel");
    ledger->seat_count = seats < LEDGER_MOST_SEATS ? (int)seats : LEDGER_MOST_SEATS;
    bool is_whole = true;
    const char *given = settings_text(settings, "llm-build");
    const char *name = file_name(settings, given ? given : build_identity(&is_whole));
    if (!is_whole)
        ledger->stall_name = alloc_copy(file_name(settings, arena_format("group %d", (int)getpgrp())));
    ledger->folder = open_private_folder();
    if (ledger->folder >= 0 && !is_younger(ledger->folder, name, KEPT_SECONDS))
        remove_old_files(ledger->folder);
    ledger->file = openat(ledger->folder, name, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
    return ledger;
}

void ledger_close(Ledger *ledger) {
    if (!ledger)
        return;
    if (ledger->file >= 0)
        close(ledger->file);
    if (ledger->folder >= 0)
        close(ledger->folder);
    free(ledger->stall_name);
    free(ledger);
}

/* False only when another process holds the lock: without a file or locks, nobody stands in the way. */
static bool lock_byte(const Ledger *ledger, int command, short type, int byte) {
    struct flock lock = {.l_type = type, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
    while (fcntl(ledger->file, command, &lock) != 0) {
        if (errno != EINTR)
            return errno != EAGAIN && errno != EACCES;
    }
    return true;
}

Account *ledger_begin(Ledger *ledger) {
    Account stored;
    lock_byte(ledger, F_OFD_SETLKW, F_WRLCK, 0);
    if (pread(ledger->file, &stored, sizeof stored, 0) == sizeof stored) {
        stored.failure[sizeof stored.failure - 1] = '\0';
        ledger->account = stored;
    }
    return &ledger->account;
}

void ledger_commit(Ledger *ledger) {
    bool written = pwrite(ledger->file, &ledger->account, sizeof ledger->account, 0) == sizeof ledger->account;
    lock_byte(ledger, F_OFD_SETLK, F_UNLCK, 0);
    if (!written && ledger->file >= 0) {
        close(ledger->file);
        ledger->file = -1;
    }
}

int ledger_take_seat(Ledger *ledger) {
    for (int seat = 0; seat < ledger->seat_count; seat++) {
        if (!ledger->is_seated[seat] && lock_byte(ledger, F_OFD_SETLK, F_WRLCK, 1 + seat)) {
            ledger->is_seated[seat] = true;
            return seat;
        }
    }
    return -1;
}

void ledger_leave_seat(Ledger *ledger, int seat) {
    lock_byte(ledger, F_OFD_SETLK, F_UNLCK, 1 + seat);
    ledger->is_seated[seat] = false;
}

void ledger_note_stall(Ledger *ledger, bool stalled) {
    if (!ledger->stall_name)
        return;
    unlinkat(ledger->folder, ledger->stall_name, 0);
    int mark = stalled ? openat(ledger->folder, ledger->stall_name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600) : -1;
    if (mark >= 0)
        close(mark);
}

bool ledger_follows_stall(Ledger *ledger) {
    return ledger->stall_name && is_younger(ledger->folder, ledger->stall_name, STALL_MEMORY_SECONDS);
}

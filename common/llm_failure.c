/* Writes and reads the stamp of the latest request to a model that failed. */
#include "common/llm_failure.h"

#include "common/alloc.h"
#include "common/fs.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

static char *stamp_path(const Settings *settings) {
    const char *folder = settings_text(settings, "cache-dir");
    return folder ? fs_join(folder, "holdfast.model-failure") : NULL;
}

void llm_failure_note(const Settings *settings) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    char *stamp = alloc_format("%lld.%09ld", (long long)now.tv_sec, now.tv_nsec);
    char *path = stamp_path(settings);
    if (path)
        fs_write_atomically(path, stamp, strlen(stamp));
    free(path);
    free(stamp);
}

char *llm_failure_stamp(const Settings *settings) {
    char *path = stamp_path(settings);
    char *stamp = path ? fs_read_file(path, NULL) : NULL;
    free(path);
    return stamp;
}

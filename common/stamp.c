/* Works out the stamp of a compilation. The plugin does so too, which is why the hash is not nettle's. */
#include "common/stamp.h"

#include "common/alloc.h"
#include "common/ccache.h"
#include "common/fnv.h"
#include "common/fs.h"
#include "common/process.h"
#include "common/settings_table.h"
#include "common/suppressions.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Takes a malloc'd text, or NULL. */
static void add_text(uint64_t *hash, char *text) {
    *hash = fnv_add(*hash, text ? text : "\n", text ? strlen(text) + 1 : 1);
    free(text);
}

static void add_program(uint64_t *hash, char *path) {
    add_text(hash, process_fingerprint(path));
    free(path);
}

/* Takes a malloc'd path. */
static void add_file(uint64_t *hash, const Settings *settings, char *path) {
    size_t size = 0;
    char *bytes = fs_read_file(path, &size);
    add_text(hash, settings_relative_path(settings, path));
    add_text(hash, bytes ? alloc_format("%016" PRIx64, fnv_add(FNV_START, bytes, size)) : NULL);
    free(bytes);
    free(path);
}

char *stamp_of_setup(const Settings *settings, const char *source, const char *member) {
    uint64_t hash = FNV_START;
    const char *solver = settings_text(settings, "solver");
    add_text(&hash, alloc_copy(HOLDFAST_VERSION));
    add_program(&hash, process_own_file(member, "lib/holdfast/holdfast-engine"));
    add_program(&hash, process_own_file(member, "lib/holdfast/holdfast.so"));
    add_program(&hash, process_find_program(solver ? solver : "cvc5"));
    for (const SettingSpec *spec = setting_specs; spec < setting_specs + setting_count; spec++) {
        const char *value = settings_text(settings, spec->name);
        if (spec->shapes_object && spec->kind != SETTING_PROGRAM)
            add_text(&hash, value ? setting_without_secrets(spec, value) : NULL);
    }
    if (settings_has_baseline(settings))
        add_file(&hash, settings, settings_baseline_path(settings));
    if (settings_text(settings, "llm-model"))
        add_file(&hash, settings, suppressions_path(settings));
    add_text(&hash, source ? settings_relative_path(settings, source) : NULL);
    return alloc_format("%016" PRIx64, hash);
}

bool stamp_must_compile(const Settings *settings) {
    return !settings_flag(settings, "disable") &&
           (settings_text(settings, "record") || settings_text(settings, "llm-model"));
}

/* ccache stores nothing for text with that directive; the time and the process would make it miss even if it did. */
static char *never_the_same(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return alloc_format(".incbin \"%lld.%ld %d\"\n", (long long)now.tv_sec, now.tv_nsec, (int)getpid());
}

/* In direct mode ccache would skip the preprocessor next time, and so never see a new stamp. The line marker ends that.
 */
char *stamp_comment(const Settings *settings, const char *source, const char *member, const char *compiler,
                    int ccache) {
    char *stamp = stamp_of_setup(settings, source, member);
    char *unique = stamp_must_compile(settings) ? never_the_same() : NULL;
    uint64_t hash = fnv_add(FNV_START, compiler, compiler ? strlen(compiler) : 0);
    char *comment = alloc_format("\n/* holdfast-stamp %s %016" PRIx64 "\n# 1 \"%s\"\n%s*/\n", stamp, hash,
                                 ccache_header_against_direct_mode(ccache), unique ? unique : "");
    free(unique);
    free(stamp);
    return comment;
}

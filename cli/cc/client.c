/* holdfast-cc in front of distcc. distccd refuses -fplugin, so `distcc gcc` becomes `distcc holdfast-cc`, and the
 * worker loads its own plugin. The record comes back on the worker's standard output. */
#include "cli/cc/cc.h"
#include "common/alloc.h"
#include "common/fs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool is_named(const char *word, const char *name) {
    return strcmp(fs_base_name(word), name) == 0;
}

/* distcc's other way in is a folder of links with the names of compilers. */
static char *distcc_behind_link(const char *word) {
    char *program = process_find_program(word);
    char *resolved = program ? fs_resolve(program) : NULL;
    free(program);
    if (resolved && is_named(resolved, "distcc"))
        return resolved;
    free(resolved);
    return NULL;
}

/* Splits the command into its launchers and the compiler proper. Returns whether distcc is among the former. */
static bool split_launchers(const Words *command, Words *launchers, Words *compiler) {
    const char *prefix = getenv("CCACHE_PREFIX");
    bool has_distcc = false;
    for (size_t i = 0; i < command->count; i++) {
        const char *word = command->items[i];
        bool is_launcher = compiler->count == 0 && (is_named(word, "distcc") || is_named(word, "ccache"));
        has_distcc |= is_launcher && (is_named(word, "distcc") || (prefix && is_named(prefix, "distcc")));
        words_add(is_launcher ? launchers : compiler, word);
    }
    char *linked = has_distcc || compiler->count == 0 ? NULL : distcc_behind_link(compiler->items[0]);
    if (linked)
        words_add(launchers, linked);
    has_distcc |= linked != NULL;
    free(linked);
    return has_distcc;
}

/* A worker knows the program by its bare name, and here that name must lead to this installation. */
static void prepare_environment(const Words *compiler) {
    char *self = process_self();
    char *folder = fs_parent(self);
    char *path = getenv("PATH") ? alloc_format("%s:%s", folder, getenv("PATH")) : alloc_copy(folder);
    char *words = words_joined(compiler);
    setenv("PATH", path, 1);
    setenv("HOLDFAST_CC", words, 1);
    unsetenv(WRAPPER_DEPTH);
    free(words);
    free(path);
    free(folder);
    free(self);
}

/* `line` is what follows RECORD_LINE. The name is the worker's, so it must not lead out of the folder. */
static bool keep_record(const char *folder, char *line) {
    const char *name = strsep(&line, "\t");
    errno = EINVAL;
    if (!line || strchr(name, '/') || !fs_has_suffix(name, ".json"))
        return false;
    char *path = fs_join(folder, name);
    bool is_kept = fs_make_folders(folder) && fs_write_atomically(path, line, strlen(line));
    free(path);
    return is_kept;
}

static int compile_and_record(const Words *command, const Invocation *invocation, const Settings *settings) {
    const char *folder = settings_text(settings, "record");
    char *object = invocation_object_name(invocation);
    setenv(WRAPPER_AWAITS_RECORD, object, 1);
    free(object);
    ProcessResult result;
    int status = run_and_wait(command, &result);
    char *rest = result.output;
    for (char *line; (line = strsep(&rest, "\n"));) {
        if (!word_starts_with(line, RECORD_LINE)) {
            printf("%s%s", line, rest ? "\n" : "");
        } else if (!keep_record(folder, line + strlen(RECORD_LINE))) {
            complain("cannot write a record in %s: %s", folder, strerror(errno));
            status = settings_flag(settings, "strict") ? STATUS_ERROR : status;
        }
    }
    process_result_free(&result);
    return status;
}

static int distribute(Words *launchers, const Words *compiler, const Invocation *invocation) {
    Settings *settings = invocation_settings(invocation);
    /* A model's prompts are made from source files, which a worker does not have. */
    if (settings_text(settings, "llm-model"))
        setenv("DISTCC_HOSTS", "localhost", 1);
    prepare_environment(compiler);
    words_add(launchers, "holdfast-cc");
    invocation_add_arguments(invocation, true, launchers);
    bool records = settings_text(settings, "record") && invocation->skips_link;
    int status = records ? compile_and_record(launchers, invocation, settings) : become(launchers);
    settings_free(settings);
    return status;
}

bool compile_through_distcc(const Words *compiler, const Invocation *invocation, int *status) {
    if (!invocation->source || invocation->writes_no_code || invocation->has_plugin)
        return false;
    Words launchers = {0};
    Words proper = {0};
    /* distcc sets this for what it runs on this machine, and then sends nothing further. */
    bool has_distcc = !getenv("_DISTCC_SAFEGUARD") && split_launchers(compiler, &launchers, &proper);
    if (has_distcc)
        *status = distribute(&launchers, &proper, invocation);
    words_free(&launchers);
    words_free(&proper);
    return has_distcc;
}

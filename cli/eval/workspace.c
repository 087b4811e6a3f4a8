/* The folder in which an evaluation works and keeps its finished trials. It lies in the cache folder, under a hash of
 * what was asked, so the same command finds it again; it is removed at the end, so nothing stale is ever reported. */
#include "cli/eval/eval.h"
#include "common/fs.h"
#include "common/settings_table.h"
#include "common/sha256_hex.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { WORKSPACE_VERSION = 1, NAME_DIGITS = 16, OPEN_FOLDERS = 16 };

static const char *chained(const char *hash, const char *text) {
    const char *both = arena_format("%s %s", hash, text ? text : "");
    return sha256_hex(both, strlen(both));
}

static const char *chained_file(const char *hash, const char *path) {
    char *text = path ? fs_read_file(path, NULL) : NULL;
    const char *longer = text ? chained(hash, sha256_hex(text, strlen(text))) : hash;
    free(text);
    return longer;
}

static const char *hash_of_request(const Evaluation *evaluation) {
    /* One may have to change these to get on, and they do not change a finished trial. */
    static const char *const free_to_change[] = {"llm-url", "llm-seconds", "llm-tokens", "llm-timeout", NULL};
    const Arguments *arguments = evaluation->arguments;
    const char *hash = arena_format("%d " HOLDFAST_VERSION " %d %d %d", WORKSPACE_VERSION, evaluation->limit,
                                    evaluation->per_file, evaluation->max_lines);
    for (size_t i = 0; i < setting_count; i++) {
        if (setting_specs[i].shapes_object && !word_is_among(setting_specs[i].name, free_to_change))
            hash = chained(hash, settings_text(arguments->settings, setting_specs[i].name));
    }
    for (size_t i = 0; i < arguments->compiler_flags.count; i++)
        hash = chained(hash, arguments->compiler_flags.items[i]);
    for (size_t i = 0; i < evaluation->files.count; i++)
        hash = chained_file(chained(hash, evaluation->files.items[i]), evaluation->files.items[i]);
    return chained_file(hash, settings_text(arguments->settings, "llm-corpus"));
}

const char *workspace_path(const Evaluation *evaluation, const char *name) {
    return arena_format("%s/%s", evaluation->workspace, name);
}

bool workspace_open(Evaluation *evaluation) {
    const char *cache = settings_text(evaluation->arguments->settings, "cache-dir");
    if (!cache) {
        complain("eval needs a folder to work in; set cache-dir");
        return false;
    }
    evaluation->workspace = arena_format("%s/eval-%.*s", cache, NAME_DIGITS, hash_of_request(evaluation));
    /* The empty file makes the folder a project of its own. It stays open, and so locked, until the process ends. */
    int lock = fs_make_folders(workspace_path(evaluation, "tmp"))
                   ? open(workspace_path(evaluation, "holdfast.conf"), O_CREAT | O_WRONLY | O_CLOEXEC, 0666)
                   : -1;
    if (lock < 0) {
        complain("cannot work in %s: %s", evaluation->workspace, strerror(errno));
        return false;
    }
    if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        complain("the same evaluation is already running, in %s", evaluation->workspace);
        return false;
    }
    remove_tree(workspace_path(evaluation, "claims"));
    fs_make_folders(workspace_path(evaluation, "claims"));
    return true;
}

bool workspace_claim(const Evaluation *evaluation, size_t number) {
    int claim = open(workspace_path(evaluation, arena_format("claims/%zu", number)), O_CREAT | O_EXCL | O_WRONLY, 0666);
    return claim >= 0 && close(claim) == 0;
}

json_object *workspace_recall(const Evaluation *evaluation, const char *name) {
    return json_object_from_file(workspace_path(evaluation, name));
}

bool workspace_keep(const Evaluation *evaluation, const char *name, json_object *value) {
    const char *path = workspace_path(evaluation, name);
    const char *text = json_object_to_json_string_ext(value, JSON_C_TO_STRING_PLAIN);
    if (fs_write_atomically(path, text, strlen(text)))
        return true;
    complain("cannot write %s: %s", path, strerror(errno));
    return false;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    remove(path);
    return 0;
}

void remove_tree(const char *folder) {
    nftw(folder, remove_one, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

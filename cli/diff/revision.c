/* Gets the old version from git. Only commands that write nothing are used: even `git diff` may rewrite the index. */
#include "cli/diff/diff.h"
#include "common/fs.h"
#include "common/process.h"
#include "common/record_folder.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LINK_MODE "120000"
#define SUBMODULE_MODE "160000"
#define NO_MODE "000000"

enum { DECIMAL = 10 };

typedef struct {
    const char *text; /* NULL when git failed */
    size_t size;
    const char *failure;
} Output;

static Output git_with_input(const char *folder, const char *input, const char *const *words) {
    Words command = {0};
    words_add_split(&command, "git --no-optional-locks --literal-pathspecs -C");
    words_add(&command, folder);
    for (; *words; words++)
        words_add(&command, *words);
    ProcessResult result;
    Output output = {0};
    if (process_run(&(ProcessRequest){words_argv(&command), input, input ? strlen(input) : 0, 0}, &result)) {
        output = (Output){arena_copy(NULL, result.output, result.output_size + 1), result.output_size, NULL};
    } else {
        char *failure = process_failure(&result);
        output.failure = arena_format("git %s", failure);
        free(failure);
    }
    process_result_free(&result);
    words_free(&command);
    return output;
}

#define GIT(folder, ...) git_with_input(folder, NULL, (const char *const[]){__VA_ARGS__, NULL})

static const char *first_line(Output output) {
    return output.text && *output.text ? arena_format("%.*s", (int)strcspn(output.text, "\n"), output.text) : NULL;
}

static void add_names(Output output, TextList *names) {
    for (const char *at = output.text; at && at < output.text + output.size; at += strlen(at) + 1)
        PUSH(*names, at);
}

static const char *commit_named(const char *name, const char *folder) {
    return first_line(
        GIT(folder, "rev-parse", "--verify", "--quiet", "--end-of-options", arena_format("%s^{commit}", name)));
}

bool revision_exists(const char *name, const char *root) {
    return commit_named(name, root) != NULL;
}

const char *revision_of_file(const char *path) {
    const char *folder = record_path_from(path, "..");
    return first_line(GIT(folder, "rev-list", "-1", "HEAD", "--", path));
}

static bool is_shallow(const char *top) {
    const char *answer = first_line(GIT(top, "rev-parse", "--is-shallow-repository"));
    return answer && strcmp(answer, "true") == 0;
}

static void explain_unknown(const char *name, const char *top) {
    if (commit_named(arena_format("origin/%s", name), top))
        complain("there is no revision or folder named %s; did you mean origin/%s?", name, name);
    else if (is_shallow(top))
        complain("the revision %s is not in this clone, which is shallow; get it with git fetch --unshallow, or clone "
                 "with all history",
                 name);
    else
        complain("the base %s is an unknown revision, and no folder", name);
}

/* A path that leaves the tree, which only a damaged commit has, would be written outside the mirror. */
static bool stays_inside(const char *path) {
    return path[0] != '/' && !strstr(arena_format("/%s/", path), "/../");
}

/* What differs from the commit by the index's dates, with the commit's bytes. Each entry of the listing is
 * ":MODE MODE BLOB BLOB STATUS", and then a path. */
static bool read_old_files(const char *top, const char *commit, OldFiles *files, TextList *submodules) {
    Output listing = GIT(top, "diff-index", "--raw", "-z", "--no-renames", commit, "--");
    TextList fields = {0};
    add_names(listing, &fields);
    Words blobs = {0};
    for (int i = 0; i + 1 < fields.count; i += 2) {
        const char *entry = fields.at[i] + 1;
        const char *blob = entry + 2 * sizeof NO_MODE;
        bool is_absent = word_starts_with(entry, NO_MODE);
        if (word_starts_with(entry, SUBMODULE_MODE) || word_starts_with(entry + sizeof NO_MODE, SUBMODULE_MODE)) {
            PUSH(*submodules, fields.at[i + 1]);
        } else if (stays_inside(fields.at[i + 1])) {
            PUSH(*files,
                 ((OldFile){fields.at[i + 1], is_absent ? NULL : "", .is_link = word_starts_with(entry, LINK_MODE)}));
            if (!is_absent)
                words_add_format(&blobs, "%.*s", (int)strcspn(blob, " "), blob);
        }
    }
    char *request = words_joined(&blobs);
    for (char *blank = strchr(request, ' '); blank; blank = strchr(blank, ' '))
        *blank = '\n';
    Output contents =
        listing.text ? git_with_input(top, request, (const char *const[]){"cat-file", "--batch=%(objectsize)", NULL})
                     : listing;
    free(request);
    words_free(&blobs);
    const char *at = contents.text;
    EACH(file, *files) {
        char *end = NULL;
        file->size = at && file->bytes ? strtoul(at, &end, DECIMAL) : 0;
        at = !end                                                                   ? at
             : *end == '\n' && end + 1 + file->size < contents.text + contents.size ? end + file->size + 2
                                                                                    : NULL;
        file->bytes = end && at ? end + 1 : NULL;
    }
    if (!at)
        complain("cannot read the base's files: %s",
                 contents.failure ? contents.failure : "this clone lacks some of them");
    return at != NULL;
}

static bool is_as_it_was(const char *top, const OldFile *file) {
    size_t size;
    char *bytes = file->bytes && !file->is_link ? fs_read_file(arena_format("%s/%s", top, file->path), &size) : NULL;
    bool is_equal = bytes && size == file->size && memcmp(bytes, file->bytes, size) == 0;
    free(bytes);
    return is_equal;
}

static bool has_uncommitted_edits(const char *top) {
    OldFiles files = {0};
    TextList others = {0};
    read_old_files(top, "HEAD", &files, &others);
    add_names(GIT(top, "ls-files", "-z", "--others", "--exclude-standard", "--", "."), &others);
    bool has_edits = false;
    EACH(file, files)
        has_edits |= !is_as_it_was(top, file);
    EACH(path, others)
        has_edits |= fs_has_suffix(*path, ".c") || fs_has_suffix(*path, ".java");
    return has_edits;
}

/* What the base has gained since this branch left it is none of the branch's doing, so the old version is where the two
 * parted. A checkout that is merely behind the base has nothing of its own, and is compared with the base itself. */
static const char *commit_to_compare(const char *name, const char *commit, const char *top) {
    const char *head = commit_named("HEAD", top);
    const char *fork = head ? first_line(GIT(top, "merge-base", commit, head)) : commit;
    if (!fork && is_shallow(top)) {
        complain("this clone is shallow, and lacks the commit at which it left %s; get it with git fetch --unshallow, "
                 "or clone with all history",
                 name);
        return NULL;
    }
    bool is_behind =
        fork && head && strcmp(fork, head) == 0 && strcmp(fork, commit) != 0 && !has_uncommitted_edits(top);
    return !fork || is_behind ? commit : fork;
}

bool revision_open(Base *base, const char *name, const char *root) {
    Output found = GIT(root, "rev-parse", "--show-toplevel");
    if (!first_line(found)) {
        complain("the base %s is no folder, and cannot be a revision: %s", name,
                 found.failure ? found.failure : "there is no work tree");
        return false;
    }
    base->top = record_path_from(".", first_line(found));
    const char *commit = commit_named(name, base->top);
    if (!commit)
        explain_unknown(name, base->top);
    commit = commit ? commit_to_compare(name, commit, base->top) : NULL;
    OldFiles differing = {0};
    if (!commit || !read_old_files(base->top, commit, &differing, &base->submodules))
        return false;

    OldFiles old = {0};
    EACH(file, differing) {
        bool is_in_new = access(new_path(base, file->path), F_OK) == 0;
        if (is_as_it_was(base->top, file) || (!file->bytes && !is_in_new))
            continue;
        PUSH(old, *file);
        PUSH(base->edits, ((Edit){file->path, file->bytes != NULL, is_in_new}));
    }
    add_names(GIT(base->top, "ls-files", "-z"), &base->files);
    TextList tracked = base->files;
    TextList untracked = {0};
    add_names(GIT(base->top, "ls-files", "-z", "--others", "--exclude-standard"), &untracked);
    /* A header that git does not know may be one that the build makes, and the old version needs it too. */
    EACH(path, untracked) {
        bool is_source = fs_has_suffix(*path, ".c") || fs_has_suffix(*path, ".java");
        bool was_tracked = false;
        EACH(file, differing)
            was_tracked |= is_source && strcmp(file->path, *path) == 0;
        if (is_source && !was_tracked)
            PUSH(base->edits, ((Edit){*path, false, true}));
        PUSH(base->files, *path);
    }
    base->old_top = mirror_make(base->top, tracked, old);
    return base->old_top != NULL;
}

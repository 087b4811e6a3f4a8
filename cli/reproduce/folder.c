/* Names each reproducer, and writes it where no file of the user's is lost. */
#include "cli/message.h"
#include "cli/reproduce/draft.h"
#include "common/fs.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool reproducers_make_folder(const char *folder) {
    if (!*folder) {
        complain("--reproduce needs a folder");
        return false;
    }
    if (fs_make_folders(folder) && access(folder, W_OK | X_OK) == 0 && fs_is_folder(folder))
        return true;
    bool is_file = access(folder, F_OK) == 0 && !fs_is_folder(folder);
    complain("cannot write reproducers in %s: %s", folder, strerror(is_file ? ENOTDIR : errno));
    return false;
}

static bool may_replace(const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0)
        return true;
    char *text = S_ISREG(status.st_mode) ? fs_read_file(path, NULL) : NULL;
    bool is_ours = text && word_starts_with(text, DRAFT_MARK);
    free(text);
    return is_ours;
}

static const char *capitalised(const char *text) {
    return arena_format("%c%s", toupper(*text), text + 1);
}

/* As ring_put_18_index.c and RingPut18IndexTest.java. */
static void choose_name(Draft *draft, bool is_java) {
    const char *function = identifier_from(results_text(draft->function, draft->change ? "function" : "name"));
    const char *kind = identifier_from(draft->change ? results_text(draft->change, "status")
                                                     : results_text(draft->obligation, "kind"));
    const char *file = fs_base_name(results_text(draft->function, "file"));
    const char *owner = identifier_from(arena_format("%.*s", (int)strcspn(file, "."), file));
    int line = results_line(draft->obligation);
    const char *stem =
        is_java ? arena_format("%s%s%d%s", capitalised(owner), capitalised(function), line, capitalised(kind))
                : arena_format("%s_%d_%s", function, line, kind);
    for (int number = 1;; number++) {
        const char *numbered = number > 1 ? arena_format("%s_%d", stem, number) : stem;
        draft->name = is_java ? arena_format("%sTest", numbered) : numbered;
        draft->path = arena_format("%s/%s.%s", draft->reproducers->folder, draft->name, is_java ? "java" : "c");
        if (!texts_have(draft->reproducers->names, draft->name) && may_replace(draft->path))
            break;
    }
    PUSH(draft->reproducers->names, draft->name);
}

static const char *doubt_about(Draft *draft) {
    json_object *uncontrolled = json_field(draft->test_case, "uncontrolled");
    for (int i = 0; i < json_count(uncontrolled); i++)
        PUSH(draft->unset, json_text(json_item(uncontrolled, i), ""));
    if (draft->unset.count > 0)
        return arena_format("it cannot set %s", texts_joined(draft->unset, ", "));
    return json_flag(draft->test_case, "confirmed") ? NULL
                                                    : "Holdfast could not follow this call as far as the failure";
}

static void compose(Draft *draft) {
    int calls = json_count(json_field(draft->test_case, "calls"));
    draft->unit = results_text(draft_part(draft, "calls", calls - 1), "unit");
    draft->obstacle = results_text(draft->test_case, "obstacle");
    if (!draft->unit)
        draft_give_up(draft, "the engine gave no calls for it");
    if (draft->change == draft->obligation && !json_field(draft->test_case, "expects"))
        draft_give_up(draft, "a test cannot see this difference from outside");
    if (draft->obstacle)
        return;
    bool is_java = fs_has_suffix(draft->unit, ".java");
    choose_name(draft, is_java);
    if (is_java)
        java_test_write(draft);
    else
        c_driver_write(draft);
    const char *doubt = doubt_about(draft);
    if (doubt && !draft->obstacle)
        json_set_text(draft->obligation, "reproducer_doubt", doubt);
}

static void write_draft(Draft *draft, json_object *holder) {
    compose(draft);
    const char *text = draft->obstacle ? NULL : draft_text(draft);
    if (text && !fs_write_atomically(draft->path, text, strlen(text))) {
        draft_give_up(draft, "cannot write %s: %s", draft->path, strerror(errno));
        complain("%s", draft->obstacle);
        draft->reproducers->has_failed = true;
    }
    json_set_text(holder, draft->obstacle ? "no_reproducer" : "reproducer",
                  draft->obstacle ? draft->obstacle : draft->path);
    json_object_object_del(holder, "test_case");
}

void reproducer_write(Reproducers *reproducers, json_object *function, json_object *obligation) {
    write_draft(&(Draft){reproducers, function, obligation, .test_case = json_field(obligation, "test_case")},
                obligation);
}

void reproducer_write_of_change(Reproducers *reproducers, json_object *change) {
    json_object *failure = json_field(change, "failure");
    write_draft(
        &(Draft){reproducers, change, failure ? failure : change, json_field(change, "test_case"), .change = change},
        change);
}

/* Chooses the sources to compare, and names each edited file of code that none of them speaks for. */
#include "cli/diff/diff.h"
#include "common/fs.h"

#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

static const struct {
    const char *pattern, *reason;
} UNREAD[] = {
    {"*.@(h|inc|inl|def)", "no source that was compared includes it"},
    {"*.@(cc|cpp|cxx|hh|hpp|m|s|S|asm|y|l|kt|scala|groovy)", "only C and Java are compared"},
    {"@(*[Mm]akefile*|*.mk|CMakeLists.txt|*.cmake|meson.build|configure*|*.h.in|*.c.in|pom.xml|*.gradle|*.gradle.kts)",
     "it is part of the build, and both versions were compiled as today's build does"},
};

static bool is_source(const char *path) {
    bool describes_package =
        strcmp(fs_base_name(path), "module-info.java") == 0 || strcmp(fs_base_name(path), "package-info.java") == 0;
    return (fs_has_suffix(path, ".c") || fs_has_suffix(path, ".java")) && !describes_package;
}

static bool is_in_project(const Gate *gate, const char *path) {
    return fs_below(gate->root, new_path(&gate->base, path)) != NULL;
}

static bool texts_contain(TextList texts, const char *text) {
    EACH(known, texts) {
        if (strcmp(*known, text) == 0)
            return true;
    }
    return false;
}

void sources_of_files(Gate *gate, TextList named) {
    const Base *base = &gate->base;
    EACH(file, named) {
        Source source = {fs_below(base->top, *file), *file, .is_in_new = true, .is_edited = true};
        const Edit *edit = base_edit_of(base, source.path);
        source.is_in_old = !base->records && (edit ? edit->is_in_old : access(old_path(base, source.path), F_OK) == 0);
        words_add_all(&source.flags, &gate->arguments->compiler_flags);
        PUSH(gate->sources, source);
    }
}

static void name_unread(Gate *gate, const Edit *edit) {
    for (size_t i = 0; i < sizeof UNREAD / sizeof *UNREAD; i++) {
        if (edit->is_in_old && fnmatch(UNREAD[i].pattern, fs_base_name(edit->path), FNM_EXTMATCH) == 0) {
            gate_leave_out(gate, edit->path, UNREAD[i].reason);
            return;
        }
    }
}

void sources_of_project(Gate *gate) {
    const Base *base = &gate->base;
    TextList included = {0};
    TextList includers = base->edits.count > 0 ? includers_of_edits(base, &included) : (TextList){0};
    EACH(edit, base->edits) {
        if (is_source(edit->path) && is_in_project(gate, edit->path))
            builds_add_source(gate, edit->path, true);
    }
    EACH(path, includers) {
        if (is_source(*path) && is_in_project(gate, *path) && !base_edit_of(base, *path) &&
            access(new_path(base, *path), F_OK) == 0)
            builds_add_source(gate, *path, true);
    }
    EACH(edit, base->edits) {
        bool is_spoken_for = texts_contain(included, edit->path) && gate->sources.count > 0;
        if (!is_source(edit->path) && is_in_project(gate, edit->path) && !is_spoken_for)
            name_unread(gate, edit);
    }
    EACH(path, base->submodules)
        gate_leave_out(gate, *path, "it is a submodule, and both versions were compiled with today's");
    neighbours_add(gate);
}

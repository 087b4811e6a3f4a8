/* Reads and extends holdfast.suppressions: a version line, then `FILE: FUNCTION: CONDITION` for each check. */
#include "common/suppressions.h"

#include "common/alloc.h"
#include "common/fs.h"
#include "common/text.h"
#include "common/text_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_MEGABYTES = 16 };

#define FORMAT "holdfast-suppressions "
#define VERSION_LINE FORMAT "1"

char *suppressions_path(const Settings *settings) {
    const char *named = settings_text(settings, "suppressions");
    return named ? alloc_copy(named) : fs_join(settings_root(settings), "holdfast.suppressions");
}

static const char *into_arena(char *owned) {
    const char *copy = owned ? arena_format("%s", owned) : NULL;
    free(owned);
    return copy;
}

static char *cut_field(char **rest) {
    char *field = *rest;
    char *end = field ? strstr(field, ": ") : NULL;
    *rest = end ? end + 2 : NULL;
    if (end)
        *end = '\0';
    return field;
}

static const char *read_lines(Suppressions *suppressions) {
    const char *problem = NULL;
    bool has_version = false;
    char *rest = arena_format("%s", suppressions->text);
    for (int number = 1; rest; number++) {
        char *line = text_trim(strsep(&rest, "\n"));
        if (*line == '\0' || *line == '#')
            continue;
        if (strcmp(line, VERSION_LINE) == 0) {
            has_version = true;
            continue;
        }
        if (!has_version)
            return arena_format("%s:%d: expected '" VERSION_LINE "'%s", suppressions->path, number,
                                strncmp(line, FORMAT, strlen(FORMAT)) == 0 ? "; this Holdfast reads no other version"
                                                                           : "");
        Suppression check = {.file = cut_field(&line)};
        check.function = cut_field(&line);
        check.condition = line;
        if (line)
            PUSH(suppressions->items, check);
        else if (!problem)
            problem = arena_format("%s:%d: expected FILE: FUNCTION: CONDITION", suppressions->path, number);
    }
    if (!has_version)
        suppressions->text =
            arena_format("%s%s" VERSION_LINE "\n", suppressions->text, *suppressions->text ? "\n" : "");
    return problem;
}

const char *suppressions_read(const Settings *settings, Suppressions *suppressions) {
    *suppressions = (Suppressions){.path = into_arena(suppressions_path(settings))};
    if (access(suppressions->path, F_OK) != 0 && errno == ENOENT)
        return NULL;
    char *defect = NULL;
    suppressions->text = into_arena(text_file_read(suppressions->path, MOST_MEGABYTES, &defect));
    if (!suppressions->text)
        return arena_format("cannot read %s: %s", suppressions->path, into_arena(defect));
    return read_lines(suppressions);
}

bool suppressions_cover(const Suppressions *suppressions, Suppression check) {
    EACH(item, suppressions->items) {
        if (strcmp(item->function, check.function) == 0 && strcmp(item->file, check.file) == 0 &&
            text_is_same_but_for_blanks(item->condition, check.condition))
            return true;
    }
    return false;
}

bool suppressions_add(Suppressions *suppressions, Suppression check) {
    if (suppressions_cover(suppressions, check))
        return false;
    const char *text = suppressions->text;
    if (!text)
        text = VERSION_LINE "\n# Suggested checks that are not compiled in. Delete a line to get its check back.\n";
    suppressions->text = arena_format("%s%s%s: %s: %s\n", text, fs_has_suffix(text, "\n") ? "" : "\n", check.file,
                                      check.function, check.condition);
    PUSH(suppressions->items, check);
    return true;
}

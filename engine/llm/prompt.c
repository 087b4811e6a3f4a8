/* Reads a prompt and fills in its fields, in one pass, so that braces in a user's code stay as they are. */
#include "engine/llm/prompt.h"

#include "common/fs.h"
#include "common/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *prompt_path(Driver *driver, const char *name) {
    const char *folder = settings_text(driver->settings, "llm-prompts");
    const char *path = folder ? arena_format("%s/%s.txt", folder, name) : NULL;
    if (folder && (!fs_is_folder(folder) || access(path, F_OK) == 0))
        return path;
    char *installed = process_own_file(NULL, "lib/holdfast/prompts");
    path = arena_format("%s/%s.txt", installed, name);
    free(installed);
    return path;
}

static const char *field_value(const PromptField *fields, const char *name) {
    for (; fields->name; fields++) {
        if (strcmp(fields->name, name) == 0)
            return fields->value;
    }
    return NULL;
}

/* The notice must outlive the current arena, which may be one function's. */
static const char *refuse(Driver *driver, const char *problem) {
    static char notice[1024];
    snprintf(notice, sizeof notice, "%s; the model is not asked", problem);
    driver->notice = notice;
    return NULL;
}

static const char *filled(Driver *driver, const char *path, const char *rest, const PromptField *fields) {
    const char *text = "";
    for (const char *open; (open = strstr(rest, "{{")) && strstr(open, "}}");) {
        const char *close = strstr(open, "}}");
        const char *name = arena_format("%.*s", (int)(close - open - 2), open + 2);
        const char *value = field_value(fields, name);
        if (!value)
            return refuse(driver, arena_format("the prompt %s has an unknown field {{%.*s}}", path,
                                               (int)strcspn(name, "\n"), name));
        text = arena_format("%s%.*s%s", text, (int)(open - rest), rest, value);
        rest = close + 2;
    }
    return arena_format("%s%s", text, rest);
}

const char *prompt_text(Driver *driver, const char *name, const PromptField *fields) {
    const char *path = prompt_path(driver, name);
    size_t size;
    char *pattern = fs_read_file(path, &size);
    if (!pattern)
        return refuse(driver, arena_format("cannot read the prompt %s: %s", path, strerror(errno)));
    if (size > 0 && pattern[size - 1] == '\n')
        pattern[size - 1] = '\0';
    const char *text = filled(driver, path, pattern, fields);
    free(pattern);
    return text;
}

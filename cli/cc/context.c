/* distcc sends a worker nothing but the preprocessed text and the flags. So the client's settings, baseline and paths
 * go at the end of that text, as JSON in a comment. No URL, program or secret is among them. */
#include "cli/cc/cc.h"
#include "common/alloc.h"
#include "common/fs.h"
#include "common/settings_table.h"
#include "common/sha256_hex.h"
#include "common/stamp.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char opening[] = "\n/* holdfast-context ";
static const char closing[] = " */\n";

/* The malloc'd file name in a line such as `# 12 "a.h" 1`, or NULL. The flag 3 marks a system header. */
static char *marked_file(const char *line) {
    if (line[0] != '#' || line[1] != ' ' || !isdigit((unsigned char)line[2]))
        return NULL;
    size_t length = strcspn(line, "\n");
    const char *quoted = memchr(line, '"', length);
    const char *end = memrchr(line, '"', length);
    if (quoted == end || quoted[1] == '<' || memchr(end, '3', (size_t)(line + length - end)))
        return NULL;
    char *name = alloc_zeroed((size_t)(end - quoted));
    char *next = name;
    for (quoted++; quoted < end; quoted++) {
        bool is_escape = *quoted == '\\';
        quoted += is_escape;
        *next++ = is_escape && *quoted == 'n' ? '\n' : *quoted;
    }
    return name;
}

static void add_file(json_object *files, const char *name, bool with_digest) {
    json_object *file = json_append_object(files);
    char *path = fs_resolve(name);
    json_set_text(file, "name", name);
    json_set_text(file, "path", path);
    size_t size;
    char *text = with_digest ? fs_read_file(path, &size) : NULL;
    if (text)
        json_set_text(file, "sha256", sha256_hex(text, size));
    free(text);
    free(path);
}

static void add_files(json_object *files, const char *preprocessed, bool with_digests) {
    json_object *seen = json_object_new_object();
    for (const char *line = preprocessed; line; line = strchr(line, '\n')) {
        line += *line == '\n';
        char *name = marked_file(line);
        if (name && !json_object_object_get_ex(seen, name, NULL)) {
            json_object_object_add(seen, name, NULL);
            add_file(files, name, with_digests);
        }
        free(name);
    }
    json_object_put(seen);
}

static void set_path(json_object *context, const char *key, const char *path) {
    char *resolved = fs_resolve(path);
    json_set_text(context, key, resolved);
    free(resolved);
}

static void add_baseline(json_object *context, const Settings *settings) {
    char *path = settings_baseline_path(settings);
    size_t size;
    char *facts = fs_read_file(path, &size);
    set_path(context, "baseline", path);
    if (facts)
        json_object_object_add(context, "facts", json_object_new_string_len(facts, (int)size));
    free(facts);
    free(path);
}

static void add_settings(json_object *context, const Settings *settings) {
    json_object *values = json_object_new_object();
    json_object_object_add(context, "settings", values);
    for (const SettingSpec *spec = setting_specs; spec < setting_specs + setting_count; spec++) {
        if (setting_travels(spec) && settings_text(settings, spec->name))
            json_set_text(values, spec->name, settings_text(settings, spec->name));
    }
    if (settings_error(settings))
        json_set_text(context, "error", settings_error(settings));
    else if (settings_text(settings, "llm-model"))
        json_set_text(context, "error",
                      "a distcc worker asks no model; use CC=holdfast-cc with HOLDFAST_CC=\"distcc gcc\"");
}

json_object *context_of_client(const Words *compiler, const Invocation *invocation, const Settings *settings,
                               const char *preprocessed, const char *recorded_object) {
    json_object *context = json_object_new_object();
    char *target = compiler_target(compiler);
    char *stamp = stamp_of_setup(settings, invocation->source, NULL);
    json_set_text(context, "version", HOLDFAST_VERSION);
    json_set_text(context, "target", target);
    json_set_text(context, "stamp", stamp);
    free(stamp);
    free(target);

    json_set_text(context, "root", settings_root(settings));
    json_set_flag(context, "root_is_marked", settings_root_is_marked(settings));
    set_path(context, "folder", ".");
    add_settings(context, settings);
    add_files(json_set_array(context, "files"), preprocessed, recorded_object != NULL);
    if (settings_has_baseline(settings))
        add_baseline(context, settings);
    if (recorded_object && settings_text(settings, "record")) {
        set_path(context, "object", recorded_object);
        set_path(context, "records", settings_text(settings, "record"));
    }
    return context;
}

/* json-c writes a newline as \n and a slash as \/, so nothing in it can end the comment. A star is escaped too, since
 * GCC warns of what looks like the start of another. */
char *context_comment(json_object *context) {
    char *comment;
    size_t size;
    FILE *out = open_memstream(&comment, &size);
    fputs(opening, out);
    for (const char *text = json_object_to_json_string_ext(context, JSON_C_TO_STRING_PLAIN); *text; text++)
        fprintf(out, *text == '*' || *text == '?' ? "\\u%04x" : "%c", *text);
    fputs(closing, out);
    fclose(out);
    return comment;
}

json_object *context_read(const char *path) {
    size_t size;
    char *text = fs_read_file(path, &size);
    const char *last_line = text && size > 0 ? memrchr(text, '\n', size - 1) : NULL;
    bool has_one = last_line && word_starts_with(last_line, opening);
    json_object *context = has_one ? json_tokener_parse(last_line + strlen(opening)) : NULL;
    free(text);
    return context;
}

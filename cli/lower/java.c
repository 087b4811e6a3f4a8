/* Lowers Java files for `holdfast prove` and `holdfast annotate`: javac analyses them and writes no class, and the
 * plugin writes the IR of each top-level class. */
#include "cli/compiler.h"
#include "cli/lower/lower.h"
#include "cli/message.h"
#include "cli/results.h"
#include "cli/scratch.h"
#include "common/alloc.h"
#include "common/fs.h"
#include "common/process.h"
#include "common/settings_table.h"
#include "common/tokens.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { JAVAC_ERRORS = 1, JAVAC_BAD_OPTION = 2 };

void java_export_settings(const Settings *settings) {
    Words flags = {0};
    add_flag_settings(&flags, settings, "");
    for (size_t i = 0; i < flags.count; i++) {
        char *value = flags.items[i];
        char *variable = setting_variable(setting_find(strsep(&value, "=")));
        setenv(variable, value, true);
        free(variable);
    }
    setenv("HOLDFAST_DISABLE", "0", true);
    words_free(&flags);
}

static bool has_flag(const Words *flags, const char *const *prefixes) {
    for (size_t i = 0; i < flags->count; i++)
        for (const char *const *prefix = prefixes; *prefix; prefix++)
            if (word_starts_with(flags->items[i], *prefix))
                return true;
    return false;
}

/* The folder above those of the file's package, or its own when they are not named after it. */
static char *source_root(const char *source) {
    size_t size;
    char *text = fs_read_file(source, &size);
    if (!text)
        return NULL;
    Tokens tokens = tokens_read(text, size, true);
    char *resolved = fs_resolve(source);
    char *root = fs_parent(resolved);
    size_t last = tokens_find(&tokens, 0, ";");
    for (size_t part = last - 1; root && tokens_are(&tokens, 0, "package") && part < last; part -= 2) {
        char *parent = tokens_are(&tokens, part, fs_base_name(root)) ? fs_parent(root) : NULL;
        free(root);
        root = parent;
    }
    root = root ? root : fs_parent(resolved);
    free(resolved);
    tokens_free(&tokens);
    free(text);
    return root;
}

void java_add_source_path(Words *flags, const Words *sources) {
    static const char *const paths[] = {"-sourcepath", "--source-path", "--module-source-path", "@", NULL};
    if (has_flag(flags, paths))
        return;
    char *path = NULL;
    for (size_t i = 0; i < sources->count; i++) {
        char *root = source_root(sources->items[i]);
        if (root) {
            char *longer = path ? alloc_format("%s:%s", path, root) : alloc_copy(root);
            free(path);
            path = longer;
        }
        free(root);
    }
    if (path) {
        words_add(flags, "-sourcepath");
        words_add(flags, path);
    }
    free(path);
}

static Words lowering_command(const char *purpose, const Words *sources, const Words *flags, const char *dump) {
    static const char *const processing[] = {"-proc", "--processor", "@", NULL};
    Words command = {0};
    words_take(&command, process_own_file(NULL, JAVAC_WRAPPER_FILE));
    words_add(&command, "--holdfast-lower");
    words_add(&command, purpose);
    words_add(&command, dump);
    words_add_split(&command, "-XDshould-stop.ifNoError=FLOW -XDsuppressNotes -nowarn");
    /* A processor could write files, so it runs only when asked for. */
    if (!has_flag(flags, processing))
        words_add(&command, "-proc:none");
    Words all_flags = {0};
    words_add_all(&all_flags, flags);
    java_add_source_path(&all_flags, sources);
    words_add_all(&command, &all_flags);
    words_free(&all_flags);
    for (size_t i = 0; i < sources->count; i++)
        words_add_format(&command, "%s%s", strchr("@-", sources->items[i][0]) ? "./" : "", sources->items[i]);
    return command;
}

/* javac also analyses the sources that it finds by itself. */
static bool is_unit_of(const char *unit, const Words *sources) {
    const char *defect;
    json_object *parsed = json_parse_object(unit, strlen(unit), &defect);
    char *file = fs_resolve(results_text(parsed, "file") ? results_text(parsed, "file") : "/");
    bool found = false;
    for (size_t i = 0; i < sources->count && !found; i++) {
        char *source = fs_resolve(sources->items[i]);
        found = strcmp(source, file) == 0;
        free(source);
    }
    free(file);
    json_object_put(parsed);
    return found;
}

static bool add_unit(const char *unit, Words *units) {
    const char *path = scratch_file(".json");
    bool written = path && fs_write_atomically(path, unit, strlen(unit));
    if (written)
        words_add(units, path);
    else if (path)
        complain("cannot write %s: %s", path, strerror(errno));
    return written;
}

/* The classes that were not named come last, as helpers: a proof may rest on them, and says nothing about them. */
static bool split_units(const char *dump, const Words *sources, bool wants_helpers, Words *units) {
    char *lines = fs_read_file(dump, NULL);
    Words helpers = {0};
    bool written = true;
    for (char *rest = lines; rest && *rest && written;) {
        const char *unit = strsep(&rest, "\n");
        if (is_unit_of(unit, sources))
            written = add_unit(unit, units);
        else if (wants_helpers && unit[0] == '{')
            words_add_format(&helpers, "{\"helper\":true,%s", unit + 1);
    }
    for (size_t i = 0; i < helpers.count && written; i++)
        written = add_unit(helpers.items[i], units);
    words_free(&helpers);
    free(lines);
    return written;
}

static bool run_javac(const char *purpose, const Words *sources, const Words *flags, const Settings *settings,
                      const char *dump) {
    java_export_settings(settings);
    Words command = lowering_command(purpose, sources, flags, dump);
    ProcessResult result;
    bool lowered = process_run(&(ProcessRequest){.argv = words_argv(&command)}, &result);
    fputs(result.errors, stderr);

    /* A class that the plugin failed on would be left out, and its asserts with it. */
    bool has_complaint = word_starts_with(result.errors, "holdfast: ") || strstr(result.errors, "\nholdfast: ");
    if (result.exit_code == JAVAC_ERRORS || result.exit_code == JAVAC_BAD_OPTION) {
        complain("%s does not compile; flags such as -cp go after --",
                 sources->count > 1 ? "the Java" : *sources->items);
    } else if (!lowered && !has_complaint) {
        char *failure = process_failure(&result);
        complain("holdfast-javac %s", failure);
        free(failure);
    }
    process_result_free(&result);
    words_free(&command);
    return lowered && !has_complaint;
}

static bool lower(const char *purpose, const Words *sources, const Words *flags, const Settings *settings,
                  Words *units) {
    const char *dump = scratch_file(".jsonl");
    return dump && run_javac(purpose, sources, flags, settings, dump) &&
           split_units(dump, sources, strcmp(purpose, "prove") == 0, units);
}

/* The child ends with _exit, since the scratch folder is the parent's to remove. */
int lower_java_twice(const Words sources[2], const Words flags[2], const Settings *settings, Words units[2]) {
    const char *dump = scratch_file(".jsonl");
    signal(SIGCHLD, SIG_DFL);
    pid_t child = dump ? fork() : -1;
    if (child == 0)
        _exit(sources[1].count == 0 || run_javac("prove", &sources[1], &flags[1], settings, dump) ? EXIT_SUCCESS
                                                                                                  : EXIT_FAILURE);
    bool has_first = sources[0].count == 0 || lower_java(&sources[0], &flags[0], settings, &units[0]);
    int status;
    bool has_second = child > 0 && waitpid(child, &status, 0) == child && status == 0 &&
                      split_units(dump, &sources[1], true, &units[1]);
    return !has_first ? 0 : !has_second ? 1 : -1;
}

bool lower_java(const Words *sources, const Words *compiler_flags, const Settings *settings, Words *units) {
    return lower("prove", sources, compiler_flags, settings, units);
}

bool lower_java_to_annotate(const Words *sources, const Words *compiler_flags, const Settings *settings, Words *units) {
    return lower("annotate", sources, compiler_flags, settings, units);
}

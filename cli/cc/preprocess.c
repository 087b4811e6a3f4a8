/* In `ccache holdfast-cc` and `distcc holdfast-cc`, the launcher first has the source preprocessed. That is the one
 * chance to tell ccache what else the object depends on, and a worker what it must know. */
#include "cli/cc/cc.h"
#include "cli/plugin.h"
#include "cli/scratch.h"
#include "common/alloc.h"
#include "common/fs.h"
#include "common/lineage.h"
#include "common/stamp.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* As in `ccache distcc holdfast-cc`. */
enum { CCACHE_GENERATIONS = 2 };

static Words arguments_of(int pid) {
    Words words = {0};
    char *path = alloc_format("/proc/%d/cmdline", pid);
    FILE *file = fopen(path, "re");
    char *word = NULL;
    size_t capacity = 0;
    while (file && getdelim(&word, &capacity, '\0', file) > 0)
        words_add(&words, word);
    if (file)
        fclose(file);
    free(word);
    free(path);
    return words;
}

/* Leaves out -E, and the options that would write the file of dependencies again. */
static void add_all_but_preprocessing(const Invocation *invocation, Words *command) {
    static const char *const take_a_value[] = {"-MF", "-MT", "-MQ", NULL};
    for (char **argument = invocation->arguments; *argument; argument++) {
        if (word_is_among(*argument, take_a_value) && argument[1])
            argument++;
        else if (strcmp(*argument, "-E") != 0 && !word_starts_with(*argument, "-M") &&
                 !word_starts_with(*argument, "-Wp,-M"))
            words_add(command, *argument);
    }
}

/* With distcc in front, nothing runs here after the worker. So the record is made now, by a compilation whose code and
 * messages are thrown away; the plugin is told the real output's name. */
static void record_here(const Words *compiler, const Invocation *real, const Invocation *asked,
                        const Settings *settings) {
    char *problem = NULL;
    char *plugin = plugin_find(compiler, settings, &problem);
    const char *assembly = plugin ? scratch_file(".s") : NULL;
    if (assembly) {
        Words command = {0};
        words_add_all(&command, compiler);
        compiler_add_plugin(&command, plugin, settings);
        add_all_but_preprocessing(asked, &command);
        char *object = invocation_object_name(real);
        words_add_format(&command, PLUGIN_ARGUMENT "object=%s", object);
        words_add_split(&command, "-S -dumpbase-ext .o -dumpdir ./ -dumpbase");
        words_add(&command, object);
        words_add(&command, "-o");
        words_add(&command, assembly);
        ProcessResult result;
        process_run(&(ProcessRequest){.argv = words_argv(&command)}, &result);
        process_result_free(&result);
        words_free(&command);
        free(object);
    }
    free(plugin);
    free(problem);
}

static char *comment_for_worker(const Words *compiler, const Invocation *invocation, const Settings *settings,
                                const char *preprocessed) {
    json_object *context =
        context_of_client(compiler, invocation, settings, preprocessed, getenv(WRAPPER_AWAITS_RECORD));
    char *comment = context_comment(context);
    json_object_put(context);
    return comment;
}

/* ccache takes holdfast-cc for the compiler, so the real one is part of the stamp. */
static char *comment_for_ccache(const Words *compiler, const Invocation *invocation, const Settings *settings) {
    Words identity = {0};
    for (size_t i = 0; i < compiler->count; i++) {
        char *program = process_find_program(compiler->items[i]);
        char *fingerprint = process_fingerprint(program);
        words_add_format(&identity, "%s %s", compiler->items[i], fingerprint);
        free(fingerprint);
        free(program);
    }
    char *text = words_joined(&identity);
    char *comment = stamp_comment(settings, invocation->source, NULL, text, lineage_find("ccache", CCACHE_GENERATIONS));
    free(text);
    words_free(&identity);
    return comment;
}

static int write_output(const Invocation *invocation, const ProcessResult *result, const char *comment) {
    bool is_file = invocation->output && strcmp(invocation->output, "-") != 0;
    FILE *out = is_file ? fopen(invocation->output, "ae") : stdout;
    bool written =
        out && fwrite(result->output, 1, result->output_size, out) == result->output_size && fputs(comment, out) >= 0;
    if ((out && fclose(out) != 0) || !written)
        return complain("cannot write the preprocessed source: %s", strerror(errno));
    return STATUS_OK;
}

/* Without the plugin HOLDFAST_SKIP would expand to nothing. If there is none, the compilation will say so. */
static void add_plugin(Words *command, const Settings *settings) {
    char *problem = NULL;
    char *plugin = settings_flag(settings, "disable") ? NULL : plugin_find(command, settings, &problem);
    if (plugin) {
        compiler_add_plugin(command, plugin, settings);
        setenv(STAMP_IS_PASSED, "1", 1);
    }
    free(plugin);
    free(problem);
}

/* `real` is the compilation that distcc was given, or NULL under ccache. */
static int preprocess(const Words *compiler, const Invocation *invocation, const Invocation *real) {
    Settings *settings = invocation_settings(invocation);
    Words command = {0};
    words_add_all(&command, compiler);
    if (!invocation->has_plugin)
        add_plugin(&command, settings);
    invocation_add_arguments(invocation, invocation->has_plugin, &command);
    ProcessResult result;
    int status = run_and_wait(&command, &result);
    if (status == STATUS_OK) {
        if (real && settings_text(settings, "record") && !settings_flag(settings, "disable") &&
            !getenv(WRAPPER_AWAITS_RECORD))
            record_here(compiler, real, invocation, settings);
        char *comment = real ? comment_for_worker(compiler, invocation, settings, result.output)
                             : comment_for_ccache(compiler, invocation, settings);
        status = write_output(invocation, &result, comment);
        free(comment);
    }
    settings_free(settings);
    process_result_free(&result);
    words_free(&command);
    return status;
}

bool preprocess_for_launcher(const Words *compiler, const Invocation *invocation, int *status) {
    if (!invocation->preprocesses || !invocation->source)
        return false;
    int distcc = lineage_find("distcc", 1);
    Words given = distcc ? arguments_of(distcc) : (Words){0};
    Invocation real = given.count > 0 ? invocation_classify(given.items + 1) : (Invocation){0};
    /* A user's own `distcc holdfast-cc -E` gets only what the preprocessor prints. */
    bool is_for_worker = real.source && !real.writes_no_code;
    bool is_asked = is_for_worker || lineage_find("ccache", CCACHE_GENERATIONS);
    if (is_asked)
        *status = preprocess(compiler, invocation, is_for_worker ? &real : NULL);
    words_free(&given);
    return is_asked;
}

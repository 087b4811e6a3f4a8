/* holdfast doctor: tries each thing that a build depends on, and says what to do about those that fail. */
#include "cli/command.h"
#include "cache/remote.h"
#include "cli/compiler.h"
#include "cli/doctor/doctor.h"
#include "cli/engine_call.h"
#include "cli/plugin.h"
#include "cli/results.h"
#include "cli/scratch.h"
#include "common/alloc.h"
#include "common/fs.h"
#include "common/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { PATIENCE_SECONDS = 10 };

bool finding(bool healthy, const char *part, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = alloc_vformat(format, arguments);
    va_end(arguments);
    print_line("%-7s %-9s %s", healthy ? "ok" : "FAILED", part, text);
    free(text);
    return healthy;
}

static bool failed_run(const char *part, const char *program, const ProcessResult *result, const char *advice) {
    char *failure = process_failure(result);
    finding(false, part, "%s %s; %s", program, failure, advice);
    free(failure);
    return false;
}

static bool check_settings(Settings *settings) {
    if (!settings_load(settings, NULL))
        return finding(false, "settings", "%s", settings_error(settings));
    if (settings_flag(settings, "disable"))
        return finding(false, "settings", "builds get no checks: disable is set (%s)",
                       settings_origin(settings, "disable"));
    return finding(true, "settings", "the project root is %s", settings_root(settings));
}

static bool check_plugin(void) {
    Words compiler = compiler_at_hand();
    char *name = words_joined(&compiler);
    char *problem;
    char *plugin = plugin_find(&compiler, NULL, &problem);
    bool healthy = plugin != NULL;
    if (healthy)
        finding(true, "plugin", "loads into %s", name);
    else
        finding(false, "plugin", "%s", problem);
    free(plugin);
    free(problem);
    free(name);
    words_free(&compiler);
    return healthy;
}

static bool check_engine(void) {
    char *engine = process_own_file(NULL, ENGINE_FILE);
    char *found = process_find_program(engine);
    bool healthy = finding(found != NULL, "engine", "%s%s", engine, found ? "" : " is missing; install Holdfast again");
    free(found);
    free(engine);
    return healthy;
}

static bool check_solver(const Settings *settings) {
    static const char advice[] = "install cvc5, or give its path in the solver setting";
    static const char question[] = "(set-logic QF_LIA)(declare-const x Int)(assert (< 0 x 1))(check-sat)\n";
    const char *named = settings_text(settings, "solver");
    const char *name = named ? named : "cvc5";
    char *solver = process_find_program(name);
    if (!solver)
        return finding(false, "solver", "%s was not found; %s", name, advice);

    const char *argv[] = {solver, "--lang=smt2", NULL};
    ProcessRequest request = {argv, question, strlen(question), PATIENCE_SECONDS};
    ProcessResult result;
    bool healthy;
    if (!process_run(&request, &result))
        healthy = failed_run("solver", solver, &result, advice);
    else if (strcmp(result.output, "unsat\n") != 0)
        healthy = finding(false, "solver", "%s gave a wrong answer to a simple question; %s", solver, advice);
    else
        healthy = finding(true, "solver", "%s", solver);
    process_result_free(&result);
    free(solver);
    return healthy;
}

static bool check_cache(const Settings *settings) {
    const char *folder = settings_text(settings, "cache-dir");
    Cache *cache = cache_open(folder, settings_number(settings, "cache-size"));
    const uint8_t key[CACHE_KEY_SIZE] = {0};
    cache_put_mark(cache, key);
    CacheStats stats;
    bool healthy = cache_stats(cache, &stats);
    if (healthy)
        finding(true, "cache", "%s", folder);
    else
        finding(false, "cache", "%s", cache_problem(cache));
    cache_close(cache);
    return healthy;
}

static bool check_remote_cache(const Settings *settings) {
    if (!settings_text(settings, "remote-cache"))
        return true;
    Cache *cache = cache_open(settings_text(settings, "cache-dir"), settings_number(settings, "cache-size"));
    RemoteCache *remote = remote_open(settings, cache);
    char *state = remote ? remote_try(remote) : NULL;
    bool healthy = finding(state != NULL, "remote", "%s", state ? state : cache_problem(cache));
    free(state);
    remote_close(remote);
    cache_close(cache);
    return healthy;
}

/* Runs the real command, with no filter from the project, on a loop whose assert needs an invariant. */
static bool check_proof(const Settings *settings) {
    static const char sample[] = "#include <assert.h>\n"
                                 "void f(int n) { int i = 0, j = 0; for (; i < n; i++) j++; assert(i == j); }\n";
    const char *source = scratch_file(".c");
    if (!source || !fs_write_atomically(source, sample, strlen(sample)))
        return finding(false, "proof", "cannot write a temporary file: %s", strerror(errno));

    Words command = {0};
    words_take(&command, process_self());
    words_add_split(&command, "prove --json");
    add_flag_settings(&command, settings, "--");
    words_add_split(&command, "--remote-cache=");
    words_add_split(&command, "--record= --include-files= --exclude-files= --include-functions= --exclude-functions=");
    words_add(&command, source);

    ProcessResult result;
    bool healthy = process_run(&(ProcessRequest){.argv = words_argv(&command)}, &result);
    const char *defect;
    json_object *results = json_parse_object(result.output, result.output_size, &defect);
    healthy = healthy && results_text_is(results, "verdict", "proved");
    if (healthy)
        finding(true, "proof", "a sample loop's assert was proved");
    else
        failed_run("proof", "holdfast prove", &result, "it should have proved a sample loop's assert");
    json_object_put(results);
    process_result_free(&result);
    words_free(&command);
    return healthy;
}

static Status run(const Arguments *arguments) {
    bool healthy = check_settings(arguments->settings);
    healthy &= check_plugin();
    healthy &= check_engine();
    healthy &= check_solver(arguments->settings);
    healthy &= check_cache(arguments->settings);
    healthy = healthy && check_proof(arguments->settings);
    healthy &= check_remote_cache(arguments->settings);
    healthy &= check_java(arguments->settings);
    return healthy ? STATUS_OK : STATUS_ERROR;
}

const Command doctor_command = {
    .name = "doctor",
    .summary = "Check that Holdfast can work on this machine",
    .details =
        "Tries the settings, the plugin, the engine, the solver and the cache, then a small proof; then the remote\n"
        "cache, javac, and the Maven project in this folder. Exits 2 if any of them fails.",
    .run = run,
};

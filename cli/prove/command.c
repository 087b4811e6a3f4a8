/* holdfast prove: lowers the files, each by its language's front end, runs the engine once on all the units, and
 * prints the results. */
#include "cli/command.h"
#include "cli/engine_call.h"
#include "cli/lower/lower.h"
#include "cli/prove/prove.h"
#include "cli/results.h"
#include "common/alloc.h"
#include "common/fs.h"
#include "common/process.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool lower_all(const Arguments *arguments, Words *units) {
    return lower_files(&arguments->operands, &arguments->compiler_flags, arguments->settings, units);
}

/* A library's constructor or `-Wl,-init,f` runs code that no source file mentions. */
static bool links_unseen_code(const Words *flags) {
    static const char *const harmless[] = {"-lm", "-lc", "-lpthread", "-lrt", "-ldl", NULL};
    static const char *const prefixes[] = {"-l", "-Wl,", "-Xlinker", "-T", "-e", "--entry", "@", NULL};
    static const char *const suffixes[] = {".o", ".a", ".so", ".s", ".S", NULL};
    bool found = false;
    for (size_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i];
        bool links = false;
        for (const char *const *prefix = prefixes; *prefix; prefix++)
            links |= strncmp(flag, *prefix, strlen(*prefix)) == 0;
        for (const char *const *suffix = suffixes; *suffix; suffix++)
            links |= fs_has_suffix(flag, *suffix) && (i == 0 || strcmp(flags->items[i - 1], "-o") != 0);
        links |= flag[0] != '-' && strstr(fs_base_name(flag), ".so.") != NULL;
        for (const char *const *library = harmless; *library; library++)
            links &= strcmp(flag, *library) != 0;
        found |= links;
    }
    return found;
}

static Words engine_command(const Arguments *arguments, const Words *units) {
    Words command = engine_call_begin("prove", arguments->settings);
    for (const Option *option = prove_command.options; option->name; option++) {
        const char *value = arguments_option(arguments, option->name);
        char *symbol = value && strcmp(option->name, "entry") == 0 ? java_entry_symbol(units, value) : NULL;
        if (value && strcmp(option->name, "json") != 0 && strcmp(option->name, "all") != 0)
            words_add_format(&command, "--%s%s%s", option->name, option->form ? "=" : "", symbol ? symbol : value);
        free(symbol);
    }
    if (links_unseen_code(&arguments->compiler_flags))
        words_add(&command, "--linked-with-unseen");
    if (!settings_text(arguments->settings, "effort"))
        words_add(&command, "--effort=deep");
    words_add_all(&command, units);
    return command;
}

static Status show_results(const Arguments *arguments, json_object *results) {
    if (arguments_option(arguments, "json")) {
        print_json(results);
    } else {
        results_print_functions(json_field(results, "functions"), arguments_option(arguments, "all") != NULL);
        results_print_verdict(results);
        results_print_counts(results);
    }

    const char *notice = results_text(results, "notice");
    if (notice) {
        complain("%s", notice);
        if (settings_flag(arguments->settings, "strict"))
            return STATUS_ERROR;
    }
    if (results_total(results, NULL, "refuted") > 0 || results_text_is(results, "verdict", "unknown"))
        return STATUS_NOT_PROVED;
    return json_field(results, "complete") && !json_flag(results, "complete") ? STATUS_ERROR : STATUS_OK;
}

static Status show_answer(const Arguments *arguments, const ProcessResult *answer) {
    fputs(answer->errors, stderr);
    if (arguments_option(arguments, "emit")) {
        fwrite(answer->output, 1, answer->output_size, stdout);
        return STATUS_OK;
    }
    const char *defect = NULL;
    json_object *results = json_parse_object(answer->output, answer->output_size, &defect);
    if (results)
        defect = results_defect(results);
    if (!defect && settings_flag(arguments->settings, "unshared-heap"))
        java_note_assumption(results);
    Status status = defect ? complain("the engine's answer is unusable: %s", defect) : show_results(arguments, results);
    json_object_put(results);
    return status;
}

static Status run(const Arguments *arguments) {
    if (arguments->operands.count == 0)
        return complain("prove needs a source file");
    if (!arguments_load_settings(arguments, arguments->operands.items[0]))
        return STATUS_ERROR;

    Words units = {0};
    Status status = STATUS_ERROR;
    if (lower_all(arguments, &units)) {
        Words command = engine_command(arguments, &units);
        ProcessResult answer;
        bool answered = process_run(&(ProcessRequest){.argv = words_argv(&command)}, &answer);
        status = answered ? show_answer(arguments, &answer) : engine_explain_failure(command.items[0], &answer);
        process_result_free(&answer);
        words_free(&command);
    }
    words_free(&units);
    return status;
}

const Command prove_command = {
    .name = "prove",
    .operands = "FILE...",
    .summary = "Find the invariants of source files and prove or refute their asserts",
    .details = "Exits 1 when an obligation of any kind is refuted or an assert is unknown, 2 on an error, and else 0.",
    .options = {{"json", NULL, "Print JSON"},
                {"all", NULL, "List every obligation, even where a function has many that are alike"},
                {"entry", "NAME", "Take the files as the whole program, started at this function"},
                {"timeout", "SECONDS", "Stop searching after this long; what is still open is unknown"},
                {"emit", "FORMAT", "Print dot, ir, certificate, chc, acsl or witness instead of results"},
                {"explain", NULL, "Say why each open obligation is open"}},
    .takes_compiler_flags = true,
    .run = run,
};

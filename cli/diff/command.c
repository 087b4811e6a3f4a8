/* holdfast diff: what an edit did, against an old version or against the pinned facts. */
#include "cli/diff/diff.h"
#include "cli/report/publish.h"
#include "cli/reproduce/reproduce.h"
#include "common/fs.h"
#include "common/json_fields.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *format_of(const Arguments *arguments) {
    return arguments_option(arguments, "format") ? arguments_option(arguments, "format") : "text";
}

static TextList statuses_that_fail(const Arguments *arguments) {
    TextList statuses = {0};
    PUSH(statuses, "regressed");
    const char *list = arguments_option(arguments, "fail-on");
    for (char *rest = list ? arena_format("%s", list) : NULL; rest;) {
        char *status = strsep(&rest, ",");
        status += strspn(status, " ");
        status[strcspn(status, " ")] = '\0';
        PUSH(statuses, status);
    }
    return statuses;
}

static bool has_valid_options(const Arguments *arguments) {
    static const char *const FORMATS[] = {"text", "json", "sarif", "html", "markdown", NULL};
    static const char *const NEED_BASE[] = {"fail-on", "reproduce", "save", "timeout", NULL};
    bool has_base = arguments_option(arguments, "base") != NULL;
    if (!word_is_among(format_of(arguments), FORMATS))
        return !complain("--format must be text, json, sarif, html or markdown, not '%s'", format_of(arguments));
    for (const char *const *option = NEED_BASE; *option && !has_base; option++) {
        if (arguments_option(arguments, *option))
            return !complain("--%s needs --base", *option);
    }
    if (!has_base && (strcmp(format_of(arguments), "markdown") == 0 || arguments->compiler_flags.count > 0))
        return !complain("%s --base",
                         arguments->compiler_flags.count > 0 ? "compiler flags need" : "--format markdown needs");
    if (!has_base && arguments->operands.count > 1)
        return !complain("diff takes at most one record folder");
    TextList statuses = statuses_that_fail(arguments);
    EACH(status, statuses) {
        if (!word_is_among(*status, CHANGE_STATUSES))
            return !complain("--fail-on takes regressed, changed, undecided, added, removed or same, not '%s'",
                             *status);
    }
    if (arguments_option(arguments, "save") && !*arguments_option(arguments, "save"))
        return !complain("--save needs a folder");
    const char *folder = arguments_option(arguments, "reproduce");
    return arguments_have_valid_timeout(arguments) && (!folder || reproducers_make_folder(folder));
}

static int count_of(json_object *answer, const char *status) {
    return json_int(json_field(json_field(answer, "summary"), status), 0);
}

static void write_reproducers(const Arguments *arguments, json_object *answer, const char *root) {
    Reproducers reproducers = {.folder = record_path_from(".", arguments_option(arguments, "reproduce")),
                               .root = root,
                               .units = json_field(answer, "units"),
                               .flags = &arguments->compiler_flags,
                               .settings = arguments->settings};
    reproducers.are_recorded = json_field(json_item(reproducers.units, 0), "flags") != NULL;
    json_object *changes = json_field(answer, "changes");
    for (int i = 0; i < json_count(changes); i++) {
        json_object *change = json_item(changes, i);
        if (json_field(change, "test_case") && !results_text(change, "cause"))
            reproducer_write_of_change(&reproducers, change);
        json_object_object_del(change, "test_case");
    }
    compile_commands_free(&reproducers.database);
    json_set_flag(answer, "complete", json_flag(answer, "complete") && !reproducers.has_failed);
}

/* The facts file has no code. Where git has the version at which it was last accepted, that serves as the base. */
static void forgive_refactorings(const Arguments *arguments, json_object *facts) {
    char *path = count_of(facts, "broken") > 0 ? settings_baseline_path(arguments->settings) : NULL;
    const char *commit = path ? revision_of_file(record_path_from(".", path)) : NULL;
    free(path);
    const char *root;
    json_object *comparison = commit ? gate_compare(arguments, commit, &root) : NULL;
    facts_forgive(facts, comparison);
    json_object_put(comparison);
}

static Status compare_with_facts(const Arguments *arguments) {
    json_object *answer = arguments_load_settings(arguments, NULL) ? baseline_changes(arguments) : NULL;
    if (!answer)
        return STATUS_ERROR;
    forgive_refactorings(arguments, answer);
    const char *format = format_of(arguments);
    Status status = count_of(answer, "broken") > 0  ? STATUS_NOT_PROVED
                    : json_flag(answer, "complete") ? STATUS_OK
                                                    : STATUS_ERROR;
    if (strcmp(format, "text") == 0)
        facts_print(arguments, answer);
    else if (!publish_has_format(format))
        print_json(answer);
    else if (publish(arguments, answer) != STATUS_OK)
        status = STATUS_ERROR;
    if (strcmp(format, "text") == 0 || !json_flag(answer, "complete"))
        print_notices(answer);
    json_object_put(answer);
    return status;
}

/* Facts are set against records, so they count only where the new version has those. */
static void add_facts(const Arguments *arguments, json_object *answer) {
    const char *operand = arguments->operands.count > 0 ? arguments->operands.items[0] : NULL;
    if (!settings_has_baseline(arguments->settings) || (operand && !fs_is_folder(operand)))
        return;
    json_object *facts = arguments_find_records(arguments, operand) ? baseline_changes(arguments) : NULL;
    if (!json_flag(facts, "complete"))
        json_object_array_add(
            json_field(answer, "notices"),
            json_object_new_string("the pinned facts were not all compared, since that needs records of today's code"));
    facts_forgive(facts, answer);
    if (facts)
        json_object_object_add(answer, "facts", json_object_get(json_field(facts, "facts")));
    json_object_iter count;
    if (json_field(facts, "summary")) {
        json_object_object_foreachC(json_field(facts, "summary"), count) {
            json_object_object_add(json_field(answer, "summary"), count.key, json_object_get(count.val));
        }
    }
    json_object_put(facts);
}

static Status status_of(const Arguments *arguments, json_object *answer) {
    bool fails = count_of(answer, "broken") > 0;
    TextList statuses = statuses_that_fail(arguments);
    EACH(status, statuses)
        fails |= json_int(json_field(json_field(json_field(answer, "summary"), "changes"), *status), 0) > 0;
    return !json_flag(answer, "complete") ? STATUS_ERROR : fails ? STATUS_NOT_PROVED : STATUS_OK;
}

static void print_as(const char *format, const Arguments *arguments, json_object *answer, const char *root) {
    if (strcmp(format, "text") == 0 && json_field(answer, "facts"))
        facts_print(arguments, answer);
    if (strcmp(format, "text") == 0)
        changes_print(answer, root);
    else if (strcmp(format, "markdown") == 0)
        changes_print_markdown(answer);
    else if (publish_has_format(format))
        publish_changes(format, answer, root);
    else
        print_json(answer);
}

/* A job wants several formats of one comparison. Each printer writes to standard output, which glibc lets us replace.
 */
static bool save_formats(const Arguments *arguments, json_object *answer, const char *root) {
    static const char *const FILES[][2] = {{"json", "json"}, {"sarif", "sarif"}, {"html", "html"}, {"markdown", "md"}};
    const char *folder = arguments_option(arguments, "save");
    bool is_saved = true;
    for (size_t i = 0; is_saved && i < sizeof FILES / sizeof *FILES; i++) {
        char *text = NULL;
        size_t size = 0;
        FILE *terminal = stdout;
        FILE *memory = open_memstream(&text, &size);
        if (memory) {
            stdout = memory;
            print_as(FILES[i][0], arguments, answer, root);
            stdout = terminal;
        }
        const char *path = arena_format("%s/changes.%s", folder, FILES[i][1]);
        is_saved = memory && fclose(memory) == 0 && fs_make_folders(folder) && fs_write_atomically(path, text, size);
        if (!is_saved)
            complain("cannot write %s: %s", path, strerror(errno));
        free(text);
    }
    return is_saved;
}

static Status compare_with_base(const Arguments *arguments) {
    const char *root;
    json_object *answer = gate_compare(arguments, arguments_option(arguments, "base"), &root);
    if (!answer)
        return STATUS_ERROR;
    if (arguments_option(arguments, "reproduce"))
        write_reproducers(arguments, answer, root);
    json_object_object_del(answer, "units");
    add_facts(arguments, answer);
    print_notices(answer);
    print_as(format_of(arguments), arguments, answer, root);
    Status status = status_of(arguments, answer);
    if (arguments_option(arguments, "save") && !save_formats(arguments, answer, root))
        status = STATUS_ERROR;
    json_object_put(answer);
    return status;
}

static Status run(const Arguments *arguments) {
    if (!has_valid_options(arguments))
        return STATUS_ERROR;
    return arguments_option(arguments, "base") ? compare_with_base(arguments) : compare_with_facts(arguments);
}

const Command diff_command = {
    .name = "diff",
    .operands = "[RECORD_DIR | FILE...]",
    .summary = "Tell what an edit did to each function, or to the pinned facts",
    .details =
        "With --base, each function that differs is proved the same or shown to differ, and it exits 1 when one has\n"
        "regressed. Flags come from what holdfast run recorded, or else from compile_commands.json.\n"
        "Without --base, it sets the records against the facts file, and exits 1 when a fact is broken.\n"
        "Exits 2 when it could not compare what it should.",
    .options = {{"base", "BASE", "The old version: a git revision, a folder with its tree, or one of its records"},
                {"format", "text|json|sarif|html|markdown", "How to print it; text by default"},
                {"fail-on", "STATUS,...", "Also exit 1 on these, as on changed,undecided for a pure refactoring"},
                {"reproduce", "DIR", "Write there a test for each difference, which passes on the old code alone"},
                {"save", "DIR", "Also write changes.json, changes.sarif, changes.html and changes.md there"},
                {"timeout", "SECONDS", "Stop searching after this long; what is still open is undecided"},
                {"source-root", "DIR", "Where the sources are; the project's root by default"},
                {"audit", NULL, "Also set runs and proofs against each other, as a test of Holdfast itself"}},
    .takes_compiler_flags = true,
    .run = run,
};

/* holdfast-engine: `build` answers a front end with a plan, `prove` and `check` print results, and `accept`, `diff`
 * and `learn` work on records. `compare` tells what an edit did. docs/ir.md has the formats. */
#include "common/fs.h"
#include "engine/baseline/baseline.h"
#include "engine/compare/compare.h"
#include "engine/evidence/evidence.h"
#include "engine/exec/constant_calls.h"
#include "engine/llm/assertify/assertify.h"
#include "engine/llm/learner/learner.h"
#include "engine/memory/memory.h"
#include "engine/observe/observe.h"
#include "engine/project/project.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { JSON_DEPTH = 64, STACK_SIZE = 256 << 20 };

static const char USAGE[] =
    "usage: holdfast-engine build|prove|check|compare|accept|diff|learn [--OPTION=VALUE]... [UNIT|RECORD_DIR]...";

typedef struct {
    bool is_build, is_check;
    const char *assertions; /* "asserts" or "attributes", when those are wanted in place of results */
    const char *entry, *source_root;
    Library library;
    LIST(const char *) files;
    UnitList units; /* as they were read */
} Request;

static _Noreturn void fail(const char *message) {
    fprintf(stderr, "%s\n", message);
    exit(2);
}

static void read_option(Driver *driver, Request *request, const char *option) {
    const char *equals = strchr(option, '=');
    const char *name = equals ? arena_format("%.*s", (int)(equals - option), option) : option;
    const char *value = equals ? equals + 1 : NULL;
    if (strcmp(name, "annotate") == 0) {
        driver->options.annotate = true;
    } else if (strcmp(name, "explain") == 0) {
        driver->options.explain = true;
    } else if (strcmp(name, "linked-with-unseen") == 0) {
        driver->program.is_linked_with_unseen = true;
    } else if (strcmp(name, "progress") == 0) {
        driver->shows_progress = true;
    } else if (strcmp(name, "test-cases") == 0) {
        driver->wants_test_cases = true;
    } else if (value && strcmp(name, "assertions") == 0) {
        request->assertions = value;
    } else if (value && strcmp(name, "source-root") == 0) {
        request->source_root = value;
    } else if (value && strcmp(name, "entry") == 0) {
        request->entry = value;
    } else if (value && strcmp(name, "emit") == 0) {
        driver->emit = value;
        if (emit_problem(value))
            fail(emit_problem(value));
    } else if (value && strcmp(name, "timeout") == 0) {
        double seconds = strtod(value, NULL);
        if (!(seconds > 0))
            fail(arena_format("--timeout needs a positive number of seconds, not \"%s\"", value));
        driver->budget.deadline = solver_clock() + seconds;
    } else if (!settings_set(driver->settings, name, value)) {
        fail(settings_error(driver->settings));
    }
}

static char *read_standard_input(void) {
    char *text = NULL;
    size_t capacity = 0;
    if (getdelim(&text, &capacity, '\0', stdin) < 0)
        fail("there is no unit on standard input");
    return text;
}

static Unit *read_unit(const char *path) {
    char *text = path ? fs_read_file(path, NULL) : read_standard_input();
    if (!text)
        fail(arena_format("cannot read %s: %s", path ? path : "the unit", strerror(errno)));
    json_tokener *tokener = json_tokener_new_ex(JSON_DEPTH);
    json_object *json = json_tokener_parse_ex(tokener, text, -1);
    const char *error = arena_format("invalid IR: %s", json_tokener_error_desc(json_tokener_get_error(tokener)));
    json_tokener_free(tokener);
    free(text);
    Unit *unit = json ? ir_read_unit(json, &error) : NULL;
    if (!unit)
        fail(error);
    return unit;
}

static void open_records(Driver *driver, const char *folder, const char *source_root, bool must_be_current) {
    if (!settings_load(driver->settings, NULL))
        fail(settings_error(driver->settings));
    const char *error =
        record_set_open(&driver->records, folder, source_root ? source_root : settings_root(driver->settings));
    if (!error && must_be_current)
        error = record_set_doubt(&driver->records);
    if (error)
        fail(error);
}

static UnitList read_units(Driver *driver, const Request *request) {
    UnitList units = {0};
    struct stat status;
    if (request->is_check && request->files.count == 1 && stat(request->files.at[0], &status) == 0 &&
        S_ISDIR(status.st_mode)) {
        open_records(driver, request->files.at[0], request->source_root, true);
        const char *error = units_of_records(&driver->records, &units);
        if (error)
            fail(error);
        return units;
    }
    for (int i = 0; i == 0 || i < request->files.count; i++) {
        PUSH(units, read_unit(i < request->files.count ? request->files.at[i] : NULL));
        if (request->is_check)
            unit_drop_json_bodies(units.at[i]);
    }
    return units;
}

static void apply_settings(Driver *driver, const Request *request, const Unit *first) {
    Settings *settings = driver->settings;
    if (!driver->records.root && !settings_load(settings, first->file))
        driver->notice = settings_error(settings);
    const char *effort = settings_text(settings, "effort");
    Options *options = &driver->options;
    bool is_deep = effort ? strcmp(effort, EFFORT_DEEP.name) == 0 : !request->is_build && !request->is_check;
    driver->budget.effort = is_deep ? &EFFORT_DEEP : &EFFORT_QUICK;
    options->necessary =
        first->language.necessary || options->annotate || settings_list_has(settings, "checks", "necessary");
    options->contracts = options->annotate || settings_list_has(settings, "checks", "contracts");
    options->accesses = !request->is_build && !settings_list_has(settings, "without", "accesses");
    options->overflow = settings_list_has(settings, "checks", "overflow");
    /* A sweep goes on an edge, so source text and Java have no place for it. */
    options->quantified =
        settings_list_has(settings, "checks", "quantified") && first->language.checks_on_edges && !options->annotate;
    options->every = options->annotate || settings_list_has(settings, "checks", "every");
    options->without = settings_text(settings, "without");
    driver->program.inline_size = driver->budget.effort->inlined_size;
    driver->program.promotes_pointers = !request->is_build && first->language.pointer_arithmetic;
    if (options->contracts)
        driver->program.inline_size = NONE; /* every call must stay a call, to be looked at */
    driver_open(driver);
}

static FunctionList functions_to_analyse(Driver *driver, const Request *request) {
    if (request->entry) {
        driver->program.entry = program_find(&driver->program, NULL, request->entry);
        if (!driver->program.entry)
            fail(arena_format("the entry function \"%s\" is not defined in these files", request->entry));
        return link_whole_program(&driver->program);
    }
    FunctionList functions = {0};
    EACH(unit, driver->program.units) {
        EACH(function, (*unit)->functions) {
            if (!function->helper)
                PUSH(functions, function);
        }
    }
    return functions;
}

static OutcomeList analyse(Driver *driver, const Request *request) {
    FunctionList functions = functions_to_analyse(driver, request);
    if (driver->emit)
        emit_begin(driver->emit);
    OutcomeList outcomes = driver_outcomes(driver, functions);
    if (driver->emit)
        emit_end(driver->emit, driver->program.units);
    if (!request->is_build || (driver->budget.effort->pursues_obligations && !driver->options.annotate))
        learner_improve(driver, outcomes);
    /* What a build compiles in must not rest on functions that the unit has only for its record. */
    const Unit *first = driver->program.units.at[0];
    bool sees_all_callers = !first->omits_functions && !json_flag(first->json, "for_record");
    if (driver->options.contracts && sees_all_callers && !request->entry)
        callers_add_facts(outcomes);
    return outcomes;
}

static json_object *with_notice(Driver *driver, json_object *answer) {
    const char *notice = driver_notice(driver);
    if (notice)
        json_set_text(answer, "notice", notice);
    return answer;
}

static void add_record_notices(const Driver *driver, json_object *list) {
    RecordTexts notices = record_set_notices(&driver->records);
    EACH(notice, notices)
        json_object_array_add(list, json_object_new_string(*notice));
}

static json_object *build(Driver *driver, const Request *request) {
    const Unit *unit = driver->program.units.at[0];
    Assertify *assertify = assertify_run(driver, unit, observe_experience(driver));
    json_object *questions = assertify_questions(assertify);
    if (questions)
        return questions;
    OutcomeList outcomes = analyse(driver, request);
    assertify_judge(assertify, outcomes);
    WarningList broken = driver->options.annotate ? (WarningList){0} : baseline_apply(driver, outcomes);
    const char *record = NULL;
    if (settings_text(driver->settings, "record") && !driver->options.annotate) {
        project_review(driver, outcomes);
        json_object *results = results_of_outcomes(driver, outcomes);
        assertify_add_to_results(assertify, results);
        record = record_write(driver, unit, outcomes, results);
    }
    json_object *plan = plan_of_outcomes(driver, outcomes, broken);
    assertify_add_to_plan(assertify, plan);
    if (!driver->options.annotate)
        observe_add_to_plan(driver, unit, plan);
    plan_describe_memory(unit, plan);
    if (record)
        json_set_text(plan, "record", record);
    return with_notice(driver, plan);
}

static json_object *prove(Driver *driver, const Request *request) {
    OutcomeList outcomes = analyse(driver, request);
    bool has_callers = !request->entry && !driver->emit;
    if (has_callers)
        observe_load_preconditions(driver);
    if (has_callers && settings_list_has(driver->settings, "without", "contracts"))
        project_review(driver, outcomes);
    else if (has_callers)
        project_decide(driver, &request->library, outcomes);
    if (request->entry && !driver->emit && driver->options.accesses &&
        request->units.at[0]->language.pointer_arithmetic) {
        OutcomeList further = project_decide_accesses(driver, &request->library, request->units, outcomes);
        EACH(outcome, further)
            PUSH(outcomes, *outcome);
    }
    json_object *results = results_of_outcomes(driver, outcomes);
    if (driver->wants_test_cases)
        units_add_json(driver->program.units, json_set_array(results, "units"));
    if (driver->records.root)
        add_record_notices(driver, json_set_array(results, "notices"));
    if (llm_dry_run(driver->llm))
        fputs(llm_dry_run(driver->llm), stderr);
    if (driver_lacks_solver(driver) && driver->emit)
        fail(driver_notice(driver));
    if (driver_lacks_solver(driver))
        json_set_flag(results, "complete", false);
    return with_notice(driver, results);
}

static json_object *find_assertions(Driver *driver, const Request *request) {
    OutcomeList outcomes = driver_outcomes(driver, functions_to_analyse(driver, request));
    json_object *answer =
        project_find_assertions(driver, &request->library, outcomes, strcmp(request->assertions, "attributes") == 0);
    units_add_json(driver->program.units, json_set_array(answer, "units"));
    return with_notice(driver, answer);
}

/* Terms and control flow are walked recursively, and a long function makes deep ones. */
static void raise_stack_limit(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur < STACK_SIZE) {
        limit.rlim_cur = limit.rlim_max < STACK_SIZE ? limit.rlim_max : STACK_SIZE;
        setrlimit(RLIMIT_STACK, &limit);
    }
}

static json_object *answer_about_units(Driver *driver, char **words) {
    Request request = {.is_build = strcmp(words[0], "build") == 0, .is_check = strcmp(words[0], "check") == 0};
    for (words++; *words; words++) {
        if (strncmp(*words, "--", 2) == 0)
            read_option(driver, &request, *words + 2);
        else
            PUSH(request.files, *words);
    }
    UnitList units = read_units(driver, &request);
    units = request.entry || driver->emit ? units_without_helpers(units) : units;
    units = request.is_check ? units_without_repeats(units) : units;
    request.units = units;
    apply_settings(driver, &request, units.at[0]);
    const char *error = request.is_build ? NULL : project_read_library(driver->settings, &request.library);
    if (error)
        fail(error);
    if (!request.is_build)
        library_survey(&request.library, units);
    EACH(unit, units)
        PUSH(driver->program.units, request.entry ? project_promote_for_entry(&request.library, units, *unit)
                                                  : memory_promote_unit(*unit, (Environment){0}));
    if (!request.is_build && driver->budget.effort->pursues_obligations && !link_may_redirect_calls(&driver->program)) {
        EACH(unit, driver->program.units)
            fold_constant_calls(*unit);
    }
    if (request.assertions && request.is_check)
        return find_assertions(driver, &request);
    return request.is_build ? build(driver, &request) : prove(driver, &request);
}

/* Records of an old version count even if their sources have gone since. */
static Version read_version(Driver *driver, TextList paths, const char *root, bool is_old) {
    Version version = {.root = record_path_from(".", root), .has_sources = true};
    if (paths.count == 1 && fs_is_folder(paths.at[0])) {
        open_records(driver, paths.at[0], root, !is_old);
        EACH(entry, driver->records.entries)
            entry->state = is_old && entry->state == RECORD_DELETED ? RECORD_CURRENT : entry->state;
        const char *error = units_of_records(&driver->records, &version.units);
        if (error)
            fail(error);
        version.has_sources = !is_old;
        paths.count = 0;
    }
    EACH(path, paths) {
        PUSH(version.units, read_unit(*path));
        unit_drop_json_bodies(version.units.at[version.units.count - 1]);
    }
    version.units = units_with_helpers_last(units_without_repeats(version.units));
    return version;
}

static json_object *answer_about_versions(Driver *driver, char **words) {
    Request request = {.is_check = true, .source_root = "."};
    TextList old_paths = {0};
    TextList new_paths = {0};
    TextList unread = {0};
    const char *old_root = NULL;
    bool audits = false;
    for (words++; *words; words++) {
        if (strncmp(*words, "--old=", strlen("--old=")) == 0)
            PUSH(old_paths, *words + strlen("--old="));
        else if (strncmp(*words, "--unread=", strlen("--unread=")) == 0)
            PUSH(unread, *words + strlen("--unread="));
        else if (strncmp(*words, "--old-root=", strlen("--old-root=")) == 0)
            old_root = *words + strlen("--old-root=");
        else if (strcmp(*words, "--audit") == 0)
            audits = true;
        else if (strncmp(*words, "--", 2) == 0)
            read_option(driver, &request, *words + 2);
        else
            PUSH(new_paths, *words);
    }
    Version old = read_version(driver, old_paths, old_root ? old_root : request.source_root, true);
    Version new = read_version(driver, new_paths, request.source_root, false);
    if (!old.has_sources && new_paths.count > 0 && !fs_is_folder(new_paths.at[0]))
        old.units = units_of_same_files(old.units, new.units);
    if (old.units.count + new.units.count == 0)
        fail(USAGE);
    apply_settings(driver, &request, (new.units.count > 0 ? new : old).units.at[0]);
    const char *error = project_read_library(driver->settings, &request.library);
    if (error)
        fail(error);
    library_survey(&request.library, new.units);
    json_object *answer = compare_versions(driver, &request.library, old, new, unread, audits);
    json_set_flag(answer, "complete", !driver_lacks_solver(driver));
    return with_notice(driver, answer);
}

static json_object *answer_about_records(Driver *driver, char **words) {
    bool accepts = strcmp(words[0], "accept") == 0;
    BaselineRequest request = {0};
    Request options = {0};
    for (words++; *words && strncmp(*words, "--", 2) == 0 && strcmp(*words, "--") != 0; words++) {
        if (strcmp(*words, "--prune") == 0)
            request.prunes = true;
        else if (strcmp(*words, "--audit") == 0)
            request.audits = true;
        else
            read_option(driver, &options, *words + 2);
    }
    if (*words && strcmp(*words, "--") == 0)
        words++;
    request.folder = *words;
    if (!request.folder)
        fail(USAGE);
    while (*++words)
        PUSH(request.functions, *words);
    open_records(driver, request.folder, options.source_root, accepts);
    const char *error;
    driver_open(driver);
    json_object *json = accepts ? baseline_accept(driver, &request, &error) : baseline_diff(driver, &request, &error);
    if (!json)
        fail(error);
    add_record_notices(driver, json_field(json, "notices"));
    return json;
}

/* The settings are applied as in the build that was traced. */
static json_object *answer_about_traces(Driver *driver, char **words) {
    Request request = {.is_build = true};
    for (words++; *words && strncmp(*words, "--", 2) == 0; words++)
        read_option(driver, &request, *words + 2);
    if (!*words)
        fail(USAGE);
    open_records(driver, *words, NULL, false);
    if (!settings_text(driver->settings, "trace"))
        fail("learn needs the folder of the traces, as --trace");
    apply_settings(driver, &request, &(Unit){0});
    const char *error;
    json_object *json = observe_learn(driver, &error);
    if (!json)
        fail(error);
    return json;
}

int main(int argc, char **argv) {
    arena_switch(arena_new());
    raise_stack_limit();
    const char *verb = argc > 1 ? argv[1] : "";
    bool reads_units = strcmp(verb, "build") == 0 || strcmp(verb, "prove") == 0 || strcmp(verb, "check") == 0;
    bool reads_records = strcmp(verb, "accept") == 0 || strcmp(verb, "diff") == 0;
    bool learns = strcmp(verb, "learn") == 0;
    if (!reads_units && !reads_records && !learns && strcmp(verb, "compare") != 0)
        fail(USAGE);
    Driver driver = {.settings = settings_new(), .budget.effort = &EFFORT_QUICK};
    json_object *json = reads_units     ? answer_about_units(&driver, argv + 1)
                        : reads_records ? answer_about_records(&driver, argv + 1)
                        : learns        ? answer_about_traces(&driver, argv + 1)
                                        : answer_about_versions(&driver, argv + 1);
    if (!driver.emit)
        puts(json_object_to_json_string_ext(json, JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE));
    driver_close(&driver);
    /* The rest is left to the system: freeing a large unit piece by piece would slow every warm build. */
    _exit(fflush(stdout) == 0 ? 0 : 2);
}

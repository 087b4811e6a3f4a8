/* Runs the compiler and the engine on a batch of files, first to find facts and then to test the drafts. Placing an
 * assert by its line is guesswork, so each draft is compiled and proved like any other source, and what fails goes. */
#include "cli/annotate/annotate.h"
#include "cli/engine_call.h"
#include "cli/lower/lower.h"
#include "cli/results.h"
#include "cli/scratch.h"
#include "common/alloc.h"
#include "common/fs.h"
#include "common/process.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A copy must find the headers or classes that lie beside its original. */
static bool lower(const Batch *batch, bool in_copies, Words *units) {
    const Document *first = batch->documents;
    const Arguments *arguments = batch->arguments;
    if (!first->is_java)
        return recipe_lower(&first->recipe, in_copies ? first->copy : first->path, units);

    Words sources = {0};
    Words neighbours = {0};
    Words flags = {0};
    for (size_t i = 0; i < batch->count; i++) {
        words_add(&sources, in_copies ? batch->documents[i].copy : batch->documents[i].path);
        words_add(&neighbours, batch->documents[i].path);
    }
    words_add_all(&flags, &arguments->compiler_flags);
    if (in_copies) {
        words_add_all(&neighbours, &sources);
        java_add_source_path(&flags, &neighbours);
    }
    bool lowered = lower_java_to_annotate(&sources, &flags, arguments->settings, units);
    words_free(&flags);
    words_free(&neighbours);
    words_free(&sources);
    return lowered;
}

/* Returns what the compiler said, malloc'd, instead of showing it. */
static char *lower_quietly(const Batch *batch, Words *units, bool *lowered) {
    const char *log = scratch_file(".log");
    int descriptor = log ? open(log, O_WRONLY | O_CREAT | O_CLOEXEC, 0600) : -1;
    int saved = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    if (descriptor >= 0 && saved >= 0)
        dup2(descriptor, STDERR_FILENO);
    *lowered = lower(batch, true, units);
    if (saved >= 0) {
        dup2(saved, STDERR_FILENO);
        close(saved);
    }
    if (descriptor >= 0)
        close(descriptor);
    char *said = log ? fs_read_file(log, NULL) : NULL;
    return said ? said : alloc_copy("");
}

static json_object *read_json(const char *bytes, size_t size, const char *what) {
    const char *defect = strerror(errno);
    json_object *value = bytes ? json_parse_object(bytes, size, &defect) : NULL;
    if (!value)
        complain("%s is unusable: %s", what, defect);
    return value;
}

/* `input`, which may be NULL, goes to its standard input. NULL after a complaint, which any notice is here. */
static json_object *ask_engine(const Batch *batch, const char *verb, const char *argument, const Text *input) {
    Words command = engine_call_begin(verb, batch->arguments->settings);
    words_add(&command, argument);
    /* An assert must follow from its own function and that one's preconditions, and a search for failures is slow. */
    if (strcmp(verb, "prove") == 0)
        words_add(&command, "--without=contracts,accesses");

    ProcessRequest request = {words_argv(&command), input ? input->bytes : NULL, input ? input->size : 0, 0};
    ProcessResult result;
    json_object *answer = NULL;
    if (process_run(&request, &result)) {
        answer = read_json(result.output, result.output_size, "the engine's answer");
    } else {
        char *failure = process_failure(&result);
        complain("the engine %s", failure);
        free(failure);
    }
    if (results_text(answer, "notice")) {
        complain("%s", results_text(answer, "notice"));
        json_object_put(answer);
        answer = NULL;
    }
    process_result_free(&result);
    words_free(&command);
    return answer;
}

static Document *document_of(const Batch *batch, json_object *unit, bool in_copies) {
    char *file = fs_resolve(results_text(unit, "file") ? results_text(unit, "file") : "/");
    Document *found = &batch->documents[0];
    for (Document *document = batch->documents; document < batch->documents + batch->count; document++)
        if (strcmp(in_copies ? document->resolved_copy : document->resolved, file) == 0)
            found = document;
    free(file);
    return found;
}

/* The engine's reply for a unit, whose text as the front end wrote it is given too. NULL after a complaint. */
static json_object *reply_for(const Batch *batch, json_object *unit, Text text) {
    if (batch->documents[0].wants_attributes)
        return json_object_new_object();
    json_object *shown = NULL;
    if (settings_text(batch->arguments->settings, "llm-model") && json_object_deep_copy(unit, &shown, NULL) == 0 &&
        suggested_hide_done(shown))
        text.bytes = (char *)json_object_to_json_string_length(shown, JSON_C_TO_STRING_PLAIN, &text.size);
    json_object *reply = ask_engine(batch, "build", "--annotate", &text);
    if (results_text(reply, "dry_run"))
        fputs(results_text(reply, "dry_run"), stderr);
    json_object_put(shown);
    return reply;
}

static bool study_c(Document *document) {
    const Recipe *recipe = &document->recipe;
    char *plain = recipe_preprocess(recipe, WITH_ASSERTS " -dD", document->path);
    if (!plain) {
        complain("the preprocessor fails on %s", document->path);
        return false;
    }
    macros_read(document, plain);
    constants_read_c(document, plain);
    free(plain);

    /* A macro may hide a pragma only when these are on. The run may fail, as at an #error; what it printed counts. */
    ProcessResult parallel;
    recipe_run(recipe, &recipe->compiler, "-E -dD -fopenmp -fopenacc " WITH_ASSERTS, document->path, &parallel);
    macros_read(document, parallel.output);
    process_result_free(&parallel);
    objections_choose_compiler(document);
    return true;
}

static bool add_facts_of_unit(const Batch *batch, const char *path, bool in_copies) {
    Text text = {0};
    text.bytes = fs_read_file(path, &text.size);
    json_object *unit = read_json(text.bytes, text.size, "the IR");
    Document *document = unit ? document_of(batch, unit, in_copies) : NULL;
    json_object *reply = document && !document->is_finished ? reply_for(batch, unit, text) : NULL;
    bool is_well = reply || (document && document->is_finished);
    if (reply)
        facts_add(document, unit, reply);
    json_object_put(reply);
    json_object_put(unit);
    free(text.bytes);
    return is_well;
}

bool batch_find_facts(const Batch *batch, bool in_copies) {
    Words units = {0};
    bool found;
    if (in_copies) {
        free(lower_quietly(batch, &units, &found));
        if (!found)
            complain("%s no longer compiles with its asserts", batch->documents[0].path);
    } else {
        found = lower(batch, false, &units) && (batch->documents[0].is_java || study_c(batch->documents));
        for (size_t i = 0; i < batch->count && found; i++)
            style_choose(&batch->documents[i], batch->habits);
    }
    for (size_t i = 0; i < units.count && found; i++)
        found = add_facts_of_unit(batch, units.items[i], in_copies);
    words_free(&units);
    return found;
}

static bool has_live_facts(const Document *document) {
    for (size_t i = 0; i < document->fact_count; i++)
        if (!document->facts[i].is_dropped)
            return true;
    return false;
}

static json_object *prove_units(const Batch *batch, const Words *units) {
    json_object *verdicts = json_object_new_object();
    for (size_t i = 0; i < units->count && verdicts; i++) {
        json_object *unit = json_object_from_file(units->items[i]);
        if (!has_live_facts(document_of(batch, unit, true))) {
            json_object_put(unit);
            continue;
        }
        json_object *results = ask_engine(batch, "prove", units->items[i], NULL);
        const char *defect = results ? results_defect(results) : NULL;
        if (defect)
            complain("the engine's answer is unusable: %s", defect);
        if (results && !defect) {
            judge_note_verdicts(verdicts, document_of(batch, unit, true), results);
        } else {
            json_object_put(verdicts);
            verdicts = NULL;
        }
        json_object_put(results);
        json_object_put(unit);
    }
    return verdicts;
}

static bool write_drafts(const Batch *batch, Form form, size_t *live_count) {
    bool written = true;
    *live_count = 0;
    for (Document *document = batch->documents; document < batch->documents + batch->count && written; document++) {
        checkers_prune(document);
        for (size_t i = 0; i < document->fact_count; i++) {
            document->facts[i].draft_line = 0;
            *live_count += !document->facts[i].is_dropped;
        }
        Text draft = draft_of(document, form);
        written = text_write_copy(document, draft);
        free(draft.bytes);
    }
    return written;
}

static bool test_drafts(const Batch *batch, size_t *changed) {
    Words units = {0};
    bool tested;
    char *said = lower_quietly(batch, &units, &tested);
    for (size_t i = 0; i < batch->count; i++)
        *changed += judge_by_diagnostics(&batch->documents[i], said);

    if (*changed > 0) {
        tested = true;
    } else if (!tested) {
        fputs(said, stderr);
        complain("%s does not compile with asserts, so it is left as it is", batch->documents[0].path);
    } else if (!batch->documents[0].wants_attributes) {
        json_object *verdicts = prove_units(batch, &units);
        tested = verdicts != NULL;
        for (size_t i = 0; i < batch->count && tested; i++)
            *changed += judge_by_verdicts(&batch->documents[i], verdicts);
        json_object_put(verdicts);
    }
    free(said);
    words_free(&units);
    return tested;
}

/* Sets what the project's compiler says against the text as it is. Returns false after a complaint. */
static bool prepare_c(Document *document, json_object **objections) {
    if (!headers_provide(document) || !text_write_copy(document, document->accepted))
        return false;
    *objections = objections_to_copy(document);
    return true;
}

static size_t test_as_project(Document *document, json_object *to_accepted) {
    json_object *to_draft = objections_to_copy(document);
    size_t changed = judge_by_objections(document, to_accepted, to_draft);
    json_object_put(to_draft);
    return changed;
}

/* An assert that goes may have helped to prove another, so the test is repeated until none does. */
bool batch_test_facts(const Batch *batch) {
    Document *first = batch->documents;
    json_object *objections = NULL;
    bool is_well = first->is_java || !has_live_facts(first) || prepare_c(first, &objections);
    for (size_t changed = 1; is_well && changed > 0;) {
        size_t live_count;
        changed = 0;
        is_well = write_drafts(batch, FOR_PROOF, &live_count) && (live_count == 0 || test_drafts(batch, &changed));
        is_well = is_well && (changed > 0 || write_drafts(batch, AS_WRITTEN, &live_count));
        if (is_well && objections && live_count > 0 && changed == 0)
            changed = test_as_project(first, objections);
    }
    json_object_put(objections);
    return is_well;
}

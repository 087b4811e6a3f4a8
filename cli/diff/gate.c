/* The steps of `diff --base`, in order, and the engine's part in them. */
#include "cli/diff/diff.h"
#include "cli/engine_call.h"
#include "cli/lower/lower.h"
#include "common/fs.h"
#include "common/json_fields.h"

#include <string.h>

const char *const CHANGE_STATUSES[] = {"regressed", "changed", "undecided", "added", "removed", "same", NULL};

void gate_leave_out(Gate *gate, const char *path, const char *reason) {
    json_object *json = json_append_object(gate->not_compared);
    const char *whole = new_path(&gate->base, path);
    json_set_text(json, "file", fs_below(gate->root, whole) ? fs_below(gate->root, whole) : whole);
    json_set_text(json, "reason", reason);
}

static void append_all(json_object *list, json_object *more) {
    for (int i = 0; i < json_count(more); i++)
        json_object_array_add(list, json_object_get(json_item(more, i)));
}

/* Adds the engine's answer to the command's. It takes over the words. */
static void ask_engine(Gate *gate, Words units, json_object *answer) {
    const Base *base = &gate->base;
    Words command = engine_call_begin_long("compare", gate->arguments);
    words_add_format(&command, "--source-root=%s", gate->root);
    if (!base->records)
        words_add_format(&command, "--old-root=%s",
                         strcmp(gate->root, base->top) == 0 ? base->old_top
                                                            : old_path(base, fs_below(base->top, gate->root)));
    if (arguments_option(gate->arguments, "audit"))
        words_add(&command, "--audit");
    EACH(name, gate->unread)
        words_add_format(&command, "--unread=%s", *name);
    words_add_all(&command, &units);
    json_object *part = units.count > 0 ? engine_call(&command) : NULL;
    gate->has_failed |= units.count > 0 && !json_flag(part, "complete");
    gate->has_no_answer |= units.count > 0 && !part;
    append_all(json_field(answer, "changes"), json_field(part, "changes"));
    append_all(json_field(answer, "units"), json_field(part, "units"));
    append_all(gate->not_compared, json_field(part, "not_compared"));
    if (results_text(part, "notice"))
        json_object_array_add(json_field(answer, "notices"), json_object_get(json_field(part, "notice")));
    json_object_put(part);
    words_free(&command);
    words_free(&units);
}

/* Old records are set against new ones, or against the files that are named. */
static bool compare_with_records(Gate *gate, TextList named, json_object *answer) {
    if (named.count == 0 && !gate->records) {
        complain("the base %s holds records, and there are none of the new version; make them with holdfast run -- "
                 "BUILD COMMAND, or name the source files",
                 gate->base.name);
        return false;
    }
    sources_of_files(gate, named);
    for (int is_java = 0; is_java < (named.count > 0 ? 2 : 1); is_java++) {
        Words units = versions_lower(gate, is_java);
        if (named.count == 0)
            words_add(&units, record_path_from(".", gate->records));
        if (units.count > 0)
            words_add_format(&units, "--old=%s", gate->base.records);
        ask_engine(gate, units, answer);
    }
    return true;
}

static bool compare_with_tree(Gate *gate, TextList named, json_object *answer) {
    if (named.count > 0)
        sources_of_files(gate, named);
    else if (builds_open(gate))
        sources_of_project(gate);
    else
        return false;
    for (int is_java = 0; is_java < 2; is_java++)
        ask_engine(gate, versions_lower(gate, is_java), answer);
    if (gate->has_failed && !gate->has_no_answer && named.count == 0 && !builds_are_known(gate) &&
        json_count(gate->not_compared) > 0)
        complain("no build's flags are known; if they are what is missing, record them once with holdfast run -- BUILD "
                 "COMMAND");
    return true;
}

/* False after a complaint. */
static bool read_operands(Gate *gate, TextList *named) {
    const Arguments *arguments = gate->arguments;
    const Words *operands = &arguments->operands;
    bool has_files = operands->count > 0 && !fs_is_folder(operands->items[0]);
    if (!has_files && (operands->count > 1 || arguments->compiler_flags.count > 0)) {
        complain(operands->count > 1 ? "diff takes one record folder, or source files"
                                     : "compiler flags need source files, named before --");
        return false;
    }
    if (!arguments_load_settings(arguments, has_files ? operands->items[0] : NULL))
        return false;
    gate->root = has_files && !arguments_option(arguments, "source-root") ? root_of_sources(arguments->settings)
                                                                          : source_root(arguments);
    gate->records =
        has_files ? NULL : arguments_find_records(arguments, operands->count > 0 ? operands->items[0] : NULL);
    for (size_t i = 0; has_files && gate->root && i < operands->count; i++) {
        const char *file = record_path_from(".", operands->items[i]);
        if (!lower_accepts(operands->items[i], arguments->settings))
            return false;
        if (!fs_below(gate->root, file)) {
            complain("%s lies outside the project at %s, so it has no old version", operands->items[i], gate->root);
            return false;
        }
        PUSH(*named, file);
    }
    return gate->root != NULL;
}

static int rank_of(json_object *change) {
    int rank = 0;
    while (CHANGE_STATUSES[rank] && !results_text_is(change, "status", CHANGE_STATUSES[rank]))
        rank++;
    return rank;
}

/* The two languages have an answer each, and the worst of both come first. */
static void add_summary(json_object *answer) {
    json_object *changes = json_field(answer, "changes");
    json_object *sorted = json_object_new_array();
    json_object *counts = json_set_object(json_set_object(answer, "summary"), "changes");
    for (int rank = 0; CHANGE_STATUSES[rank]; rank++) {
        int before = json_count(sorted);
        for (int i = 0; i < json_count(changes); i++) {
            if (rank_of(json_item(changes, i)) == rank)
                json_object_array_add(sorted, json_object_get(json_item(changes, i)));
        }
        json_set_int(counts, CHANGE_STATUSES[rank], json_count(sorted) - before);
    }
    json_object_object_add(answer, "changes", sorted);
}

/* A reproducer is built as its source is, and a unit that was lowered afresh has no flags. */
static void tell_flags(const Gate *gate, const Source *source, json_object *units) {
    bool has_own = gate->records || (source->flags.count > 0 && gate->arguments->compiler_flags.count == 0);
    for (int i = 0; has_own && i < json_count(units); i++) {
        if (!results_text_is(json_item(units, i), "file", new_path(&gate->base, source->path)))
            continue;
        json_object *flags = json_set_array(json_item(units, i), "flags");
        for (size_t j = 0; j < source->flags.count; j++)
            json_object_array_add(flags, json_object_new_string(source->flags.items[j]));
    }
}

json_object *gate_compare(const Arguments *arguments, const char *base, const char **root) {
    json_object *answer = json_object_new_object();
    json_set_array(answer, "changes");
    Gate gate = {arguments, .not_compared = json_set_array(answer, "not_compared")};
    json_set_array(answer, "notices");
    json_set_array(answer, "units");
    TextList named = {0};
    bool is_done = read_operands(&gate, &named) && base_open(&gate.base, base, gate.root, named) &&
                   (gate.base.records ? compare_with_records : compare_with_tree)(&gate, named, answer);
    EACH(source, gate.sources) {
        tell_flags(&gate, source, json_field(answer, "units"));
        words_free(&source->flags);
    }
    compile_commands_free(&gate.database);
    *root = gate.root;
    add_summary(answer);
    json_set_flag(answer, "complete", !gate.has_failed);
    if (is_done && !gate.has_no_answer)
        return answer;
    json_object_put(answer);
    return NULL;
}

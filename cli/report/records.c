/* Reads the records of a build, and merges them into one set of results, with totals. */
#include "cli/report/report.h"
#include "common/fs.h"
#include "common/json_fields.h"
#include "common/record_set.h"

#include <stdlib.h>
#include <string.h>

static void add_notice(json_object *notices, const char *file, const char *text) {
    if (!text)
        return;
    json_object *notice = json_append_object(notices);
    json_set_text(notice, "file", file);
    json_set_text(notice, "text", text);
}

static void take_results(json_object *record, json_object *functions, json_object *notices) {
    json_object *results = json_field(record, "results");
    json_object *own = json_field(results, "functions");
    for (int i = 0; i < json_count(own); i++)
        json_object_array_add(functions, json_object_get(json_item(own, i)));
    add_notice(notices, results_text(record, "file"), results_text(results, "notice"));
}

static json_object *result_of(json_object *record, json_object *graph) {
    json_object *functions = json_field(json_field(record, "results"), "functions");
    for (int i = 0; i < json_count(functions); i++) {
        json_object *function = json_item(functions, i);
        if (results_line(function) == results_line(graph) &&
            json_object_equal(json_field(function, "name"), json_field(graph, "name")) &&
            json_object_equal(json_field(function, "file"), json_field(graph, "file")))
            return function;
    }
    return NULL;
}

/* A node names its loop only by the line. Loops that share one come in the same order in the graph and the results. */
static void give_invariants(json_object *graph, json_object *loop) {
    json_object *nodes = json_field(graph, "nodes");
    for (int i = 0; i < json_count(nodes); i++) {
        json_object *node = json_item(nodes, i);
        if (results_text_is(node, "kind", "loop") && results_line(node) == results_line(loop) &&
            !json_field(node, "inlined") && !json_field(node, "invariants")) {
            json_object *invariants = json_object_get(json_field(loop, "invariants"));
            json_object_object_add(node, "invariants", invariants ? invariants : json_object_new_array());
            return;
        }
    }
}

static void take_graph(json_object *record, json_object *graph, Build *build) {
    json_object *loops = json_field(result_of(record, graph), "loops");
    for (int i = 0; i < json_count(loops); i++)
        give_invariants(graph, json_item(loops, i));
    const char *key = function_key(json_text(json_field(graph, "file"), ""), graph);
    json_object *known = json_field(build->graphs, key);
    for (int i = 0; i < json_count(known); i++) {
        if (json_object_equal(json_item(known, i), graph))
            return;
    }
    json_object_array_add(known ? known : json_set_array(build->graphs, key), json_object_get(graph));
}

/* An older record has none of these, so nothing here is a defect. */
static void take_views(json_object *record, Build *build) {
    json_object *graphs = json_field(record, "graphs");
    for (int i = 0; i < json_count(graphs); i++)
        take_graph(record, json_item(graphs, i), build);
    if (!json_object_is_type(json_field(record, "sources"), json_type_object))
        return;
    json_object_iter source;
    json_object_object_foreachC(json_field(record, "sources"), source) {
        json_object *known = json_field(build->digests, source.key);
        bool agrees = !known || json_object_equal(known, source.val);
        json_set_text(build->digests, source.key, agrees ? json_text(source.val, "") : "");
    }
}

static bool read_record(const RecordSet *set, const RecordEntry *entry, json_object *functions, json_object *notices,
                        Build *build) {
    json_object *record;
    const char *error = record_entry_read(set, entry, &record);
    const char *defect = error ? NULL : results_defect(json_field(record, "results"));
    if (defect)
        error = arena_format("%s is not a usable record: %s", entry->path, defect);
    if (error) {
        complain("%s", error);
    } else {
        take_results(record, functions, notices);
        take_views(record, build);
    }
    json_object_put(record);
    return !error;
}

static int compare_numbers(long left, long right) {
    return (left > right) - (left < right);
}

static int compare_places(json_object *left, json_object *right) {
    int order = strcmp(results_text(left, "file"), results_text(right, "file"));
    if (order == 0)
        order = compare_numbers(results_line(left), results_line(right));
    return order ? order : strcmp(results_text(left, "name"), results_text(right, "name"));
}

static int by_place_then_worst(const void *left_item, const void *right_item) {
    json_object *left = *(json_object *const *)left_item;
    json_object *right = *(json_object *const *)right_item;
    int order = compare_places(left, right);
    for (const char *const *verdict = VERDICTS_WORST_FIRST; *verdict && order == 0; verdict++)
        order = compare_numbers((long)results_count(right, NULL, *verdict), (long)results_count(left, NULL, *verdict));
    return order ? order : strcmp(json_object_to_json_string(left), json_object_to_json_string(right));
}

/* A function is compiled more than once when it is in a header, or in both a static and a shared library. Each
 * distinct result is listed, and the worst is the one that counts in the totals. */
static json_object *merge(json_object *functions, json_object *notices) {
    json_object_array_sort(functions, by_place_then_worst);
    json_object *distinct = json_object_new_array();
    json_object *summary = summary_new();
    json_object *previous = NULL;
    for (int i = 0; i < json_count(functions); i++) {
        json_object *function = json_item(functions, i);
        if (!previous || compare_places(previous, function) != 0)
            summary_add(summary, function);
        if (!json_object_equal(previous, function))
            json_object_array_add(distinct, json_object_get(function));
        previous = function;
    }

    json_object *report = json_object_new_object();
    json_set_text(report, "verdict", "none");
    json_object_object_add(report, "summary", summary);
    json_object_object_add(report, "notices", json_object_get(notices));
    json_object_object_add(report, "functions", distinct);
    json_set_text(report, "verdict", results_verdict_of_asserts(report));
    return report;
}

const char *source_root(const Arguments *arguments) {
    const char *given = arguments_option(arguments, "source-root");
    if (given && !fs_is_folder(given)) {
        complain("--source-root must be a folder, and %s is none", given);
        return NULL;
    }
    return record_path_from(".", given ? given : settings_root(arguments->settings));
}

/* `accept` also takes functions, as NAME or FILE:NAME. Its first operand is one if it can be, and is no folder. */
const char *record_operand(const Arguments *arguments) {
    const char *first = arguments->operands.count > 0 ? arguments->operands.items[0] : NULL;
    if (!first || arguments->command != &accept_command || fs_is_folder(first))
        return first;
    bool may_be_function = strchr(first, ':') || !strchr(first, '/');
    return may_be_function && arguments_find_records(arguments, NULL) ? NULL : first;
}

static void add_folder_notices(const RecordSet *set, const char *folder, json_object *notices) {
    add_notice(notices, folder, record_set_doubt(set));
    RecordTexts others = record_set_notices(set);
    EACH(text, others)
        add_notice(notices, folder, *text);
}

bool build_read(Build *build, const Arguments *arguments) {
    *build = (Build){.graphs = json_object_new_object(), .digests = json_object_new_object()};
    const char *root = source_root(arguments);
    const char *folder = root ? arguments_need_records(arguments, record_operand(arguments)) : NULL;
    if (!folder)
        return false;
    RecordSet set;
    json_object *functions = json_object_new_array();
    json_object *notices = json_object_new_array();
    const char *error = record_set_open(&set, folder, root);
    if (error)
        complain("%s", error);
    bool usable = !error;
    EACH(entry, set.entries) {
        if (usable && record_entry_counts(entry))
            usable = read_record(&set, entry, functions, notices, build);
    }
    if (usable) {
        add_folder_notices(&set, folder, notices);
        build->results = merge(functions, notices);
    }
    json_object_put(notices);
    json_object_put(functions);
    return usable;
}

void build_free(Build *build) {
    json_object_put(build->results);
    json_object_put(build->graphs);
    json_object_put(build->digests);
}

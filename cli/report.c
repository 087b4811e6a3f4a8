/* holdfast report: merges the records of a build into one set of results, with totals. */
#include "cli/command.h"
#include "cli/results.h"
#include "common/fs.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { RECORD_VERSION = 1 };

static bool list_records(const char *folder, Words *paths) {
    DIR *listing = opendir(folder);
    if (!listing) {
        complain("cannot read the record folder %s: %s", folder, strerror(errno));
        return false;
    }
    const struct dirent *item;
    while ((item = readdir(listing))) {
        char *path = fs_join(folder, item->d_name);
        if (fs_has_suffix(path, ".json"))
            words_add(paths, path);
        free(path);
    }
    closedir(listing);
    words_sort(paths);
    if (paths->count == 0)
        complain("%s holds no records; rebuild with HOLDFAST_RECORD set to its absolute path", folder);
    return paths->count > 0;
}

static const char *record_defect(json_object *record) {
    if (!results_text_is(record, "format", "holdfast-record"))
        return "its format is not holdfast-record";
    json_object *version = results_member(record, "version");
    if (!json_object_is_type(version, json_type_int) || json_object_get_int(version) != RECORD_VERSION)
        return "another version of Holdfast wrote it, so record the build again";
    if (!results_text(record, "file"))
        return "it names no file";
    return results_defect(results_member(record, "results"));
}

static void take_results(json_object *record, json_object *functions, json_object *notices) {
    json_object *results = results_member(record, "results");
    json_object *own = results_member(results, "functions");
    for (size_t i = 0; i < results_length(own); i++)
        json_object_array_add(functions, json_object_get(json_object_array_get_idx(own, i)));
    if (results_text(results, "notice")) {
        json_object *notice = json_object_new_object();
        json_object_object_add(notice, "file", json_object_get(results_member(record, "file")));
        json_object_object_add(notice, "text", json_object_get(results_member(results, "notice")));
        json_object_array_add(notices, notice);
    }
}

static bool read_record(const char *path, json_object *functions, json_object *notices) {
    size_t size;
    char *bytes = fs_read_file(path, &size);
    if (!bytes) {
        complain("cannot read %s: %s", path, strerror(errno));
        return false;
    }
    const char *defect = NULL;
    json_object *record = results_parse_json(bytes, size, &defect);
    free(bytes);
    if (record)
        defect = record_defect(record);
    if (defect)
        complain("%s is not a usable record: %s", path, defect);
    else
        take_results(record, functions, notices);
    json_object_put(record);
    return !defect;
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
    static const char *const worst_first[] = {"refuted", "unknown", NULL};
    for (const char *const *verdict = worst_first; *verdict && order == 0; verdict++)
        order = compare_numbers((long)results_count(right, NULL, *verdict), (long)results_count(left, NULL, *verdict));
    return order ? order : strcmp(json_object_to_json_string(left), json_object_to_json_string(right));
}

static const char *overall_verdict(json_object *functions) {
    static const char *const worst_first[] = {"refuted", "unknown", "proved", NULL};
    for (const char *const *verdict = worst_first; *verdict; verdict++)
        for (size_t i = 0; i < results_length(functions); i++)
            if (results_count(json_object_array_get_idx(functions, i), "assert", *verdict) > 0)
                return *verdict;
    return "none";
}

/* A function is compiled more than once when it is in a header, or in both a static and a shared library. Each
 * distinct result is listed, and the worst is the one that counts in the totals. */
static json_object *merge(json_object *functions, json_object *notices) {
    json_object_array_sort(functions, by_place_then_worst);
    json_object *distinct = json_object_new_array();
    json_object *summary = summary_new();
    json_object *previous = NULL;
    for (size_t i = 0; i < results_length(functions); i++) {
        json_object *function = json_object_array_get_idx(functions, i);
        if (!previous || compare_places(previous, function) != 0)
            summary_add(summary, function);
        if (!json_object_equal(previous, function))
            json_object_array_add(distinct, json_object_get(function));
        previous = function;
    }

    json_object *report = json_object_new_object();
    json_object_object_add(report, "verdict", json_object_new_string(overall_verdict(distinct)));
    json_object_object_add(report, "summary", summary);
    json_object_object_add(report, "notices", json_object_get(notices));
    json_object_object_add(report, "functions", distinct);
    return report;
}

static void print_text(json_object *report) {
    results_print_functions(results_member(report, "functions"));
    json_object *notices = results_member(report, "notices");
    for (size_t i = 0; i < results_length(notices); i++) {
        json_object *notice = json_object_array_get_idx(notices, i);
        print_line("notice: %s: %s", results_text(notice, "file"), results_text(notice, "text"));
    }
    summary_print(results_member(report, "summary"));
    results_print_verdict(report);
}

static Status run(const Arguments *arguments) {
    const char *format = arguments_option(arguments, "format");
    if (format && strcmp(format, "text") != 0 && strcmp(format, "json") != 0)
        return complain("--format must be text or json, not '%s'", format);
    if (arguments->operands.count != 1)
        return complain("report takes one record folder");

    Words paths = {0};
    json_object *functions = json_object_new_array();
    json_object *notices = json_object_new_array();
    bool usable = list_records(arguments->operands.items[0], &paths);
    for (size_t i = 0; i < paths.count && usable; i++)
        usable = read_record(paths.items[i], functions, notices);
    if (usable) {
        json_object *report = merge(functions, notices);
        if (format && strcmp(format, "json") == 0)
            print_json(report);
        else
            print_text(report);
        json_object_put(report);
    }
    json_object_put(notices);
    json_object_put(functions);
    words_free(&paths);
    return usable ? STATUS_OK : STATUS_ERROR;
}

const Command report_command = {
    .name = "report",
    .operands = "RECORD_DIR",
    .summary = "Report on a build that ran with the record setting",
    .details = "Lists each function's loops, invariants and obligations, then the totals. Verdicts do not change the\n"
               "exit status.",
    .options = {{"format", "text|json", "How to print it; text by default"}},
    .run = run,
};
